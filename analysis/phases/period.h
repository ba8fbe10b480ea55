/* Finds the iteration in the order of one rank's bursts. */
#ifndef RAFTER_ANALYSIS_PHASES_PERIOD_H
#define RAFTER_ANALYSIS_PHASES_PERIOD_H

#include "analysis/phases/census.h"

enum { MOST_SHOWN_STEPS = 32 };

typedef struct {
    double start, seconds;
    int phase; /* or NO_PHASE */
} Step;

typedef struct {
    double seconds;              /* NAN where nothing repeats */
    int steps;                   /* the bursts of phases in one iteration */
    int order[MOST_SHOWN_STEPS]; /* the first of their phases */
} Period;

Period period_find(const GArray *steps);

#endif
