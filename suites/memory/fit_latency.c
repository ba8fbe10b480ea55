/* Fits each level's load-to-use time from the pointer chases. */
#include "suites/memory/fit_latency.h"

#include <math.h>

#include "drivers/cpu/memory/settings.h"
#include "fit/dram.h"
#include "fit/levels.h"
#include "fit/staircase.h"

static void add_curve(Machine *machine, const SeriesList *list, const char *name)
{
    Curve *curve = machine_add_curve(machine, key_of("cpu.latency.%s", name), UNIT_BYTES, UNIT_SECONDS);
    for (guint i = 0; i < list->len; i++)
        curve_add(curve, ((const Series *)list->pdata[i])->size,
                  ceiling_best(list->pdata[i], MEASURE_LATENCY));
}

static Staircase find_levels(const SeriesList *list)
{
    g_autoptr(Curve) rates = curve_new(UNIT_BYTES, UNIT_PER_SECOND);
    g_autoptr(GPtrArray) curves = g_ptr_array_new();
    for (guint i = 0; i < list->len; i++)
        curve_add(rates, ((const Series *)list->pdata[i])->size,
                  1 / ceiling_best(list->pdata[i], MEASURE_LATENCY));
    g_ptr_array_add(curves, rates);
    return staircase_fit(curves, ((const Series *)list->pdata[0])->crew, 0);
}

static void add_levels(Machine *machine, const Staircase *staircase, const SeriesList *list,
                       const char *infix)
{
    for (const Level *level = staircase->levels; level < staircase->levels + staircase->count; level++) {
        g_autoptr(GPtrArray) inside = level_select(level, list);
        Figure figure = {.value = NAN,
                         .unit = UNIT_SECONDS,
                         .verdict = VERDICT_UNRESOLVED,
                         .threads = 1,
                         .reason = "memory is too small for a working set well inside this level"};
        if (inside->len > 0)
            figure = ceiling_of_list(machine, inside, MEASURE_LATENCY);
        if (staircase->levels[0].reported == 0)
            figure.source = SOURCE_INFERRED;
        machine_add(machine, key_of("cpu.%s.%slatency", level->name, infix), figure);
    }
}

/* The best sample would be the one in which the other threads were held up, so the median is the figure. */
static void add_loaded(Machine *machine, const SeriesList *series)
{
    g_autoptr(GPtrArray) loaded = series_select(series, (Series){.test = TEST_LOADED_LATENCY});
    if (loaded->len == 0)
        return;
    Figure figure = dram_figure(machine, loaded->pdata[0], MEASURE_LATENCY);
    if (!isnan(figure.value)) {
        figure.per_cycle *= figure.median / figure.value;
        figure.value = figure.median;
        figure.has_range = false;
    }
    machine_add(machine, key_of("cpu.dram.loaded.latency"), figure);
}

void fit_latency(Machine *machine, const SeriesList *series)
{
    g_autoptr(GPtrArray) huge =
        series_select(series, (Series){.test = TEST_LATENCY, .variant = VARIANT_HUGE_PAGES});
    g_autoptr(GPtrArray) small =
        series_select(series, (Series){.test = TEST_LATENCY, .variant = VARIANT_SMALL_PAGES});
    if (huge->len == 0)
        return;
    /* Small pages add steps of their own where the TLBs end, so the levels come from the other curve. */
    Staircase staircase = find_levels(huge);
    add_curve(machine, huge, "huge_pages");
    add_levels(machine, &staircase, huge, "");
    if (small->len > 0) {
        add_curve(machine, small, "small_pages");
        add_levels(machine, &staircase, small, "small_pages.");
    }
    if (facts_number(((const Series *)huge->pdata[0])->parameters, PARAMETER_HUGE_SHARE) < LEAST_HUGE_SHARE)
        machine_note(
            machine,
            "The pointer chase did not get huge pages, so both sets of latencies include TLB misses.");
    add_loaded(machine, series);
}
