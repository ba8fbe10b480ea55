/* Fits STREAM, write-allocate and the many-stream copies. */
#include "suites/memory/fit_streams.h"

#include <math.h>

#include "drivers/cpu/memory/settings.h"
#include "fit/dram.h"
#include "fit/staircase.h"

/* An axpy must take this much longer than an update for a copy to be placed between them. */
#define LEAST_CONTRAST 1.1

static Figure stream_figure(Machine *machine, Series *series)
{
    Figure figure = dram_figure(machine, series, MEASURE_BYTES);
    if (facts_number(series->parameters, PARAMETER_ARRAY_BYTES) <
        DRAM_CACHE_MULTIPLE * series_cache_bytes(series))
        figure_downgrade(&figure, VERDICT_UNRESOLVED,
                         "memory is too small for STREAM's rule of four times the caches per array");
    return figure;
}

static void keep_higher(Machine *machine, Key key, Figure figure)
{
    const Figure *held = machine_figure(machine, key);
    if (!held || !g_str_equal(held->key, key.text) || isnan(held->value) || figure.value > held->value)
        machine_add(machine, key, figure);
}

/* Per element, an update moves what a copy without write-allocate moves, and an axpy what one with it moves.
 */
static void add_write_allocate(Machine *machine, const SeriesList *series)
{
    Series *copy = series_fastest_of(series, (Series){.test = TEST_STREAM, .kernel = "copy"});
    Series *update = series_fastest_of(series, (Series){.test = TEST_WRITE_ALLOCATE, .kernel = "update"});
    Series *axpy = series_fastest_of(series, (Series){.test = TEST_WRITE_ALLOCATE, .kernel = "axpy"});
    if (!copy || !update || !axpy)
        return;
    Figure judged = dram_figure(machine, update, MEASURE_BYTES);
    double without = series_best_seconds(update), with = series_best_seconds(axpy);
    Figure figure = {.value = CLAMP((series_best_seconds(copy) - without) / (with - without), 0, 1),
                     .unit = UNIT_RATIO,
                     .verdict = judged.verdict,
                     .reason = judged.reason,
                     .threads = judged.threads,
                     .ranks = judged.ranks};
    /* A copy that is clearly slower than both needs no contrast between them. */
    if (series_best_seconds(copy) > LEAST_CONTRAST * fmax(with, without))
        figure.value = 1;
    else if (with < LEAST_CONTRAST * without)
        figure_downgrade(&figure, VERDICT_UNRESOLVED,
                         "an extra read stream costs no time here, so the timings cannot tell");
    if (figure.verdict == VERDICT_UNRESOLVED)
        figure.value = NAN;
    machine_add(machine, key_of("cpu.write_allocate"), figure);
}

void fit_stream(Machine *machine, const SeriesList *series)
{
    static const char *const kernels[] = {"copy", "scale", "add", "triad"};
    for (size_t i = 0; i < G_N_ELEMENTS(kernels); i++)
        for (int non_temporal = 0; non_temporal <= 1; non_temporal++) {
            Text kernel = text_of("%s%s", kernels[i], non_temporal ? "_nt" : "");
            Series *found = series_fastest_of(series, (Series){.test = TEST_STREAM, .kernel = kernel.text});
            if (!found)
                continue;
            Figure figure = stream_figure(machine, found);
            keep_higher(machine, key_of("cpu.stream.%s", kernels[i]), figure);
            machine_add(machine,
                        key_of("cpu.stream.%s.%s", kernels[i], non_temporal ? "non_temporal" : "ordinary"),
                        figure);
        }
    add_write_allocate(machine, series);
}

static const char *lattice_name(const Series *series)
{
    if (g_str_equal(series->kernel, "streams"))
        return g_str_equal(series->variant, VARIANT_POWER_OF_TWO) ? "power_of_two" : "copy";
    return g_str_equal(series->kernel, "streams_update") ? "update" : "strips";
}

static void add_lattice(Machine *machine, const SeriesList *crew)
{
    for (guint i = 0; i < crew->len; i++) {
        Series *series = crew->pdata[i];
        Figure figure = dram_figure(machine, series, MEASURE_BYTES);
        Text qualifiers = series_qualifiers(series);
        keep_higher(machine, key_of("cpu.streams19.%s%s", lattice_name(series), qualifiers.text), figure);
        if (crew->len > 1 && !g_str_equal(lattice_name(series), "update"))
            keep_higher(machine, key_of("cpu.streams19.best%s", qualifiers.text), figure);
    }
}

void fit_many_streams(Machine *machine, const SeriesList *series)
{
    g_autoptr(GPtrArray) two = series_select(series, (Series){.test = TEST_TWO_STREAMS});
    for (guint i = 0; i < two->len; i++)
        machine_add(machine, key_of("cpu.streams2.copy%s", series_qualifiers(two->pdata[i]).text),
                    dram_figure(machine, two->pdata[i], MEASURE_BYTES));

    g_autoptr(GPtrArray) lattice = series_select(series, (Series){.test = TEST_LATTICE});
    g_autoptr(GPtrArray) crews = series_group(lattice, series_crew_name);
    for (guint i = 0; i < crews->len; i++)
        add_lattice(machine, crews->pdata[i]);

    g_autoptr(GPtrArray) counts = series_select(series, (Series){.test = TEST_STREAM_COUNT});
    if (counts->len == 0 || !series_reaches_dram(counts->pdata[0]))
        return;
    Curve *curve = machine_add_curve(machine, key_of("cpu.stream_count"), UNIT_COUNT, UNIT_BYTES_PER_SECOND);
    for (guint i = 0; i < counts->len; i++) {
        double streams = facts_number(((const Series *)counts->pdata[i])->parameters, PARAMETER_STREAMS);
        if (streams >= 1)
            curve_add(curve, streams, ceiling_best(counts->pdata[i], MEASURE_BYTES));
    }
}
