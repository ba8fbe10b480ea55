/* Fits each memory level's bandwidth and capacity from a working-set sweep. */
#include "fit/levels.h"

#include <math.h>

#include "base/statistics.h"
#include "common/records.h"
#include "fit/ceiling.h"
#include "fit/staircase.h"

/* Beyond these, a sweep is noisy, and then too noisy to name levels in. */
#define NOISY_SCATTER 0.06
#define UNRESOLVED_SCATTER 0.15
/* A plateau whose best size stands this far above its median is none. */
#define MOST_PLATEAU_TILT 1.3
/* Replacement policies blur a step, so a capacity agrees with the reported one within this factor. */
#define AGREEMENT_FACTOR 1.6
/* With no cache reported, a sweep that ends below this size may never have left the last one. */
#define LEAST_INFERRED_DRAM_BYTES 0x1p27
#define LEAST_DENSITY 0.75
enum { TAIL_SIZES = 3 };

typedef struct {
    Machine *machine;
    const Series *example; /* for the device and the crew */
    Text qualifiers;
    GPtrArray *kernels; /* one list per kernel, with the fastest series of each size */
    Staircase staircase;
} Sweep;

static bool is_non_temporal(const SeriesList *kernel)
{
    return g_str_equal(((const Series *)kernel->pdata[0])->variant, VARIANT_NON_TEMPORAL);
}

static SeriesList *fastest_of_each_size(const SeriesList *list)
{
    SeriesList *fastest = g_ptr_array_new();
    g_autoptr(GPtrArray) sizes = series_group(list, series_size_name);
    for (guint i = 0; i < sizes->len; i++)
        g_ptr_array_add(fastest, series_fastest(sizes->pdata[i]));
    return fastest;
}

static Key curve_key(const Sweep *sweep, const SeriesList *kernel)
{
    const Series *first = kernel->pdata[0];
    return key_of("%s.sweep.%s%s", first->device, first->kernel, sweep->qualifiers.text);
}

static Curve *add_curve(const Sweep *sweep, const SeriesList *kernel)
{
    Curve *curve =
        machine_add_curve(sweep->machine, curve_key(sweep, kernel), UNIT_BYTES, UNIT_BYTES_PER_SECOND);
    for (guint i = 0; i < kernel->len; i++)
        curve_add(curve, ((const Series *)kernel->pdata[i])->size,
                  ceiling_best(kernel->pdata[i], MEASURE_BYTES));
    return curve;
}

static void judge_sweep(const Sweep *sweep, Figure *figure)
{
    const Staircase *staircase = &sweep->staircase;
    if (staircase->scatter > NOISY_SCATTER)
        figure_downgrade(figure, staircase->scatter > UNRESOLVED_SCATTER ? VERDICT_UNRESOLVED : VERDICT_NOISY,
                         machine_text(sweep->machine,
                                      "the sweep is too noisy to trust: neighbouring sizes scatter by %.0f%%",
                                      staircase->scatter * 100));
    if (staircase->count == 1)
        figure_downgrade(figure, VERDICT_UNRESOLVED,
                         "the sweep shows no step and no cache is reported, so the level is unknown");
    if (staircase->levels[0].reported == 0)
        figure->source = SOURCE_INFERRED;
}

/* The median rate of the kernel's largest sizes. */
static double tail_rate(const Sweep *sweep, const SeriesList *kernel)
{
    const Curve *curve = machine_curve(sweep->machine, curve_key(sweep, kernel));
    g_autoptr(GArray) rates = numbers_new();
    for (guint i = curve->points->len; i > 0 && rates->len < TAIL_SIZES; i--)
        numbers_add(rates, curve_point(curve, i - 1).y);
    return numbers_median(rates);
}

static void judge_plateau(const Sweep *sweep, const Level *level, const SeriesList *inside, Figure *figure)
{
    if (figure->best > MOST_PLATEAU_TILT * figure->value)
        figure_widen(figure, figure->best, "the rate still changes with size inside this level");
    if (level->capacity > 0 && !level->has_step && !figure->reason)
        figure->reason = "no step ends this level, so it is measured inside the reported size";
    if (level->capacity > 0 || figure->source != SOURCE_INFERRED)
        return;
    if (level->to < LEAST_INFERRED_DRAM_BYTES)
        figure_downgrade(figure, VERDICT_UNRESOLVED,
                         machine_text(sweep->machine, "the sweep ends at %s, which a cache could still hold",
                                      quantity_text(level->to, UNIT_BYTES).text));
    if (tail_rate(sweep, inside) * MOST_PLATEAU_TILT < figure->value)
        figure_downgrade(figure, VERDICT_UNRESOLVED,
                         "the rate falls again at the sweep's end, so this level may be a cache");
}

static Figure unmeasured_level(const Sweep *sweep, const Level *level)
{
    const char *reason = "no working set of the sweep lies well inside this level";
    if (level->capacity == 0)
        reason = machine_text(sweep->machine,
                              "memory or time was too short for a valid DRAM test: it needs a working set of "
                              "%s, and the largest was %s",
                              quantity_text(level->from, UNIT_BYTES).text,
                              quantity_text(level->to, UNIT_BYTES).text);
    return (Figure){.value = NAN,
                    .unit = UNIT_BYTES_PER_SECOND,
                    .verdict = VERDICT_UNRESOLVED,
                    .reason = reason,
                    .threads = sweep->example->threads,
                    .ranks = sweep->example->ranks};
}

static void add_bandwidths(const Sweep *sweep, const Level *level)
{
    Machine *machine = sweep->machine;
    const char *device = sweep->example->device, *qualifiers = sweep->qualifiers.text;
    Figure *roof = machine_add(machine, key_of("%s.%s.bandwidth%s", device, level->name, qualifiers),
                               unmeasured_level(sweep, level));
    for (guint i = 0; i < sweep->kernels->len; i++) {
        g_autoptr(GPtrArray) inside = level_select(level, sweep->kernels->pdata[i]);
        if (inside->len == 0 || (is_non_temporal(inside) && level->capacity > 0))
            continue;
        Figure figure = ceiling_of_list(machine, inside, MEASURE_BYTES);
        judge_sweep(sweep, &figure);
        judge_plateau(sweep, level, inside, &figure);
        machine_add(machine,
                    key_of("%s.%s.%s.bandwidth%s", device, level->name,
                           series_kernel_name(inside->pdata[0]).text, qualifiers),
                    figure);
        if (isnan(roof->value) || figure.value > roof->value)
            machine_add(machine, key_of("%s", roof->key), figure);
    }
    if (isnan(roof->value))
        return;
    Curve *plateau = machine_add_curve(machine, key_of("%s.%s.plateau%s", device, level->name, qualifiers),
                                       UNIT_BYTES, UNIT_BYTES_PER_SECOND);
    curve_add(plateau, level->from, roof->value);
    curve_add(plateau, level->to, roof->value);
}

/* What a note about this sweep starts with. */
static const char *subject(const Sweep *sweep)
{
    const Series *example = sweep->example;
    if (!g_str_equal(example->device, "cpu"))
        return machine_text(sweep->machine, "On %s", example->device);
    return machine_text(sweep->machine, "On %d thread%s%s%s", example->threads,
                        example->threads == 1 ? "" : "s", example->group[0] ? " of " : "", example->group);
}

/* An exclusive cache adds to those below it. */
static double most_held(const CrewCaches *crew, int position)
{
    double bytes = 0;
    for (int level = 0; level <= position; level++)
        bytes += crew->cache_bytes[level];
    return bytes;
}

static void add_capacity(const Sweep *sweep, int position)
{
    const Level *level = &sweep->staircase.levels[position];
    const Series *example = sweep->example;
    double instances = level->reported > 0 ? example->crew->cache_instances[position] : 1;
    Figure figure = {.value = level->capacity / instances,
                     .unit = UNIT_BYTES,
                     .verdict = VERDICT_STABLE,
                     .threads = example->threads,
                     .ranks = example->ranks};
    if (!level->has_step) {
        figure.value = example->crew->cache_bytes[position] / instances;
        figure.source = SOURCE_TOPOLOGY;
        figure_downgrade(&figure, VERDICT_UNRESOLVED,
                         "no step shows here, so the boundary is taken from the topology");
    } else if (level->reported == 0) {
        figure.reason = "the total over all threads: no cache is reported to divide it by";
    } else if (g_str_equal(example->device, "cpu") && level->capacity > most_held(example->crew, position) &&
               level->capacity < AGREEMENT_FACTOR * level->reported) {
        figure.value = example->crew->cache_bytes[position] / instances;
        figure.reason = "the rate holds up to the reported size, which no capacity can exceed";
    } else if (fabs(log(level->capacity / level->reported)) > log(AGREEMENT_FACTOR)) {
        machine_note(
            sweep->machine, "%s, L%d ends near %s, but %s is reported%s.", subject(sweep), position + 1,
            quantity_text(level->capacity, UNIT_BYTES).text, quantity_text(level->reported, UNIT_BYTES).text,
            level->capacity < level->reported ? "; other work or other virtual machines may share it" : "");
        if (level->capacity > most_held(example->crew, position) && g_str_equal(example->device, "cpu")) {
            figure.value = example->crew->cache_bytes[position] / instances;
            figure_downgrade(&figure, VERDICT_UNRESOLVED,
                             "the step lies far beyond the reported size, which is given in its place");
        }
    }
    judge_sweep(sweep, &figure);
    machine_add(sweep->machine,
                key_of("%s.%s.capacity%s", example->device, level->name, sweep->qualifiers.text), figure);
}

static void add_notes(const Sweep *sweep)
{
    const Staircase *staircase = &sweep->staircase;
    for (int i = 0; i < staircase->stray_count; i++)
        machine_note(
            sweep->machine,
            staircase->levels[0].reported > 0
                ? "%s, bandwidth also steps down near %s, where no cache is reported to end."
                : "%s, bandwidth also steps down near %s, too little for a cache of that size to end there.",
            subject(sweep), quantity_text(staircase->stray_steps[i], UNIT_BYTES).text);
    if (staircase->levels[0].reported == 0)
        machine_note(sweep->machine, "No cache sizes are known, so the levels are inferred: they are named "
                                     "in the order found, and the last is taken to be DRAM.");
    if (staircase->lacks_l1)
        machine_note(sweep->machine,
                     "%s, the sweep does not show where L1 ends, so the first level is called L2.",
                     subject(sweep));
    if (facts_number(sweep->example->parameters, PARAMETER_HUGE_SHARE) < LEAST_HUGE_SHARE)
        machine_note(sweep->machine, "The sweep did not get huge pages, so TLB misses may lower the outer "
                                     "levels and blur their steps.");
}

/* A kernel that ran only well inside the levels says nothing of where they end. */
static void keep_dense(GPtrArray *curves)
{
    guint most = 0;
    for (guint i = 0; i < curves->len; i++)
        most = MAX(most, ((const Curve *)curves->pdata[i])->points->len);
    for (guint i = curves->len; i-- > 0;)
        if (((const Curve *)curves->pdata[i])->points->len < LEAST_DENSITY * most)
            g_ptr_array_remove_index(curves, i);
}

static void fit_sweep(Machine *machine, const SeriesList *list)
{
    g_autoptr(GPtrArray) groups = series_group(list, series_kernel_name);
    g_autoptr(GPtrArray) kernels = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) curves = g_ptr_array_new();
    Sweep sweep = {.machine = machine,
                   .example = list->pdata[0],
                   .qualifiers = series_qualifiers(list->pdata[0]),
                   .kernels = kernels};
    for (guint i = 0; i < groups->len; i++) {
        SeriesList *kernel = fastest_of_each_size(groups->pdata[i]);
        Curve *curve = add_curve(&sweep, kernel);
        g_ptr_array_add(kernels, kernel);
        if (!is_non_temporal(kernel))
            g_ptr_array_add(curves, curve);
    }
    keep_dense(curves);
    double l1_bound =
        facts_number(machine->hardware, key_of("%s." FACT_L1_BOUND, sweep.example->device).text);
    sweep.staircase = staircase_fit(curves, sweep.example->crew, l1_bound);
    for (int k = 0; k < sweep.staircase.count; k++) {
        add_bandwidths(&sweep, &sweep.staircase.levels[k]);
        if (k + 1 < sweep.staircase.count)
            add_capacity(&sweep, k);
    }
    add_notes(&sweep);
}

void fit_levels(Machine *machine, const SeriesList *series)
{
    g_autoptr(GPtrArray) bandwidth = series_select(series, (Series){.test = TEST_BANDWIDTH});
    g_autoptr(GPtrArray) crews = series_group(bandwidth, series_crew_name);
    for (guint i = 0; i < crews->len; i++)
        fit_sweep(machine, crews->pdata[i]);
}
