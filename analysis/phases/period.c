/* The period is the shortest lag at which the phases come again, far more often than by chance. */
#include "analysis/phases/period.h"

#include <math.h>

#include "base/statistics.h"

enum { LEAST_REPEATS = 3, MOST_ANCHORS = 512, MOST_LAG = 16384, FEW_ANCHORS = 30 };

/* 1 is a perfect match, and 0 what chance gives. */
#define LEAST_AGREEMENT 0.6
#define LEAST_AGREEMENT_OF_FEW 0.95
/* Multiples of the period match as well as it does, give or take the bursts that were held up. */
#define PART_OF_BEST 0.8

static Step step_at(const GArray *steps, guint i)
{
    return g_array_index(steps, Step, i);
}

typedef struct {
    double bursts[MOST_PHASES], seconds[MOST_PHASES], all_seconds;
} Totals;

static Totals totals_of(const GArray *steps)
{
    Totals totals = {.all_seconds = 0};
    for (guint i = 0; i < steps->len; i++) {
        Step step = step_at(steps, i);
        if (step.phase == NO_PHASE)
            continue;
        totals.bursts[step.phase]++;
        totals.seconds[step.phase] += step.seconds;
        totals.all_seconds += step.seconds;
    }
    return totals;
}

/* From the first burst of a phase that comes again to the last. Start-up and output are no part of a period.
 */
static GArray *repeating_steps(const GArray *steps, bool keeps_others)
{
    Totals totals = totals_of(steps);
    GArray *kept = g_array_new(FALSE, FALSE, sizeof(Step));
    guint end = 0;
    for (guint i = 0; i < steps->len; i++) {
        Step step = step_at(steps, i);
        if (step.phase != NO_PHASE && totals.bursts[step.phase] < (double)LEAST_REPEATS)
            step.phase = NO_PHASE;
        if (step.phase != NO_PHASE || (keeps_others && end > 0))
            g_array_append_val(kept, step);
        end = step.phase != NO_PHASE ? kept->len : end;
    }
    return g_array_set_size(kept, end);
}

/* The positions of some bursts of phases. Steps of the golden ratio keep in step with no period. */
static GArray *anchors_of(const GArray *steps)
{
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < steps->len; i++)
        if (step_at(steps, i).phase != NO_PHASE)
            g_array_append_val(all, i);
    if (all->len <= MOST_ANCHORS)
        return g_steal_pointer(&all);
    GArray *some = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < MOST_ANCHORS; i++)
        g_array_append_val(some,
                           g_array_index(all, guint, (guint)(fmod(i * 0.6180339887498949, 1) * all->len)));
    return some;
}

static double agreement_at(const GArray *steps, const GArray *anchors, const Totals *totals, guint lag)
{
    double seconds = 0, matched = 0, by_chance = 0;
    guint compared = 0;
    for (guint a = 0; a < anchors->len; a++) {
        guint i = g_array_index(anchors, guint, a);
        if (i + lag >= steps->len)
            continue;
        Step step = step_at(steps, i);
        compared++;
        seconds += step.seconds;
        matched += step_at(steps, i + lag).phase == step.phase ? step.seconds : 0;
        by_chance += step.seconds * totals->bursts[step.phase] / steps->len;
    }
    double agreement = seconds > by_chance * (1 + 1e-9) ? (matched - by_chance) / (seconds - by_chance) : 0;
    bool is_sure =
        compared >= 2 && agreement >= (compared < FEW_ANCHORS ? LEAST_AGREEMENT_OF_FEW : LEAST_AGREEMENT);
    return is_sure ? agreement : 0;
}

/* 0 where there is none. */
static guint find_lag(const GArray *steps)
{
    g_autoptr(GArray) anchors = anchors_of(steps), agreements = numbers_new();
    Totals totals = totals_of(steps);
    double best = 0;
    for (guint lag = 1; lag <= MIN(steps->len / LEAST_REPEATS, MOST_LAG) && best < 0.999; lag++) {
        /* Long runs of one phase agree at every short lag, and do not repeat by that. */
        numbers_add(agreements, agreement_at(steps, anchors, &totals, lag));
        bool is_first_run = lag == 1 || g_array_index(agreements, double, lag - 2) < 0;
        double *agreement = &g_array_index(agreements, double, lag - 1);
        *agreement = is_first_run && *agreement > 0 ? -1 : *agreement;
        best = MAX(best, *agreement);
    }
    for (guint i = 0; best > 0 && i < agreements->len; i++) {
        const double *at = &g_array_index(agreements, double, i);
        if (at[0] >= PART_OF_BEST * best && (i + 1 == agreements->len || at[0] >= at[1]))
            return i + 1;
    }
    return 0;
}

/* The whole run's seconds in the phases that an iteration has. */
static double seconds_covered(const GArray *steps, guint start, guint lag, const Totals *totals)
{
    bool has[MOST_PHASES] = {false};
    for (guint i = start; i < start + lag; i++)
        if (step_at(steps, i).phase != NO_PHASE)
            has[step_at(steps, i).phase] = true;
    double seconds = 0;
    for (int phase = 0; phase < MOST_PHASES; phase++)
        seconds += has[phase] ? totals->seconds[phase] : 0;
    return seconds;
}

/* Of the iterations that the next one repeats exactly, the first whose phases stand for the most time gives
 * the order. */
static void find_order(const GArray *steps, guint lag, Period *period)
{
    Totals totals = totals_of(steps);
    guint start = 0;
    double most = 0;
    for (guint at = 0, run = 0; at + lag < steps->len; at++) {
        run = step_at(steps, at).phase == step_at(steps, at + lag).phase ? run + 1 : 0;
        if (run < lag)
            continue;
        guint first = at / lag * lag;
        double covered = seconds_covered(steps, first, lag, &totals);
        start = covered > most ? first : start;
        most = fmax(most, covered);
        run = 0;
    }
    for (guint i = start; most > 0 && i < start + lag; i++)
        if (step_at(steps, i).phase != NO_PHASE && period->steps++ < MOST_SHOWN_STEPS)
            period->order[period->steps - 1] = step_at(steps, i).phase;
}

static Period period_at(const GArray *steps, guint lag, double *spread)
{
    g_autoptr(GArray) intervals = numbers_new();
    for (guint i = 0; i + lag < steps->len; i++)
        if (step_at(steps, i).phase != NO_PHASE && step_at(steps, i).phase == step_at(steps, i + lag).phase)
            numbers_add(intervals, step_at(steps, i + lag).start - step_at(steps, i).start);
    Period period = {.seconds = numbers_median(intervals)};
    *spread = (numbers_quantile(intervals, 0.75) - numbers_quantile(intervals, 0.25)) / period.seconds;
    find_order(steps, lag, &period);
    return period;
}

/* One phase alone has no order to go by, so it must come at even intervals. */
static Period period_of_main_phase(const GArray *steps)
{
    Totals totals = totals_of(steps);
    g_autoptr(GArray) own = g_array_new(FALSE, FALSE, sizeof(Step));
    for (guint i = 0; i < steps->len; i++)
        if (totals.seconds[step_at(steps, i).phase] >= 0.7 * totals.all_seconds)
            g_array_append_val(own, g_array_index(steps, Step, i));
    double spread = NAN;
    Period period = period_at(own, 1, &spread);
    return spread <= 0.3 ? period : (Period){.seconds = NAN};
}

/* With the bursts of no phase in place, one that was held up shifts nothing. But a loop that polls varies
 * their number, so they are left out in a second try. */
Period period_find(const GArray *steps)
{
    g_autoptr(GArray) all = repeating_steps(steps, true), phases = repeating_steps(steps, false);
    double spread = NAN;
    guint lag = find_lag(all);
    if (lag > 0)
        return period_at(all, lag, &spread);
    lag = phases->len < all->len ? find_lag(phases) : 0;
    return lag > 0 ? period_at(phases, lag, &spread) : period_of_main_phase(phases);
}
