/* The phases of a trace, for those who describe or compare them. */
#ifndef RAFTER_ANALYSIS_PHASES_FOUND_H
#define RAFTER_ANALYSIS_PHASES_FOUND_H

#include <math.h>

#include "analysis/phases/fold.h"
#include "analysis/phases/period.h"

typedef struct {
    int number; /* for people, from 1 */
    Tally tally;
    int arrival; /* how many phases a rank has met before this one */
    Fold *fold;  /* or NULL */
} Phase;

/* A cell of the census that holds bursts. */
typedef struct {
    Tally tally;
    int phase, column;
} Spot;

struct Phases {
    uint32_t ranks;
    bool is_by_counters;
    Tally total;
    Phase phases[MOST_PHASES]; /* the one with most time first */
    int count;
    Period period;
    GArray *spots;
};

/* These are NAN without counters. */
static inline double tally_instructions(const Tally *tally)
{
    return tally->counted > 0 ? tally->instructions / tally->counted : NAN;
}

static inline double tally_instructions_per_cycle(const Tally *tally)
{
    return tally->counted > 0 ? tally->instructions / tally->cycles : NAN;
}

/* NULL without timer samples. */
static inline const char *phase_function(const Phase *phase)
{
    return phase->fold ? ((const FoldedFunction *)phase->fold->functions->pdata[0])->name : NULL;
}

/* Cut to fit a table's cell or a chart's key. */
Text short_function_name(const char *name);

/* Adds a cell each for the share of the computation, a burst's time and instructions, and their rate. */
void phase_add_cells(Table *table, const Phases *phases, const Phase *phase);

#endif
