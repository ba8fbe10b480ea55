/* Each node's link, from its ping-pongs with several partners. A pair runs at the pace of its slower link, so
 * a slow link shows with every partner, and a sound one only with the few that are slow themselves. */
#include <math.h>

#include "base/statistics.h"
#include "drivers/mpi/settings.h"
#include "fit/nodes.h"
#include "suites/mpi/parts.h"

/* As for the other message times. */
#define TIME_QUANTILE 0.25
#define LEAST_RANGE_FACTOR 1.05

/* One time for each partner, sorted. */
static GArray *partner_seconds(const SeriesList *rounds, bool is_latency)
{
    GArray *partners = numbers_new();
    for (guint i = 0; i < rounds->len; i++) {
        const Series *round = rounds->pdata[i];
        if ((round->size <= LINK_SMALL_BYTES) != is_latency)
            continue;
        g_autoptr(GArray) seconds = numbers_new();
        for (guint t = 0; t < round->timings->len; t++)
            numbers_add(seconds,
                        g_array_index(round->timings, Timing, t).seconds / (is_latency ? 1 : round->size));
        numbers_add(partners, numbers_quantile(seconds, TIME_QUANTILE));
    }
    numbers_sort(partners);
    return partners;
}

/* Other pairs' traffic only lowers a rate, so the bandwidth is the best partner's. The latency grows with
 * each switch on the way, and not every node has a near partner, so it is the median partner's. Its range
 * reaches the nearest, so that a node which is only far from most others is not called slow. */
static void add_link(Machine *node, const SeriesList *rounds, bool is_latency)
{
    g_autoptr(GArray) partners = partner_seconds(rounds, is_latency);
    if (partners->len == 0)
        return;
    /* One of only two partners may be the slow one. */
    double median = g_array_index(partners, double, partners->len > 2 ? partners->len / 2 : 0),
           best = g_array_index(partners, double, 0);
    Figure figure = {.value = is_latency ? median : 1 / best,
                     .best = is_latency ? best : 1 / best,
                     .unit = is_latency ? UNIT_SECONDS : UNIT_BYTES_PER_SECOND,
                     .verdict = VERDICT_STABLE};
    const double ends[] = {figure.best, figure.value * LEAST_RANGE_FACTOR, figure.value / LEAST_RANGE_FACTOR};
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++)
        figure_widen(&figure, ends[i], "some partners are nearer than others");
    if (partners->len < 2)
        figure_downgrade(&figure, VERDICT_UNRESOLVED, "one partner cannot show whose link is the slower");
    machine_add(node, key_of("mpi.inter.link.%s", is_latency ? "latency" : "bandwidth"), figure);
}

void fit_links(Machine *machine, const SeriesList *own)
{
    g_autoptr(GPtrArray) links = series_select(own, (Series){.test = TEST_LINK, .device = DEVICE_MPI});
    g_autoptr(GPtrArray) hosts = series_group(links, series_host_name);
    g_autoptr(GPtrArray) nodes = g_ptr_array_new_with_free_func((GDestroyNotify)machine_free);
    for (guint i = 0; i < hosts->len; i++) {
        const SeriesList *rounds = hosts->pdata[i];
        Machine *node = machine_new(((const Series *)rounds->pdata[0])->host, machine->vocabulary);
        g_ptr_array_add(nodes, node);
        add_link(node, rounds, true);
        add_link(node, rounds, false);
    }
    nodes_merge_figures(machine, nodes);
}
