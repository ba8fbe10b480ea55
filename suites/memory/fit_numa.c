/* Fits the NUMA matrix and the cost of serial initialisation. */
#include "suites/memory/fit_numa.h"

#include <math.h>

#include "drivers/cpu/memory/settings.h"
#include "fit/dram.h"

#define LEAST_PLACED_SHARE 0.95

static void add_matrix(Machine *machine, const SeriesList *series, const char *test, const char *name,
                       Measure measure)
{
    g_autoptr(GPtrArray) cells = series_select(series, (Series){.test = test});
    for (guint i = 0; i < cells->len; i++) {
        Series *cell = cells->pdata[i];
        Figure figure = dram_figure(machine, cell, measure);
        double placed = facts_number(cell->parameters, PARAMETER_PLACED_SHARE);
        if (!(placed >= LEAST_PLACED_SHARE)) {
            figure.value = NAN;
            figure_downgrade(&figure, VERDICT_UNRESOLVED,
                             machine_text(machine, "only %s of the pages were found on the memory node",
                                          quantity_text(placed, UNIT_RATIO).text));
        }
        machine_add(machine,
                    key_of("cpu.numa.%s@%s@memory=%.0f", name, cell->group,
                           facts_number(cell->parameters, PARAMETER_MEMORY)),
                    figure);
    }
}

static void add_initialisation(Machine *machine, const SeriesList *series, const char *variant,
                               const char *name)
{
    g_autoptr(GPtrArray) found =
        series_select(series, (Series){.test = TEST_INITIALISATION, .variant = variant});
    if (found->len > 0)
        machine_add(machine, key_of("cpu.numa.%s.bandwidth", name),
                    dram_figure(machine, found->pdata[0], MEASURE_BYTES));
}

void fit_numa(Machine *machine, const SeriesList *series)
{
    add_matrix(machine, series, TEST_NUMA_BANDWIDTH, "bandwidth", MEASURE_BYTES);
    add_matrix(machine, series, TEST_NUMA_LATENCY, "latency", MEASURE_LATENCY);
    add_initialisation(machine, series, VARIANT_FIRST_TOUCH, "first_touch");
    add_initialisation(machine, series, VARIANT_SERIAL_TOUCH, "serial_touch");
}
