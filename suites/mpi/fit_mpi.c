/* Fits the MPI suite: a curve of times and its two fits per pattern, and each collective's growth. */
#include "suites/mpi/fit_mpi.h"

#include <math.h>

#include "base/statistics.h"
#include "drivers/mpi/settings.h"
#include "fit/growth.h"
#include "fit/message_fit.h"
#include "model/message_curve.h"

/* A size's time is this quantile of its samples. The very best may have caught a state that the next size
 * never saw, such as two virtual CPUs on one core, and would put false breaks into the curve. */
#define TIME_QUANTILE 0.25
#define MOST_FIT_ERROR 0.10
#define LEAST_CPU_SHARE 0.90
/* A term that is less than this part of the time says little about its parameter. */
#define LEAST_TERM_SHARE 0.5
/* Below this part, B lies well above any rate that was seen. */
#define SETTLED_TERM_SHARE 0.8
/* Below this part, B reflects noise or the fit's own bound. */
#define FLAT_TERM_SHARE 0.02
/* Up to this size the bytes themselves cost nothing, so a step of this ratio from 0 B is another path. */
#define TINY_MESSAGE_BYTES 8
#define EMPTY_SHORTCUT_RATIO 1.25

/* One curve's series, and where its figures go. */
typedef struct {
    Machine *machine;
    const SeriesList *series;
    Key stem;
    Text qualifiers;
    int ranks; /* per node for a ring, and otherwise 0 */
} Pattern;

static double quantile_seconds(const SeriesList *list, double fraction)
{
    g_autoptr(GArray) seconds = numbers_new();
    for (guint i = 0; i < list->len; i++) {
        const GArray *timings = ((const Series *)list->pdata[i])->timings;
        for (guint t = 0; t < timings->len; t++)
            numbers_add(seconds, g_array_index(timings, Timing, t).seconds);
    }
    return numbers_quantile(seconds, fraction);
}

/* A figure without value or unit that judges the samples of the sizes in [from, to). */
static Figure judged(Machine *machine, const SeriesList *list, double from, double to)
{
    g_autoptr(GArray) spreads = numbers_new(), shares = numbers_new();
    g_autoptr(GPtrArray) sizes = series_group(list, series_size_name);
    for (guint i = 0; i < sizes->len; i++) {
        const SeriesList *same = sizes->pdata[i];
        const Series *series = same->pdata[0];
        if (series->size < from || series->size >= to)
            continue;
        if (series->timings->len > 1)
            numbers_add(spreads, 1 - quantile_seconds(same, TIME_QUANTILE) / quantile_seconds(same, 0.5));
        for (guint t = 0; t < series->timings->len; t++)
            if (g_array_index(series->timings, Timing, t).cpu_share > 0)
                numbers_add(shares, g_array_index(series->timings, Timing, t).cpu_share);
    }
    Figure figure = {.verdict = VERDICT_STABLE, .spread = spreads->len ? numbers_median(spreads) : 0};
    double share = numbers_median(shares);
    if (share < LEAST_CPU_SHARE)
        figure_downgrade(&figure, VERDICT_NOISY,
                         machine_text(machine, "other work took %.0f%% of rank 0's CPU", (1 - share) * 100));

    /* One timing per size is what other tools' files hold. */
    if (spreads->len == 0 && shares->len == 0)
        figure.verdict = VERDICT_NONE;
    else if (spreads->len == 0)
        figure_downgrade(&figure, VERDICT_NOISY, "it rests on single samples; give the run more time");
    return figure;
}

static Figure *add(const Pattern *pattern, const char *part, const char *name, Figure figure, double value,
                   Unit unit)
{
    figure.value =
        unit == UNIT_BYTES_PER_SECOND ? value * message_count(pattern->stem.text, pattern->ranks) : value;
    figure.low *= figure.value;
    figure.high *= figure.value;
    figure.unit = unit;
    figure.ranks = pattern->ranks;
    return machine_add(pattern->machine,
                       key_of("%s%s.%s%s", pattern->stem.text, part, name, pattern->qualifiers.text), figure);
}

static void add_errors(const Pattern *pattern, const char *part, const MessageFit *fit)
{
    add(pattern, part, "error.median", (Figure){0}, fit->median_error, UNIT_RATIO);
    add(pattern, part, "error.worst", (Figure){0}, fit->worst_error, UNIT_RATIO);
}

/* The figure has no value yet, so its range is in multiples of that. */
static void doubt_scatter(const Pattern *pattern, const MessageFit *fit, Figure *figure)
{
    if (!(fit->median_error > MOST_FIT_ERROR))
        return;
    figure->has_range = true;
    figure->low = 1 / (1 + fit->median_error);
    figure->high = 1 + fit->median_error;
    figure_downgrade(
        figure, VERDICT_NOISY,
        machine_text(pattern->machine, "the fit misses the typical size by %.0f%%", fit->median_error * 100));
}

static Figure judged_segment(const Pattern *pattern, const MessageFit *fit, int position)
{
    const Segment *segment = &fit->segments.segments[position];
    Figure figure = judged(pattern->machine, pattern->series, segment->from,
                           position + 1 < fit->segments.count ? segment[1].from : INFINITY);
    /* An import has no verdict unless something speaks against it, and a single line's miss is no noise. */
    if (figure.verdict != VERDICT_NONE || !fit->is_one_line)
        doubt_scatter(pattern, fit, &figure);
    return figure;
}

static bool is_flat(const Curve *times, const Segments *segments, int position)
{
    const Segment *segment = &segments->segments[position];
    double end =
        position + 1 < segments->count ? segment[1].from : curve_point(times, times->points->len - 1).x;
    double transfer = end / segment->bandwidth;
    return transfer < FLAT_TERM_SHARE * (segment->latency + transfer);
}

static void add_segment(const Pattern *pattern, const char *part, const Curve *times, const MessageFit *fit,
                        int position)
{
    const Segment *segment = &fit->segments.segments[position];
    Figure figure = judged_segment(pattern, fit, position);
    add(pattern, part, "latency", figure, segment->latency, UNIT_SECONDS);
    if (is_flat(times, &fit->segments, position))
        figure_downgrade(&figure, VERDICT_UNRESOLVED, "the time does not depend on size there");
    add(pattern, part, "bandwidth", figure, segment->bandwidth, UNIT_BYTES_PER_SECOND);
}

/* A curve that stops short of either end must not pass an extrapolation off as a measurement. */
static void add_headlines(const Pattern *pattern, const Curve *times, const MessageFit *fit)
{
    int count = fit->segments.count;
    const Segment *first = &fit->segments.segments[0], *last = &fit->segments.segments[count - 1];
    Point smallest = curve_point(times, 0), largest = curve_point(times, times->points->len - 1);
    Figure latency = judged_segment(pattern, fit, 0), bandwidth = judged_segment(pattern, fit, count - 1);
    if (first->latency < LEAST_TERM_SHARE * smallest.y)
        figure_downgrade(&latency, VERDICT_UNRESOLVED, "the smallest messages do not show the latency");
    double transfer_share = largest.x / last->bandwidth / largest.y;
    if (transfer_share < SETTLED_TERM_SHARE)
        figure_downgrade(&bandwidth, VERDICT_NOISY,
                         "the largest messages fall well short of the fitted bandwidth");
    if (transfer_share < LEAST_TERM_SHARE)
        figure_downgrade(&bandwidth, VERDICT_UNRESOLVED, "the largest messages do not show the bandwidth");
    add(pattern, "", "latency", latency, first->latency, UNIT_SECONDS);
    add(pattern, "", "bandwidth", bandwidth, last->bandwidth, UNIT_BYTES_PER_SECOND);
    add(pattern, "", "half_bandwidth_size", bandwidth, round(message_half_bandwidth_size(&fit->segments)),
        UNIT_BYTES);
}

/* An empty put moves nothing, and an empty cold message touches no buffer. Such a time is not the latency of
 * any message that carries data, and on relative error it would outweigh them. */
static Curve *sizes_to_fit(const Curve *times)
{
    Curve *kept = curve_new(UNIT_BYTES, UNIT_SECONDS);
    g_array_append_vals(kept->points, times->points->data, times->points->len);
    if (times->points->len < 2)
        return kept;
    Point first = curve_point(times, 0), second = curve_point(times, 1);
    if (first.x == 0 && second.x <= TINY_MESSAGE_BYTES && second.y > EMPTY_SHORTCUT_RATIO * first.y)
        g_array_remove_index(kept->points, 0);
    return kept;
}

static void add_peak(const Pattern *pattern, const Curve *times, const MessageFit *fit)
{
    Point best = curve_point(times, 0);
    for (guint i = 1; i < times->points->len; i++)
        if (curve_point(times, i).x / curve_point(times, i).y > best.x / best.y)
            best = curve_point(times, i);
    Figure figure = judged(pattern->machine, pattern->series, best.x, best.x + 1);
    doubt_scatter(pattern, fit, &figure);
    const Segment *segment = segments_at(&fit->segments, best.x);
    if (best.x == curve_point(times, times->points->len - 1).x &&
        segment->latency > (1 - LEAST_TERM_SHARE) * best.y)
        figure_downgrade(&figure, VERDICT_UNRESOLVED, "the largest messages do not show the bandwidth");
    add(pattern, "", "peak.bandwidth", figure, best.x / best.y, UNIT_BYTES_PER_SECOND);
}

/* The plain error keys are those of whatever predictions follow. */
static void add_prediction_errors(const Pattern *pattern, const Curve *times, const MessageFit *segmented)
{
    MessageFit followed = *segmented;
    if (!message_errors_are_small(segmented->median_error, segmented->worst_error))
        message_curve_errors(times, &followed.median_error, &followed.worst_error);
    add_errors(pattern, "", &followed);
    add_errors(pattern, ".segments", segmented);
}

static void fit_pattern(const Pattern *pattern)
{
    g_autoptr(GPtrArray) sizes = series_group(pattern->series, series_size_name);
    Curve *times =
        machine_add_curve(pattern->machine, key_of("%s.time%s", pattern->stem.text, pattern->qualifiers.text),
                          UNIT_BYTES, UNIT_SECONDS);
    for (guint i = 0; i < sizes->len; i++) {
        const SeriesList *same = sizes->pdata[i];
        curve_add(times, ((const Series *)same->pdata[0])->size, quantile_seconds(same, TIME_QUANTILE));
    }
    g_autoptr(Curve) fitted = sizes_to_fit(times);
    MessageFit segmented, line;
    if (!message_fit(fitted, MOST_SEGMENTS, &segmented) || !message_fit(fitted, 1, &line)) {
        machine_note(pattern->machine, "%s%s has too few message sizes to fit.", pattern->stem.text,
                     pattern->qualifiers.text);
        return;
    }
    add_headlines(pattern, fitted, &segmented);
    add_peak(pattern, fitted, &segmented);
    add_prediction_errors(pattern, fitted, &segmented);
    for (int position = 0; position < segmented.segments.count; position++) {
        Text part = text_of(".segment%d", position + 1);
        add(pattern, part.text, "from", (Figure){0}, segmented.segments.segments[position].from, UNIT_BYTES);
        add_segment(pattern, part.text, fitted, &segmented, position);
    }
    add_segment(pattern, ".line", fitted, &line, 0);
    add_errors(pattern, ".line", &line);
}

static int most_ranks(const SeriesList *list)
{
    int most = 0;
    for (guint i = 0; i < list->len; i++)
        most = MAX(most, ((const Series *)list->pdata[i])->ranks);
    return most;
}

static Text ranks_qualifier(int ranks, int most)
{
    return ranks == most ? (Text){""} : text_of("@ranks=%d", ranks);
}

/* The blocking ring on warm buffers is the main test, and has the plain name. */
static Key ring_stem(const Series *series)
{
    bool is_blocking = !series->kernel[0] || g_str_equal(series->kernel, "blocking");
    return key_of("mpi.%s.ring%s%s%s", series->group, is_blocking ? "" : ".",
                  is_blocking ? "" : series->kernel,
                  g_str_equal(series->variant, VARIANT_COLD) ? ".cold" : "");
}

static Key ring_name(const Series *series)
{
    return key_of("%s@ranks=%d", ring_stem(series).text, series->ranks);
}

static Key ranks_name(const Series *series)
{
    return key_of("%d", series->ranks);
}

static void fit_scope(Machine *machine, const SeriesList *series, const char *scope)
{
    g_autoptr(GPtrArray) pingpong = series_select(series, (Series){.test = TEST_PINGPONG, .group = scope});
    if (pingpong->len > 0)
        fit_pattern(&(Pattern){machine, pingpong, key_of("mpi.%s", scope), .ranks = 0});
    g_autoptr(GPtrArray) all_rings = series_select(series, (Series){.test = TEST_RING, .group = scope});
    g_autoptr(GPtrArray) rings = series_group(all_rings, ring_name);
    for (guint i = 0; i < rings->len; i++) {
        const SeriesList *ring = rings->pdata[i];
        const Series *first = ring->pdata[0];
        fit_pattern(&(Pattern){machine, ring, ring_stem(first),
                               ranks_qualifier(first->ranks, most_ranks(all_rings)), first->ranks});
    }
}

static void fit_collective(Machine *machine, const SeriesList *list)
{
    const char *name = ((const Series *)list->pdata[0])->kernel;
    Curve *times = machine_add_curve(machine, key_of("mpi.%s.time", name), UNIT_COUNT, UNIT_SECONDS);
    g_autoptr(GPtrArray) counts = series_group(list, ranks_name);
    Figure growth = {.unit = UNIT_COUNT, .verdict = VERDICT_STABLE};
    for (guint i = 0; i < counts->len; i++) {
        const SeriesList *same = counts->pdata[i];
        Figure figure = judged(machine, same, 0, INFINITY);
        figure.value = quantile_seconds(same, TIME_QUANTILE);
        figure.unit = UNIT_SECONDS;
        figure.ranks = most_ranks(same);
        machine_add(machine,
                    key_of("mpi.%s.time%s", name, ranks_qualifier(figure.ranks, most_ranks(list)).text),
                    figure);
        curve_add(times, figure.ranks, figure.value);
        growth.verdict = MAX(growth.verdict, MIN(figure.verdict, VERDICT_NOISY));
    }
    Growth law = growth_of(times, &growth.reason);
    growth.value = law == GROWTH_UNRESOLVED ? NAN : (double)law;
    growth.verdict = law == GROWTH_UNRESOLVED ? VERDICT_UNRESOLVED : growth.verdict;
    machine_add(machine, key_of("mpi.%s.growth", name), growth);
}

void fit_mpi(Machine *machine, const SeriesList *series)
{
    g_autoptr(GPtrArray) own = series_select(series, (Series){.device = DEVICE_MPI});
    fit_scope(machine, own, SCOPE_WITHIN);
    fit_scope(machine, own, SCOPE_BETWEEN);
    g_autoptr(GPtrArray) all_collectives = series_select(own, (Series){.test = TEST_COLLECTIVE});
    g_autoptr(GPtrArray) collectives = series_group(all_collectives, series_kernel_name);
    for (guint i = 0; i < collectives->len; i++)
        fit_collective(machine, collectives->pdata[i]);
}
