/* A core's own units do the same per cycle however many other cores work. When they do not, something else
 * used the core for the whole run, such as another tenant on its second hardware thread. The samples then
 * agree with each other, and only these checks can tell that the roof is too low. */
#include "suites/roofs/audit.h"

#include <math.h>
#include <string.h>

#include "drivers/cpu/roofs/settings.h"
#include "fit/ceiling.h"

#define MOST_SHORTFALL 0.08
/* Two threads on one core fall short by half, and a busy neighbour costs less. */
#define SHARED_CORE_SHORTFALL 0.3
/* A chain that takes this little less than a whole number of cycles shows that the clock reads low. */
#define MOST_CLOCK_ERROR 1.04

static bool is_core_resource(const Figure *figure)
{
    return figure_is(figure, KEY_CEILING) || g_str_equal(key_word(figure->key, 1).text, "l1");
}

/* The clock's probe is disturbed too, so the rate per second must be short as well. */
static void check(Machine *machine, Figure *low, const Figure *high)
{
    double share =
        fmax(low->per_cycle / high->per_cycle, low->value / low->threads / (high->value / high->threads));
    if (!(1 - share > MOST_SHORTFALL))
        return;
    figure_widen(
        low, low->value / share,
        machine_text(machine,
                     "per cycle it is well below the rate on %d thread%s, so something else was using a core",
                     high->threads, high->threads == 1 ? "" : "s"));
    if (1 - share > SHARED_CORE_SHORTFALL && g_str_equal(low->key, "cpu.fp64.peak"))
        machine_note(
            machine,
            "On %d threads, each reaches only %.0f%% of one thread's peak per cycle. They probably shared "
            "physical cores, as a virtual machine's CPUs can; with a core each the peak would be %s.",
            low->threads, share * 100, quantity_text(low->value / share, low->unit).text);
}

/* A dependent operation takes a whole number of cycles. Returns the factor by which the clock read low. */
static double clock_error(Machine *machine, const SeriesList *compute)
{
    g_autoptr(GPtrArray) chains = series_select(compute, (Series){.kernel = "chain", .precision = "fp64"});
    double error = 1;
    for (guint i = 0; i < chains->len; i++) {
        Series *chain = chains->pdata[i];
        double cycles = 2 / ceiling_of(machine, chain, MEASURE_FLOPS).per_cycle,
               factor = ceil(cycles) / cycles;
        if (g_str_has_prefix(chain->isa, "scalar") && factor < MOST_CLOCK_ERROR)
            error = fmax(error, factor);
    }
    return error;
}

static void correct_clock(Machine *machine, double error)
{
    for (guint i = 0; i < machine->figures->len; i++) {
        Figure *figure = machine->figures->pdata[i];
        figure->per_cycle *= figure->unit == UNIT_SECONDS ? error : 1 / error;
        double *const hertz[] = {&figure->value, &figure->low, &figure->high, &figure->best, &figure->median};
        for (size_t k = 0; figure->unit == UNIT_HERTZ && k < G_N_ELEMENTS(hertz); k++)
            *hertz[k] *= error;
    }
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
        figure_widen(single, single->value * 2 * twin->per_cycle / single->per_cycle,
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

void audit_roofs(Machine *machine, const SeriesList *series)
{
    g_autoptr(GPtrArray) compute = series_select(series, (Series){.test = TEST_COMPUTE, .group = ""});
    correct_clock(machine, clock_error(machine, compute));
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
