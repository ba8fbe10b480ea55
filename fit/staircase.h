/* Parts a working-set sweep into levels, holding the steps that it shows against the caches that are
 * reported. */
#ifndef RAFTER_STAIRCASE_H
#define RAFTER_STAIRCASE_H

#include "fit/series.h"

enum { MOST_LEVELS = 8, MOST_STRAY_STEPS = 4 };

/* A DRAM test needs a working set of this many times the caches in use. */
#define DRAM_CACHE_MULTIPLE 3.9

/* Sizes are totals over the crew. */
typedef struct {
    char name[8];    /* "l1", "l2", ... and last "dram" */
    double from, to; /* the sizes that lie well inside the level; from > to when there is no room for any */
    double capacity; /* 0 for DRAM */
    double reported; /* 0 when no cache is reported */
    bool has_step;   /* otherwise the capacity is the reported one */
} Level;

typedef struct {
    Level levels[MOST_LEVELS];
    int count;
    double stray_steps[MOST_STRAY_STEPS]; /* the sizes of large steps that match no reported cache */
    int stray_count;
    bool lacks_l1;  /* the first step lies too far out to be its end */
    double scatter; /* as steps_find gives it */
} Staircase;

/* `curves` give rates against size. Without a crew, or with one that has no caches, every step ends a level.
 * An `l1_bound` above 0 is then the most that L1 can hold, and says that the sweep was sized to end beyond
 * any cache. */
Staircase staircase_fit(const GPtrArray *curves, const CrewCaches *crew, double l1_bound);

/* The series whose size lies inside the level. */
SeriesList *level_select(const Level *level, const SeriesList *list);

#endif
