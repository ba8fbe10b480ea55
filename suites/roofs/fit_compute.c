/* Fits the CPU's compute ceilings and its clock. */
#include "suites/roofs/fit_compute.h"

#include "base/statistics.h"
#include "drivers/cpu/roofs/settings.h"
#include "fit/ceiling.h"

static void add_ceiling(Machine *machine, const SeriesList *list, const char *name, const char *kernel,
                        bool scalar)
{
    g_autoptr(GPtrArray) candidates = series_select(list, (Series){.kernel = kernel});
    for (guint i = candidates->len; scalar && i-- > 0;)
        if (!g_str_has_prefix(((const Series *)candidates->pdata[i])->isa, "scalar"))
            g_ptr_array_remove_index(candidates, i);
    Series *fastest = series_fastest(candidates);
    if (fastest)
        machine_add(machine, key_of("cpu.%s.%s%s", fastest->precision, name, series_qualifiers(fastest).text),
                    ceiling_of(machine, fastest, MEASURE_FLOPS));
}

/* The clock while the fastest FP64 kernel runs, which is the heaviest load. */
static void add_clock(Machine *machine, const SeriesList *list)
{
    g_autoptr(GPtrArray) candidates = series_select(list, (Series){.precision = "fp64"});
    Series *series = series_fastest(candidates);
    g_autoptr(GArray) clocks = numbers_new();
    for (guint i = 0; series && i < series->timings->len; i++)
        if (g_array_index(series->timings, Timing, i).clock_hz > 0)
            numbers_add(clocks, g_array_index(series->timings, Timing, i).clock_hz);
    if (!series || clocks->len == 0)
        return;
    Figure clock = ceiling_of(machine, series, MEASURE_FLOPS);
    clock.unit = UNIT_HERTZ;
    clock.has_range = false;
    clock.value = clock.median = numbers_median(clocks);
    clock.best = numbers_quantile(clocks, 1);
    clock.spread = 1 - clock.median / clock.best;
    clock.per_cycle = 0;
    machine_add(machine, key_of("cpu.clock%s", series_qualifiers(series).text), clock);
}

static void add_narrow(Machine *machine, const SeriesList *list)
{
    Series *fastest = series_fastest(list), *vector = series_fastest_of(list, (Series){.variant = ""});
    Text qualifiers = series_qualifiers(fastest);
    Figure peak = ceiling_of(machine, fastest, MEASURE_FLOPS);
    if (facts_number(fastest->parameters, PARAMETER_OUTCLASSED) > 0)
        figure_downgrade(
            &peak, VERDICT_UNRESOLVED,
            "the processor has a more capable instruction set, which could not run; rafter list says why");
    machine_add(machine, key_of("cpu.%s.peak%s", fastest->precision, qualifiers.text), peak);
    if (vector && vector != fastest)
        machine_add(machine, key_of("cpu.%s.vector%s", vector->precision, qualifiers.text),
                    ceiling_of(machine, vector, MEASURE_FLOPS));
}

static Key narrow_name(const Series *series)
{
    return key_of("%s%s", series->precision, series_qualifiers(series).text);
}

void fit_narrow(Machine *machine, const SeriesList *series)
{
    g_autoptr(GPtrArray) narrow = series_select(series, (Series){.test = TEST_NARROW, .device = "cpu"});
    g_autoptr(GPtrArray) groups = series_group(narrow, narrow_name);
    for (guint i = 0; i < groups->len; i++)
        add_narrow(machine, groups->pdata[i]);
}

void fit_compute(Machine *machine, const SeriesList *series)
{
    static const struct {
        const char *name, *kernel; /* NULL is any kernel */
        bool scalar;
    } ceilings[] = {{"peak", NULL, false},  {"fma", "fma", false},     {"nofma", "mul_add", false},
                    {"scalar", NULL, true}, {"chain", "chain", false}, {"divide", "divide", false}};
    g_autoptr(GPtrArray) compute = series_select(series, (Series){.test = TEST_COMPUTE, .device = "cpu"});
    g_autoptr(GPtrArray) crews = series_group(compute, series_crew_name);
    for (guint c = 0; c < crews->len; c++) {
        g_autoptr(GPtrArray) precisions = series_group(crews->pdata[c], series_precision_name);
        add_clock(machine, crews->pdata[c]);
        for (guint p = 0; p < precisions->len; p++)
            for (size_t i = 0; i < G_N_ELEMENTS(ceilings); i++)
                add_ceiling(machine, precisions->pdata[p], ceilings[i].name, ceilings[i].kernel,
                            ceilings[i].scalar);
    }
}
