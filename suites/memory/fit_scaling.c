/* Fits peak rate and DRAM bandwidth against thread count, and finds where the bandwidth saturates. */
#include "suites/memory/fit_scaling.h"

#include <math.h>

#include "drivers/cpu/memory/settings.h"
#include "fit/dram.h"

/* The roofs suite's figures rest on more kernels and samples, so they stay where both measured one. Returns
 * the worst verdict along the curve. */
static Verdict add_scaling(Machine *machine, const SeriesList *list, const char *stem, const char *curve_name,
                           Measure measure)
{
    g_autoptr(GPtrArray) crews = series_group(list, series_crew_name);
    Curve *curve = NULL;
    Verdict worst = VERDICT_STABLE;
    for (guint i = 0; i < crews->len; i++) {
        Series *fastest = series_fastest(crews->pdata[i]);
        Figure figure = (measure == MEASURE_BYTES ? dram_figure : ceiling_of)(machine, fastest, measure);
        Key key = key_of("%s%s", stem, series_qualifiers(fastest).text);
        if (!machine_figure(machine, key))
            machine_add(machine, key, figure);
        if (!curve)
            curve = machine_add_curve(machine, key_of("cpu.scaling.%s", curve_name), UNIT_COUNT, figure.unit);
        curve_add(curve, fastest->threads, figure.value);
        worst = MAX(worst, figure.verdict);
    }
    return worst;
}

static void add_saturation(Machine *machine, const Curve *curve, Verdict verdict)
{
    double highest = 0;
    guint first = 0, last = curve->points->len - 1;
    for (guint i = 0; i <= last; i++)
        highest = fmax(highest, curve_point(curve, i).y);
    while (first < last && !(curve_point(curve, first).y >= SATURATED * highest))
        first++;
    Figure figure = {.value = curve_point(curve, first).x, .unit = UNIT_COUNT, .verdict = VERDICT_STABLE};
    figure_downgrade(&figure, verdict, "some of the bandwidths that it rests on are not stable");
    if (highest == 0 || hierarchy_still_rises(curve_point(curve, first).x, curve_point(curve, last).x)) {
        figure.value = NAN;
        figure.verdict = VERDICT_UNRESOLVED;
        figure.reason = highest == 0 ? "memory is too small for a valid DRAM test"
                                     : "the bandwidth still rises at the last thread count";
    }
    machine_add(machine, key_of("cpu.dram.saturation"), figure);
}

void fit_scaling(Machine *machine, const SeriesList *series)
{
    g_autoptr(GPtrArray) peak = series_select(series, (Series){.test = TEST_PEAK_SCALING});
    g_autoptr(GPtrArray) dram = series_select(series, (Series){.test = TEST_DRAM_SCALING});
    add_scaling(machine, peak, "cpu.fp64.peak", "peak", MEASURE_FLOPS);
    Verdict verdict = add_scaling(machine, dram, "cpu.dram.bandwidth", "dram", MEASURE_BYTES);
    if (dram->len > 0)
        add_saturation(machine, machine_curve(machine, key_of("cpu.scaling.dram")), verdict);
}
