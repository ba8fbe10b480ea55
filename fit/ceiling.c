/* The rules for a ceiling's value, spread, per-cycle rate and verdict. */
#include "fit/ceiling.h"

#include <math.h>

#include "base/statistics.h"

enum { LEAST_SAMPLES = 3, LEAST_SAMPLES_TO_HALVE = 8, CLOCKED_SAMPLES = 5 };
#define MOST_SPREAD 0.10
#define MOST_DRIFT 0.05
#define LEAST_CPU_SHARE 0.90

/* One entry per series in each array, except for the shares, which have one per sample. */
typedef struct {
    GArray *best, *median, *per_cycle, *drift, *cpu_shares;
    guint samples;
} Evidence;

static double work_of(const Series *series, Measure measure)
{
    if (measure == MEASURE_LATENCY)
        return series->operations > 0 ? series->operations : 1;
    return measure == MEASURE_FLOPS ? series->flops : series->bytes;
}

double ceiling_best(const Series *series, Measure measure)
{
    double rate = work_of(series, measure) / series_best_seconds(series);
    return measure == MEASURE_LATENCY ? 1 / rate : rate;
}

static int by_seconds(const void *a, const void *b)
{
    double left = ((const Timing *)a)->seconds, right = ((const Timing *)b)->seconds;
    return (left > right) - (left < right);
}

/* From the few fastest samples, each against the clock read beside it; NAN when no clock was read. */
static double cycles_per_iteration(const Series *series)
{
    g_autoptr(GArray) sorted = g_array_new(FALSE, FALSE, sizeof(Timing));
    g_autoptr(GArray) cycles = numbers_new();
    g_array_append_vals(sorted, series->timings->data, series->timings->len);
    g_array_sort(sorted, by_seconds);
    for (guint i = 0; i < MIN(CLOCKED_SAMPLES, (sorted->len + 3) / 4); i++) {
        Timing timing = g_array_index(sorted, Timing, i);
        if (timing.clock_hz > 0)
            numbers_add(cycles, timing.seconds * timing.clock_hz);
    }
    return numbers_median(cycles);
}

/* How far the best of the first half of the samples is from the best of the second. */
static double drift_of(const Series *series)
{
    double best[2] = {INFINITY, INFINITY};
    for (guint i = 0; i < series->timings->len; i++) {
        int half = i >= series->timings->len / 2;
        best[half] = fmin(best[half], g_array_index(series->timings, Timing, i).seconds);
    }
    return 1 - fmin(best[0], best[1]) / fmax(best[0], best[1]);
}

static void weigh(Evidence *evidence, const Series *series, Measure measure)
{
    double work = work_of(series, measure), cycles = cycles_per_iteration(series);
    numbers_add(evidence->best, work / series_best_seconds(series));
    numbers_add(evidence->median, work / series_median_seconds(series));
    if (!isnan(cycles))
        numbers_add(evidence->per_cycle,
                    work / cycles / (measure == MEASURE_LATENCY ? 1 : MAX(series->threads, 1)));
    if (series->timings->len >= LEAST_SAMPLES_TO_HALVE)
        numbers_add(evidence->drift, drift_of(series));
    for (guint i = 0; i < series->timings->len; i++)
        if (g_array_index(series->timings, Timing, i).cpu_share > 0)
            numbers_add(evidence->cpu_shares, g_array_index(series->timings, Timing, i).cpu_share);
    evidence->samples += series->timings->len;
}

static void judge(Figure *figure, const Evidence *evidence)
{
    double share = numbers_median(evidence->cpu_shares), drift = numbers_median(evidence->drift);
    figure->verdict = VERDICT_STABLE;
    if (evidence->samples < LEAST_SAMPLES)
        figure_downgrade(figure, VERDICT_UNRESOLVED, "too few samples to judge it; give the run more time");
    if (share < LEAST_CPU_SHARE)
        figure_downgrade(figure, VERDICT_NOISY, "other work took more than 10% of a measuring thread's CPU");
    if (figure->spread > MOST_SPREAD)
        figure_downgrade(figure, VERDICT_NOISY, "the typical sample is more than 10% slower than the best");
    if (drift > MOST_DRIFT)
        figure_downgrade(figure, VERDICT_NOISY, "the two halves of the run differ by more than 5%");
}

Figure ceiling_of_list(Machine *machine, const SeriesList *list, Measure measure)
{
    g_autoptr(GArray) best = numbers_new(), median = numbers_new(), per_cycle = numbers_new();
    g_autoptr(GArray) drift = numbers_new(), cpu_shares = numbers_new();
    Evidence evidence = {best, median, per_cycle, drift, cpu_shares, 0};
    for (guint i = 0; i < list->len; i++)
        weigh(&evidence, list->pdata[i], measure);
    const Series *fastest = series_fastest(list);
    Figure figure = {
        .value = numbers_median(best),
        .best = numbers_quantile(best, 1),
        .median = numbers_median(median),
        .per_cycle = per_cycle->len ? numbers_median(per_cycle) : 0,
        .unit = UNIT_FLOPS_PER_SECOND,
        .kernel = fastest->kernel[0] ? fastest->kernel : NULL,
        .isa = fastest->isa[0] ? fastest->isa : NULL,
        .threads = fastest->threads,
        .ranks = fastest->ranks,
    };
    figure.spread = figure.value > 0 ? fmax(0, 1 - figure.median / figure.value) : 0;
    judge(&figure, &evidence);
    if (measure == MEASURE_BYTES) {
        figure.unit = UNIT_BYTES_PER_SECOND;
        figure.counting = COUNTING_NAMED;
        figure.traffic = fastest->bytes > 0 ? figure.value * fastest->traffic / fastest->bytes : 0;
    } else if (measure == MEASURE_LATENCY) {
        figure.unit = UNIT_SECONDS;
        figure.value = 1 / figure.value;
        figure.best = 1 / figure.best;
        figure.median = 1 / figure.median;
        figure.per_cycle = figure.per_cycle > 0 ? 1 / figure.per_cycle : 0;
    }
    return figure;
}

Figure ceiling_of(Machine *machine, Series *series, Measure measure)
{
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    g_ptr_array_add(list, series);
    return ceiling_of_list(machine, list, measure);
}
