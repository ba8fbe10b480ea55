/* A core's own units do the same per cycle however many other cores work. When they do not, something else
 * used the core for the whole run, such as another tenant on its second hardware thread. The samples then
 * agree with each other, and only these checks can tell that the roof is too low. */
#include "suites/roofs/fit_cross_check.h"

#include <string.h>

#include "drivers/cpu/roofs/settings.h"

#define MOST_SHORTFALL 0.08

static bool is_core_resource(const Figure *figure)
{
    return figure_is(figure, KEY_CEILING) || g_str_equal(key_word(figure->key, 1).text, "l1");
}

static void check(Machine *machine, Figure *low, const Figure *high)
{
    double shortfall = 1 - low->per_cycle / high->per_cycle;
    if (shortfall > MOST_SHORTFALL)
        figure_downgrade(
            low, VERDICT_NOISY,
            machine_text(
                machine,
                "per cycle it is %.0f%% below the rate on %d thread%s, so something else was using a core",
                shortfall * 100, high->threads, high->threads == 1 ? "" : "s"));
}

/* A vector holds twice as many FP32 lanes, and no CPU issues them more slowly. */
static void check_precisions(Machine *machine, Figure *single)
{
    Text ceiling = key_word(single->key, 2);
    if (!g_str_has_prefix(single->key, "cpu.fp32.") || !single->isa ||
        g_str_has_prefix(single->isa, "scalar") ||
        !(g_str_equal(ceiling.text, "peak") || g_str_equal(ceiling.text, "fma")))
        return;
    const Figure *twin = machine_figure(machine, key_of("cpu.fp64.%s", single->key + strlen("cpu.fp32.")));
    if (!twin || !twin->isa || g_str_has_prefix(twin->isa, "scalar") || !(single->per_cycle > 0))
        return;
    if (single->per_cycle < (1 - MOST_SHORTFALL) * 2 * twin->per_cycle)
        figure_downgrade(single, VERDICT_NOISY,
                         "per cycle it is well under twice the FP64 rate, so it is too low");
}

/* Threads that share an L1 or an L2 may share arithmetic units too, and mixed core types differ by nature. */
static bool has_own_cores(const Machine *machine, const Series *series)
{
    const CrewCaches *crew = series->crew;
    return crew && crew->is_whole && crew->levels >= 2 && crew->cache_instances[0] == crew->threads &&
           crew->cache_instances[1] == crew->threads &&
           !machine_figure(machine, key_of("cpu.clock@core=efficiency"));
}

void fit_cross_check(Machine *machine, const SeriesList *series)
{
    g_autoptr(GPtrArray) compute = series_select(series, (Series){.test = TEST_COMPUTE, .group = ""});
    if (machine_figure(machine, key_of("cpu.clock@core=efficiency")))
        machine_note(machine, "This processor has several core types. On all threads each gets the same "
                              "work, as under a static schedule, so the slowest type sets the pace; the keys "
                              "with @core= give each type's own roofs.");
    for (guint i = 0; i < machine->figures->len; i++)
        check_precisions(machine, machine->figures->pdata[i]);
    if (compute->len == 0 || !has_own_cores(machine, compute->pdata[0]))
        return;
    for (guint i = 0; i < machine->figures->len; i++) {
        Figure *all = machine->figures->pdata[i],
               *one = machine_figure(machine, key_of("%s@threads=1", all->key));
        if (one && is_core_resource(all) && all->per_cycle > 0 && one->per_cycle > 0) {
            check(machine, all, one);
            check(machine, one, all);
        }
    }
}
