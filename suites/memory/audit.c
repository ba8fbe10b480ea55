/* Raises the roofs to what the memory suite sustained, and then measures its results against them. */
#include "suites/memory/audit.h"

#include <math.h>

#include "base/statistics.h"
#include "drivers/cpu/memory/settings.h"
#include "fit/audit.h"

/* The sweep's points against the roofs, where the run has both. */
static void add_roof_shares(Machine *machine)
{
    double ceiling = machine_value(machine, key_of("cpu.fp64.fma"));
    if (isnan(ceiling))
        ceiling = machine_value(machine, key_of("cpu.fp64.nofma"));
    for (size_t k = 0; k < G_N_ELEMENTS(cpu_level_names) && ceiling > 0; k++) {
        const Curve *curve = machine_curve(machine, key_of("cpu.intensity.%s", cpu_level_names[k]));
        const Figure *roof = machine_figure(machine, key_of("cpu.%s.bandwidth", cpu_level_names[k]));
        if (!curve || !roof || isnan(roof->value))
            continue;
        g_autoptr(GArray) shares = numbers_new();
        for (guint i = 0; i < curve->points->len; i++)
            numbers_add(shares,
                        curve_point(curve, i).y / fmin(ceiling, roof->value * curve_point(curve, i).x));
        Figure share = {.value = numbers_median(shares),
                        .unit = UNIT_RATIO,
                        .verdict = roof->verdict,
                        .reason = roof->reason,
                        .threads = roof->threads};
        figure_widen(&share, share.value * roof->value / roof->high, roof->reason);
        figure_widen(&share, fmin(1, share.value * roof->value / roof->low), "the range of its roof is wide");
        machine_add(machine, key_of("cpu.%s.polynomial.share", cpu_level_names[k]), share);
    }
}

/* A test that lasts a moment sees one state of the host, and another run may meet the other. */
static void share_states(Machine *machine)
{
    const Figure *roof = machine_figure(machine, key_of("cpu.dram.bandwidth"));
    if (!roof || !audit_has_states(machine, roof))
        return;
    for (guint i = 0; i < machine->figures->len; i++) {
        Figure *figure = machine->figures->pdata[i];
        if (figure->unit != UNIT_BYTES_PER_SECOND || figure->threads != roof->threads ||
            g_strcmp0(vocabulary_find(machine->vocabulary, figure->key).suite, "memory") != 0)
            continue;
        const char *reason = "the host's memory bandwidth changed during the run";
        figure_widen(figure, figure->value * roof->low / roof->high, reason);
        figure_widen(figure, fmin(roof->high, figure->value * roof->high / roof->low), reason);
        machine_add(machine, key_of("%s", figure->key), *figure);
    }
}

void audit_memory(Machine *machine, const SeriesList *own)
{
    /* The locality map reuses its blocks, and a domain's memory may be of another kind. */
    static const char *const sustained[] = {TEST_STREAM,       TEST_WRITE_ALLOCATE, TEST_TWO_STREAMS,
                                            TEST_LATTICE,      TEST_STREAM_COUNT,   TEST_PEAK_SCALING,
                                            TEST_DRAM_SCALING, TEST_INTENSITY,      TEST_INITIALISATION};
    for (size_t i = 0; i < G_N_ELEMENTS(sustained); i++) {
        g_autoptr(GPtrArray) list = series_select(own, (Series){.test = sustained[i]});
        audit_sustained(machine, list);
    }
    share_states(machine);
    add_roof_shares(machine);
}
