/* Matches steps to caches and chooses the sizes that stand for each level. */
#include "fit/staircase.h"

#include <math.h>

#include "fit/steps.h"

/* A step belongs to a cache if it lies within this factor of the cache's size. */
#define MATCH_FACTOR 3.0
/* "Well inside": this far past the level below, and this far short of the level's own end. */
#define PAST_BELOW 2.0
#define SHORT_OF_END 1.35
/* The first level leaves out the smallest sizes, where loop overhead shows. */
#define FIRST_LEVEL_SPAN 8.5
#define DRAM_PAST_LAST_STEP 3.0
#define TOP_OCTAVE 2.1
#define LEAST_STRAY_DROP 0.2
/* A step that no reported cache vouches for must stand further out of the noise. */
#define LEAST_LONE_CLARITY 10.0
/* A cache beyond this size is worth building only at twice the rate of memory or more. A smaller drop out
 * there is the reach of the TLBs or the like. */
#define LARGE_CACHE_BYTES 0x1p27
#define LEAST_LARGE_DROP 0.35

static int nearest_level(const Staircase *staircase, int caches, double size)
{
    int nearest = 0;
    for (int k = 1; k < caches; k++)
        if (fabs(log(size / staircase->levels[k].reported)) <
            fabs(log(size / staircase->levels[nearest].reported)))
            nearest = k;
    return nearest;
}

/* The last cache may be shared with other tenants, so its step may come anywhere after the level below. */
static bool may_end(const Staircase *staircase, int caches, int k, double size)
{
    double reported = staircase->levels[k].reported, below = k > 0 ? staircase->levels[k - 1].capacity : 0;
    if (size > reported * MATCH_FACTOR || size <= below)
        return false;
    if (k > 0 && k == caches - 1 && size > below * MATCH_FACTOR)
        return true;
    return size >= reported / MATCH_FACTOR && nearest_level(staircase, caches, size) == k;
}

static void match_caches(Staircase *staircase, GArray *steps, const CrewCaches *crew)
{
    for (int k = 0; k < crew->levels; k++) {
        /* A cache that is hardly larger than the one below it can only be of use by holding other lines. */
        double below = k > 0 ? staircase->levels[k - 1].reported : 0;
        staircase->levels[k].reported =
            crew->cache_bytes[k] + (crew->cache_bytes[k] < PAST_BELOW * below ? below : 0);
    }
    for (int k = 0; k < crew->levels; k++) {
        Level *level = &staircase->levels[staircase->count++];
        Step *chosen = NULL;
        for (guint i = 0; i < steps->len; i++) {
            Step *step = &g_array_index(steps, Step, i);
            if (may_end(staircase, crew->levels, k, step->size) && (!chosen || step->drop > chosen->drop))
                chosen = step;
        }
        level->has_step = chosen != NULL;
        level->capacity = chosen ? chosen->size : level->reported;
        if (chosen)
            chosen->drop = 0;
    }
    for (guint i = 0; i < steps->len && staircase->stray_count < MOST_STRAY_STEPS; i++)
        if (g_array_index(steps, Step, i).drop >= LEAST_STRAY_DROP)
            staircase->stray_steps[staircase->stray_count++] = g_array_index(steps, Step, i).size;
}

/* Each level's `to` is left at the size where its fall begins. */
static void follow_steps(Staircase *staircase, const GArray *steps)
{
    for (guint i = 0; i < steps->len; i++) {
        double size = g_array_index(steps, Step, i).size;
        if (g_array_index(steps, Step, i).clarity < LEAST_LONE_CLARITY)
            continue;
        if (staircase->count > 0 && size > LARGE_CACHE_BYTES &&
            g_array_index(steps, Step, i).drop < LEAST_LARGE_DROP) {
            if (staircase->stray_count < MOST_STRAY_STEPS)
                staircase->stray_steps[staircase->stray_count++] = size;
            continue;
        }
        /* Steps too close for a plateau between them, or too many, are parts of one fall. */
        bool merges = staircase->count == MOST_LEVELS - 1 ||
                      (staircase->count > 0 &&
                       size < staircase->levels[staircase->count - 1].capacity * PAST_BELOW * SHORT_OF_END);
        if (!merges)
            staircase->levels[staircase->count++] =
                (Level){.to = g_array_index(steps, Step, i).onset, .has_step = true};
        staircase->levels[staircase->count - 1].capacity = size;
    }
}

static void set_cache_range(Level *level, double below)
{
    double onset = level->to;
    level->from = below > 0 ? below * PAST_BELOW : level->capacity / FIRST_LEVEL_SPAN;
    level->to = level->capacity / SHORT_OF_END;
    /* A physically indexed cache on small pages starts to miss long before it is full. */
    if (onset >= level->from * SHORT_OF_END)
        level->to = fmin(level->to, onset);
    if (level->to < level->from * SHORT_OF_END) {
        level->from = below * SHORT_OF_END;
        level->to = level->capacity / sqrt(SHORT_OF_END);
    }
}

/* Adaptive replacement keeps part of any working set cached, so with known caches only the top octave counts.
 */
static void set_dram_range(Level *level, double below, const CrewCaches *crew, double largest)
{
    double caches = 0;
    for (int k = 0; crew && k < crew->levels; k++)
        caches += crew->cache_bytes[k];
    level->to = largest;
    if (caches > 0)
        level->from = fmax(DRAM_CACHE_MULTIPLE * caches, largest / TOP_OCTAVE);
    else
        level->from = below > 0 ? DRAM_PAST_LAST_STEP * below : largest / TOP_OCTAVE;
}

Staircase staircase_fit(const GPtrArray *curves, const CrewCaches *crew, double l1_bound)
{
    Staircase staircase = {.count = 0};
    g_autoptr(GArray) steps = steps_find(curves, &staircase.scatter);
    if (crew && crew->levels > 0)
        match_caches(&staircase, steps, crew);
    else
        follow_steps(&staircase, steps);
    staircase.lacks_l1 = l1_bound > 0 && staircase.levels[0].capacity > PAST_BELOW * l1_bound;

    double below = 0, largest = 0;
    for (int k = 0; k < staircase.count; k++) {
        g_snprintf(staircase.levels[k].name, sizeof staircase.levels[k].name, "l%d",
                   k + 1 + staircase.lacks_l1);
        set_cache_range(&staircase.levels[k], below);
        below = staircase.levels[k].capacity;
    }
    for (guint i = 0; i < curves->len; i++) {
        const Curve *curve = curves->pdata[i];
        if (curve->points->len > 0)
            largest = fmax(largest, curve_point(curve, curve->points->len - 1).x);
    }
    Level *dram = &staircase.levels[staircase.count++];
    *dram = (Level){.name = "dram"};
    set_dram_range(dram, below, crew, largest);
    /* A step may have been missed. */
    if (l1_bound > 0)
        dram->from = fmax(dram->from, largest / TOP_OCTAVE);
    return staircase;
}

SeriesList *level_select(const Level *level, const SeriesList *list)
{
    SeriesList *inside = g_ptr_array_new();
    for (guint i = 0; i < list->len; i++) {
        Series *series = list->pdata[i];
        if (series->size >= level->from && series->size <= level->to)
            g_ptr_array_add(inside, series);
    }
    return inside;
}
