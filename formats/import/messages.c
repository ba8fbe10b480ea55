/* What the readers of OSU and IMB share. */
#include "formats/import/messages.h"

#include <math.h>
#include <string.h>

#include "common/records.h"
#include "common/size.h"

/* Rafter times its own collectives on this size. */
enum { LATENCY_BYTES = 8 };
#define LEAST_BANDWIDTH_BYTES (64.0 * KIB)

static const char *require_scope(Import *import, GError **error)
{
    const char *scope = import_scope(import);
    if (!scope)
        error_set(error, STATUS_BAD_INPUT,
                  "the benchmark does not say whether the ranks shared a node: give --scope intra or --scope "
                  "inter");
    return scope;
}

bool import_pingpong(Import *import, const Curve *times, GError **error)
{
    const char *scope = require_scope(import, error);
    if (!scope)
        return false;
    g_autoptr(GPtrArray) earlier =
        series_select(import->series, (Series){.test = TEST_PINGPONG, .group = scope});
    if (earlier->len > 0)
        return error_set(
            error, STATUS_BAD_INPUT,
            "an earlier file already gave the %s-node latency; give one --scope for each file of MPI results",
            scope);
    guint first = import->series->len;
    Series *series = NULL;
    for (guint i = 0; i < times->points->len; i++) {
        Point point = curve_point(times, i);
        if (!series || series->size != point.x) {
            series = series_new();
            g_ptr_array_add(import->series, series);
            series->suite = MESSAGE_SUITE;
            series->test = TEST_PINGPONG;
            series->device = DEVICE_MPI;
            series->group = machine_text(import->machine, "%s", scope);
            series->ranks = 2;
            series->size = series->bytes = point.x;
        }
        Timing timing = {.seconds = point.y};
        g_array_append_val(series->timings, timing);
    }
    import->has_pingpong = true;
    return import->series->len - first >= PINGPONG_LEAST_SIZES ||
           error_set(error, STATUS_BAD_INPUT, "the curve has %u sizes, and a fit needs at least %d",
                     import->series->len - first, PINGPONG_LEAST_SIZES);
}

const char *collective_named(const char *name)
{
    static const char *const names[] = {
        "barrier",  "broadcast", "reduce",    "allreduce",      "gather",
        "gatherv",  "scatter",   "scatterv",  "allgather",      "allgatherv",
        "alltoall", "alltoallv", "alltoallw", "reduce_scatter", "reduce_scatter_block"};
    g_autofree char *lower = g_ascii_strdown(name, -1),
                    *whole = text_substitute(lower, "all-to-all", "alltoall");
    g_strdelimit(whole, " -", '_');
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_str_equal(g_str_equal(whole, "bcast") ? "broadcast" : whole, names[i]))
            return names[i];
    return NULL;
}

/* An empty message takes a short cut through most libraries. */
static Point small_message(const Curve *times)
{
    Point small = {0, NAN};
    for (guint i = 0; i < times->points->len; i++) {
        Point point = curve_point(times, i);
        if (point.x == LATENCY_BYTES || (isnan(small.y) && point.x > 0 && point.x <= MOST_LATENCY_BYTES))
            small = point;
    }
    return small;
}

static Point fastest_large_message(const Curve *times)
{
    Point best = {0, 1};
    for (guint i = 0; i < times->points->len; i++) {
        Point point = curve_point(times, i);
        if (point.x >= LEAST_BANDWIDTH_BYTES && point.x / point.y > best.x / best.y)
            best = point;
    }
    return best;
}

static Figure figure_at(Import *import, const Collective *collective, Point point, Unit unit)
{
    Text size = point.x > 0 ? text_of(", %s", quantity_text(point.x, UNIT_BYTES).text) : text_of("%s", "");
    return (Figure){.value = unit == UNIT_SECONDS ? point.y : point.x / point.y,
                    .unit = unit,
                    .ranks = collective->ranks,
                    .kernel = machine_text(import->machine, "%s%s", collective->timed, size.text)};
}

static bool add_collective(Import *import, const Collective *collective, GError **error)
{
    const Curve *times = collective->times;
    bool is_barrier = g_str_equal(collective->name, "barrier");
    Point small = is_barrier ? curve_point(times, 0) : small_message(times),
          large = fastest_large_message(times);
    if (isnan(small.y) && large.x == 0) {
        import_pass_over(import, collective->line,
                         "%s has no size from 1 B to 1 KiB, and none from 64 KiB up", collective->name);
        return true;
    }
    const char *scope = require_scope(import, error);
    if (!scope)
        return false;
    Key stem = key_of("mpi.%s.%s", scope, collective->name);
    return (isnan(small.y) || import_result(import, key_of("%s.latency", stem.text),
                                            figure_at(import, collective, small, UNIT_SECONDS), error)) &&
           (large.x == 0 ||
            import_result(import, key_of("%s.bandwidth", stem.text),
                          figure_at(import, collective, large, UNIT_BYTES_PER_SECOND), error)) &&
           (is_barrier ||
            import_times(import, key_of("%s.time", stem.text), collective->ranks, times, error));
}

bool import_collective(Import *import, Collective *collective, GError **error)
{
    bool is_added = collective->times->points->len == 0 || add_collective(import, collective, error);
    g_array_set_size(collective->times->points, 0);
    return is_added;
}
