/* Fits a BLAS's best rates, their shares of the FMA ceiling, and the sizes that reach half. */
#include <math.h>

#include "drivers/libraries/settings.h"
#include "fit/ceiling.h"
#include "suites/libraries/parts.h"

/* A curve whose largest size gains this much over all others has not levelled off. */
#define STILL_RISING 1.10
#define MOST_SHARE 1.05

/* On a logarithmic scale, between the first size that reaches `rate` and the one before. NAN if none does. */
static double order_reaching(const Curve *curve, double rate)
{
    for (guint i = 0; i < curve->points->len; i++) {
        Point at = curve_point(curve, i), before = curve_point(curve, i ? i - 1 : 0);
        if (at.y >= rate)
            return i ? round(before.x * pow(at.x / before.x, (rate - before.y) / (at.y - before.y))) : at.x;
    }
    return NAN;
}

static bool is_still_rising(const Curve *curve)
{
    double others = 0;
    for (guint i = 0; i + 1 < curve->points->len; i++)
        others = fmax(others, curve_point(curve, i).y);
    return curve_point(curve, curve->points->len - 1).y > STILL_RISING * others;
}

/* Other work hurts long, threaded calls most. A small size may then win, and its own samples look clean. */
static void doubt_by_largest(Machine *machine, Figure *figure, const SeriesList *sizes)
{
    Series *largest = sizes->pdata[0];
    for (guint i = 1; i < sizes->len; i++)
        if (((const Series *)sizes->pdata[i])->flops > largest->flops)
            largest = sizes->pdata[i];
    Figure own = ceiling_of(machine, largest, MEASURE_FLOPS);
    if (own.verdict != VERDICT_NOISY)
        return;
    figure_downgrade(figure, VERDICT_NOISY, own.reason);
    figure_widen(figure, fmax(own.high, figure->value), own.reason);
}

static void add_derived(Machine *machine, const Figure *best, const char *name, Unit unit, double value)
{
    if (!isnan(value))
        machine_add(machine, key_of("%s.%s%s", key_stem(best->key).text, name, key_qualifiers(best->key)),
                    (Figure){.value = value,
                             .unit = unit,
                             .verdict = best->verdict,
                             .reason = best->reason,
                             .threads = best->threads});
}

/* The roofs suite's is the better estimate where it is higher, since whatever disturbs a loop slows it. */
static double fma_ceiling(const Machine *machine, const SeriesList *own, const Series *product)
{
    const Series *loop = series_fastest_of(
        own,
        (Series){.test = TEST_GEMM_CEILING, .precision = product->precision, .threads = product->threads});
    return fmax(
        loop ? ceiling_best(loop, MEASURE_FLOPS) : NAN,
        machine_value(machine, key_of("cpu.%s.fma@threads=%d", product->precision, product->threads)));
}

static void fit_routine(Machine *machine, const SeriesList *own, const SeriesList *sizes)
{
    Series *fastest = series_fastest(sizes);
    Key key = key_of("library.%s%s", fastest->kernel, series_qualifiers(fastest).text);
    Curve *curve = machine_add_curve(machine, key, UNIT_COUNT, UNIT_FLOPS_PER_SECOND);
    for (guint i = 0; i < sizes->len; i++) {
        const Series *series = sizes->pdata[i];
        curve_add(curve, facts_number(series->parameters, PARAMETER_ORDER),
                  ceiling_best(series, MEASURE_FLOPS));
    }
    Figure figure = ceiling_of(machine, fastest, MEASURE_FLOPS);
    if (fastest->is_cut_short)
        figure_downgrade(&figure, VERDICT_UNRESOLVED, "the suite stopped before its end");
    doubt_by_largest(machine, &figure, sizes);
    if (is_still_rising(curve))
        figure_downgrade(&figure, VERDICT_NOISY,
                         "it still rises at the largest size; give the run more time");
    const Figure *best = machine_add(machine, key, figure);
    double ceiling = fma_ceiling(machine, own, fastest);
    ceiling = ceiling > 0 ? ceiling : NAN;
    add_derived(machine, best, "share", UNIT_RATIO, best->value / ceiling);
    add_derived(machine, best, "half_ceiling_order", UNIT_COUNT, order_reaching(curve, ceiling / 2));
    add_derived(machine, best, "half_best_order", UNIT_COUNT, order_reaching(curve, best->value / 2));
}

void libraries_fit(Machine *machine, const SeriesList *own)
{
    for (int routine = 0; routine < ROUTINES; routine++) {
        g_autoptr(GPtrArray) products =
            series_select(own, (Series){.test = TEST_GEMM, .kernel = routine_name(routine)});
        for (guint i = products->len; i-- > 0;)
            if (!(facts_number(((const Series *)products->pdata[i])->parameters, PARAMETER_ORDER) >= 1))
                g_ptr_array_remove_index(products, i);
        g_autoptr(GPtrArray) crews = series_group(products, series_crew_name);
        for (guint i = 0; i < crews->len; i++)
            fit_routine(machine, own, crews->pdata[i]);
    }
}

void libraries_audit(Machine *machine, const SeriesList *own)
{
    for (guint i = 0; i < machine->figures->len; i++) {
        Figure *share = machine->figures->pdata[i];
        if (g_str_has_prefix(share->key, "library.") && share->unit == UNIT_RATIO &&
            share->value > MOST_SHARE)
            figure_downgrade(
                share, VERDICT_UNRESOLVED,
                "the BLAS beat the FMA loop, so that was disturbed or the BLAS uses matrix units");
    }
}
