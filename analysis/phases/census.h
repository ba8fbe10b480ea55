/* Counts all bursts in a grid of fixed size, and finds the clusters as the hills of its density. */
#ifndef RAFTER_ANALYSIS_PHASES_CENSUS_H
#define RAFTER_ANALYSIS_PHASES_CENSUS_H

#include "analysis/phases/phases.h"

enum { MOST_PHASES = 12, NO_PHASE = -1 };

/* Sums over bursts. The counters are those of the `counted` bursts that have them. */
typedef struct {
    double bursts, seconds, squared_seconds;
    double counted, counted_seconds, instructions, cycles;
} Tally;

/* Columns are steps of the duration or of the instructions, and rows of the instructions per cycle. */
typedef struct {
    bool is_by_counters;
    int columns, rows;
    Tally *cells;
} Census;

Census census_begin(bool is_by_counters);
void census_clear(Census *census);

/* -1 for a burst that lacks the counters which the census goes by. */
int census_cell(const Census *census, const Burst *burst);

/* Where a column of durations begins. */
double census_column_seconds(int column);

void tally_add_burst(Tally *tally, const Burst *burst);
void tally_add(Tally *tally, const Tally *other);

typedef struct {
    int8_t *phase_of_cell;      /* or NO_PHASE */
    Tally tallies[MOST_PHASES]; /* the one with most time first */
    int count;
} Clusters;

/* `seconds` are those of all bursts. The caller frees `phase_of_cell`. */
Clusters census_clusters(const Census *census, double seconds);

#endif
