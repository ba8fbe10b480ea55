/* The rules for a ceiling's value, spread and per-cycle rate, and for what its samples alone say against it.
 */
#include "fit/ceiling.h"

#include <math.h>

#include "base/statistics.h"

enum { LEAST_SAMPLES = 3, CLOCKED_SAMPLES = 5 };
#define LEAST_CPU_SHARE 0.90
/* A sample this long outlasts the moods of a core. */
#define LONG_SECONDS 0.003
#define SIZE_QUANTILE 0.1

/* One entry per series in each array, except for the shares, which have one per sample. */
typedef struct {
    GArray *best, *median, *per_cycle, *cpu_shares;
    guint samples, most_visits;
    double seconds; /* of the longest iteration */
    bool is_cut_short, is_imported;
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

/* Whatever disturbs a probe makes it read low, so each sample gets the highest clock of its visit. */
static void share_clocks(GArray *timings)
{
    Timing *all = &g_array_index(timings, Timing, 0);
    for (guint first = 0, end = 0; first < timings->len; first = end) {
        double highest = 0;
        for (; end < timings->len && all[end].visit == all[first].visit; end++)
            highest = fmax(highest, all[end].clock_hz);
        for (guint i = first; i < end; i++)
            all[i].clock_hz = highest;
    }
}

/* From the few fastest samples, each against the clock read beside it; NAN when no clock was read. */
static double cycles_per_iteration(const Series *series)
{
    g_autoptr(GArray) sorted = g_array_new(FALSE, FALSE, sizeof(Timing));
    g_autoptr(GArray) cycles = numbers_new();
    g_array_append_vals(sorted, series->timings->data, series->timings->len);
    share_clocks(sorted);
    g_array_sort(sorted, by_seconds);
    for (guint i = 0; i < MIN(CLOCKED_SAMPLES, (sorted->len + 3) / 4); i++) {
        Timing timing = g_array_index(sorted, Timing, i);
        if (timing.clock_hz > 0)
            numbers_add(cycles, timing.seconds * timing.clock_hz);
    }
    return numbers_median(cycles);
}

static void weigh(Evidence *evidence, const Series *series, Measure measure)
{
    double work = work_of(series, measure), cycles = cycles_per_iteration(series);
    numbers_add(evidence->best, work / series_best_seconds(series));
    numbers_add(evidence->median, work / series_median_seconds(series));
    if (!isnan(cycles))
        numbers_add(evidence->per_cycle,
                    work / cycles / (measure == MEASURE_LATENCY ? 1 : MAX(series->threads, 1)));
    for (guint i = 0; i < series->timings->len; i++)
        if (g_array_index(series->timings, Timing, i).cpu_share > 0)
            numbers_add(evidence->cpu_shares, g_array_index(series->timings, Timing, i).cpu_share);
    evidence->samples += series->timings->len;
    evidence->most_visits = MAX(evidence->most_visits, series_visits(series));
    evidence->seconds = fmax(evidence->seconds, series_best_seconds(series));
    evidence->is_cut_short |= series->is_cut_short;
    evidence->is_imported |= g_array_index(series->timings, Timing, 0).visit == 0;
}

static void judge(Figure *figure, const Evidence *evidence)
{
    figure->verdict = VERDICT_STABLE;
    bool is_brief = evidence->most_visits < 2 && evidence->seconds < LONG_SECONDS;
    if (evidence->samples < (is_brief || evidence->is_imported ? LEAST_SAMPLES : 2))
        figure_downgrade(figure, VERDICT_UNRESOLVED, "too few samples to judge it; give the run more time");
    /* Every case has a first visit before any has a second. */
    if (evidence->is_cut_short && evidence->most_visits < 2)
        figure_downgrade(figure, VERDICT_UNRESOLVED,
                         "the run stopped in its first round, maybe before the fastest kernel ran");
    if (!evidence->is_imported && is_brief)
        figure_downgrade(figure, VERDICT_NOISY,
                         "its samples are all from one moment; give the run more time");
    double share = numbers_median(evidence->cpu_shares);
    if (share < LEAST_CPU_SHARE) {
        const char *reason = "other work took more than 10% of a measuring thread's CPU";
        figure_downgrade(figure, VERDICT_NOISY, reason);
        figure_widen(figure, figure->unit == UNIT_SECONDS ? figure->value * share : figure->value / share,
                     reason);
    }
    /* Another tool's file has no parts in time, so the sizes stand in for them. */
    for (int end = 0; evidence->is_imported && figure->unit != UNIT_SECONDS && end < 2; end++)
        figure_widen(figure, numbers_quantile(evidence->best, end ? 1 - SIZE_QUANTILE : SIZE_QUANTILE),
                     "its sizes disagree by more than 10%");
}

Figure ceiling_of_list(Machine *machine, const SeriesList *list, Measure measure)
{
    g_autoptr(GArray) best = numbers_new(), median = numbers_new(), per_cycle = numbers_new();
    g_autoptr(GArray) cpu_shares = numbers_new();
    Evidence evidence = {best, median, per_cycle, cpu_shares, .samples = 0};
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
    judge(&figure, &evidence);
    return figure;
}

Figure ceiling_of(Machine *machine, Series *series, Measure measure)
{
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    g_ptr_array_add(list, series);
    return ceiling_of_list(machine, list, measure);
}
