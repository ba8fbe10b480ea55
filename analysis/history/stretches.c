/* Finds the cheapest cut into stretches, where a run costs its squared distance from its level up to a cap
 * and each cut costs a fee. The cap is what keeps a wild night from buying a level of its own. Cuts that the
 * noise could have made are then taken back. */
#include "analysis/history/stretches.h"

#include <math.h>

#include "base/statistics.h"
#include "fit/scatter.h"

/* In standard deviations: where the cost is capped and a run is odd, and how far two levels must lie apart in
 * units of their difference's own uncertainty. */
#define ODD_WIDTHS 4.0
#define CERTAIN_WIDTHS 5.5
/* LASTING_RUNS capped runs pay for two cuts, and one run less does not pay for one. */
#define CUT_FEE 20.0
/* No smaller change is named, however quiet the machine. */
#define LEAST_CHANGE 0.03
#define LEAST_NOISE 0.003
/* Candidate levels per standard deviation. */
#define GRID 4.0
enum { MOST_CANDIDATES = 1024 };

typedef struct {
    Observation *at;
    guint count;
    double usual_reach;
    double noise;    /* of a run with the usual reach */
    double patience; /* how many runs in a row are worth one independent run */
} Record;

static double width_at(const Record *record, guint position)
{
    return hypot(record->noise,
                 scatter_own_doubt(record->at[position].reach, record->usual_reach) / DEVIATIONS_PER_REACH);
}

static double cautious(const Record *record, double width)
{
    return fmax(LEAST_NOISE, scatter_cautious_width(width, record->usual_reach, record->count));
}

static Stretch *stretch_at(const GArray *stretches, guint position)
{
    return &g_array_index(stretches, Stretch, position);
}

/* From run to run within the stretches. A change of level that they miss hardly disturbs it. */
static double step_width(const Record *record, const GArray *stretches)
{
    g_autoptr(GArray) steps = numbers_new();
    for (guint k = 0; k < stretches->len; k++)
        for (guint i = stretch_at(stretches, k)->first + 1; i < stretch_at(stretches, k)->end; i++) {
            numbers_add(steps, (record->at[i].merit - record->at[i - 1].merit) / G_SQRT2);
            numbers_add(steps, (record->at[i - 1].merit - record->at[i].merit) / G_SQRT2);
        }
    return steps->len ? scatter_of(steps).width : 0;
}

/* The values, without those that lie close to the one before. */
static GArray *candidate_levels(const Record *record)
{
    GArray *levels = numbers_new();
    for (guint i = 0; i < record->count; i++)
        numbers_add(levels, record->at[i].merit);
    numbers_sort(levels);
    double *at = &g_array_index(levels, double, 0);
    double spacing = fmax(record->noise / GRID, (at[levels->len - 1] - at[0]) / MOST_CANDIDATES);
    guint kept = 1;
    for (guint i = 1; i < levels->len; i++)
        if (at[i] - at[kept - 1] >= spacing)
            at[kept++] = at[i];
    return g_array_set_size(levels, kept);
}

/* The cheapest way to explain the runs up to some position, and where its last stretch begins. */
typedef struct {
    double cost;
    guint first;
} Path;

static double cost_of(double distance)
{
    return distance * distance < ODD_WIDTHS * ODD_WIDTHS ? distance * distance : ODD_WIDTHS * ODD_WIDTHS;
}

/* By the number of runs explained. */
static Path *cheapest_paths(const Record *record)
{
    g_autoptr(GArray) levels = candidate_levels(record);
    g_autofree Path *open = g_new(Path, levels->len);
    Path *best = g_new0(Path, record->count + 1);
    for (guint end = 1; end <= record->count; end++) {
        best[end].cost = INFINITY;
        if (end < LASTING_RUNS)
            continue;
        guint first = end - LASTING_RUNS;
        double widths[LASTING_RUNS];
        for (guint i = 0; i < LASTING_RUNS; i++)
            widths[i] = width_at(record, first + i);
        for (guint k = 0; k < levels->len; k++) {
            double fresh = best[first].cost + CUT_FEE, last = 0;
            for (guint i = 0; i < LASTING_RUNS; i++)
                fresh += last =
                    cost_of((record->at[first + i].merit - g_array_index(levels, double, k)) / widths[i]);
            bool goes_on = first > 0 && open[k].cost + last <= fresh;
            open[k] = goes_on ? (Path){open[k].cost + last, open[k].first} : (Path){fresh, first};
            if (open[k].cost < best[end].cost)
                best[end] = open[k];
        }
    }
    return best;
}

static bool is_near(const Record *record, guint position, double level)
{
    return fabs(record->at[position].merit - level) <= ODD_WIDTHS * width_at(record, position);
}

/* The median, taken again without the odd runs. */
static Stretch stretch_of(const Record *record, guint first, guint end)
{
    g_autoptr(GArray) all = numbers_new(), near = numbers_new();
    for (guint i = first; i < end; i++)
        numbers_add(all, record->at[i].merit);
    double median = numbers_median(all);
    for (guint i = first; i < end; i++)
        if (is_near(record, i, median))
            numbers_add(near, record->at[i].merit);
    return (Stretch){first, end, near->len ? numbers_median(near) : median};
}

static GArray *cut(const Record *record)
{
    GArray *stretches = g_array_new(FALSE, FALSE, sizeof(Stretch));
    g_autofree Path *best = cheapest_paths(record);
    for (guint end = record->count; end > 0; end = best[end].first) {
        Stretch stretch = stretch_of(record, best[end].first, end);
        g_array_prepend_val(stretches, stretch);
    }
    return stretches;
}

/* Where a machine has moods of several nights, runs lie further from their level than from each other. */
static void learn_noise(Record *record, const GArray *stretches, double steps)
{
    g_autoptr(GArray) residuals = numbers_new();
    for (guint k = 0; k < stretches->len; k++)
        for (guint i = stretch_at(stretches, k)->first; i < stretch_at(stretches, k)->end; i++)
            numbers_add(residuals, record->at[i].merit - stretch_at(stretches, k)->level);
    double near = cautious(record, steps), far = cautious(record, scatter_of(residuals).width);
    record->noise = fmax(near, far);
    /* That is (1 + r) / (1 - r), for a correlation r from one run to the next. */
    record->patience = 2 * pow(record->noise / near, 2) - 1;
}

/* The variance of its level; infinite when too few runs have that level. */
static double uncertainty(const Record *record, const Stretch *stretch)
{
    double weight = 0;
    guint near = 0;
    for (guint i = stretch->first; i < stretch->end; i++)
        if (is_near(record, i, stretch->level)) {
            weight += 1 / pow(width_at(record, i), 2);
            near++;
        }
    return near < LASTING_RUNS ? INFINITY : record->patience / weight;
}

/* Under 1 for a cut after `before` that should go. Beside a stretch without a level it is under 0, and the
 * lower the more alike the two are. */
static double strength(const Record *record, const Stretch *before)
{
    double change = fabs(before[1].level - before->level);
    double variance = uncertainty(record, before) + uncertainty(record, before + 1);
    return isinf(variance) ? -exp(-change) : change / fmax(LEAST_CHANGE, CERTAIN_WIDTHS * sqrt(variance));
}

static bool join_weakest(const Record *record, GArray *stretches)
{
    guint weakest = 0;
    double least = 1;
    for (guint k = 0; k + 1 < stretches->len; k++) {
        double own = strength(record, stretch_at(stretches, k));
        weakest = own < least ? k : weakest;
        least = fmin(least, own);
    }
    if (least >= 1)
        return false;
    Stretch *joined = stretch_at(stretches, weakest);
    *joined = stretch_of(record, joined->first, joined[1].end);
    g_array_remove_index(stretches, weakest + 1);
    return true;
}

GArray *stretches_find(GArray *observations, double *noise)
{
    Record record = {.at = &g_array_index(observations, Observation, 0), .count = observations->len};
    g_autoptr(GArray) reaches = numbers_new();
    for (guint i = 0; i < record.count; i++)
        numbers_add(reaches, record.at[i].reach);
    record.usual_reach = numbers_median(reaches);
    g_autoptr(GArray) whole = g_array_new(FALSE, FALSE, sizeof(Stretch));
    g_array_append_vals(whole, &(Stretch){0, record.count, 0}, 1);
    /* A short history's one large step may still have widened that, so the first cut is a bold one. */
    record.noise =
        cautious(&record, step_width(&record, whole) * record.count / (record.count + LASTING_RUNS));
    GArray *stretches = cut(&record);
    double steps = step_width(&record, stretches);
    do
        learn_noise(&record, stretches, steps);
    while (join_weakest(&record, stretches));
    for (guint k = 0; k < stretches->len; k++) {
        Stretch *stretch = stretch_at(stretches, k);
        /* An odd run between two levels has neither, so it is not the first at the new one. */
        while (k + 1 < stretches->len && !is_near(&record, stretch->end, stretch[1].level))
            stretch[1].first = ++stretch->end;
        for (guint i = stretch->first; i < stretch->end; i++)
            record.at[i].is_odd = !is_near(&record, i, stretch->level) &&
                                  fabs(record.at[i].merit - stretch->level) >= LEAST_CHANGE;
    }
    *noise = record.noise;
    return stretches;
}
