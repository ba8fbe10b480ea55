/* Puts together clusters, period and folds. */
#include "analysis/phases/found.h"

/* Bursts are told apart by counters where those cover this part of the time. */
#define LEAST_COUNTED 0.9

static GArray *steps_of(const Sequence *sequence, int census, const Clusters *clusters)
{
    GArray *steps = g_array_sized_new(FALSE, FALSE, sizeof(Step), sequence->bursts->len);
    for (guint i = 0; i < sequence->bursts->len; i++) {
        KeptBurst burst = g_array_index(sequence->bursts, KeptBurst, i);
        Step step = {burst.start, burst.seconds,
                     burst.cells[census] < 0 ? NO_PHASE : clusters->phase_of_cell[burst.cells[census]]};
        g_array_append_val(steps, step);
    }
    return steps;
}

static void note_arrivals(Phases *phases, const GArray *steps)
{
    bool is_met[MOST_PHASES] = {false};
    int met = 0;
    for (guint i = 0; i < steps->len; i++) {
        int phase = g_array_index(steps, Step, i).phase;
        if (phase != NO_PHASE && !is_met[phase]) {
            is_met[phase] = true;
            phases->phases[phase].arrival = met++;
        }
    }
}

static int shortest_first(const void *a, const void *b)
{
    double first = ((const Period *)a)->seconds, second = ((const Period *)b)->seconds;
    return (first > second) - (first < second);
}

/* The middle one of the followed ranks' periods, if at least half of them have one. */
static void follow_ranks(Phases *phases, const PhaseCollector *collector, int census,
                         const Clusters *clusters)
{
    g_autoptr(GArray) periods = g_array_new(FALSE, FALSE, sizeof(Period));
    guint followed = 0;
    for (int i = 0; i < FOLLOWED_RANKS; i++) {
        g_autoptr(GArray) steps = steps_of(&collector->sequences[i], census, clusters);
        Period period = period_find(steps);
        followed += steps->len > 0;
        note_arrivals(phases, steps);
        if (period.seconds > 0)
            g_array_append_val(periods, period);
    }
    g_array_sort(periods, shortest_first);
    if (periods->len > 0 && 2 * periods->len >= followed)
        phases->period = g_array_index(periods, Period, (periods->len - 1) / 2);
}

static GArray *spots_of(const Census *census, const Clusters *clusters)
{
    GArray *spots = g_array_new(FALSE, FALSE, sizeof(Spot));
    for (int cell = 0; cell < census->columns * census->rows; cell++)
        if (census->cells[cell].bursts > 0) {
            Spot spot = {census->cells[cell], clusters->phase_of_cell[cell], cell % census->columns};
            g_array_append_val(spots, spot);
        }
    return spots;
}

Phases *phases_find(const PhaseCollector *collector)
{
    const Tally *total = &collector->total;
    int census = total->counted_seconds > LEAST_COUNTED * total->seconds ? BY_COUNTERS : BY_DURATION;
    Clusters clusters = census_clusters(&collector->censuses[census], total->seconds);
    Phases *phases = g_new(Phases, 1);
    *phases = (Phases){.ranks = collector->ranks,
                       .is_by_counters = census == BY_COUNTERS,
                       .total = *total,
                       .count = clusters.count,
                       .period = {.seconds = NAN},
                       .spots = spots_of(&collector->censuses[census], &clusters)};
    Fold *folds[MOST_PHASES] = {NULL};
    fold_samples(collector, census, &clusters, folds);
    for (int i = 0; i < clusters.count; i++)
        phases->phases[i] = (Phase){.number = i + 1, .tally = clusters.tallies[i], .fold = folds[i]};
    follow_ranks(phases, collector, census, &clusters);
    g_free(clusters.phase_of_cell);
    return phases;
}

void phases_free(Phases *phases)
{
    if (!phases)
        return;
    for (int i = 0; i < phases->count; i++)
        fold_free(phases->phases[i].fold);
    g_array_unref(phases->spots);
    g_free(phases);
}

double phases_period(const Phases *phases)
{
    return phases->period.seconds;
}
