/* Each of these looks for one family of patterns in the bytes that are left, and returns its best, or NULL.
 */
#ifndef RAFTER_ANALYSIS_PATTERNS_RECOGNISERS_H
#define RAFTER_ANALYSIS_PATTERNS_RECOGNISERS_H

#include "analysis/patterns/ledger.h"

typedef Candidate *Recogniser(const Ledger *ledger);

Recogniser recognise_all_to_all, recognise_groups, recognise_broadcast, recognise_reduce, recognise_butterfly,
    recognise_transpose;

/* A line with several neighbours on each side; a grid in the order of the ranks; and one in any order. */
Recogniser recognise_band, recognise_grid, recognise_renumbered_grid;

/* Neighbours or a wavefront on this grid, whose periodic axes and diagonals it finds. NULL if an axis is
 * silent. */
Candidate *grid_fit(const Ledger *ledger, Grid grid);

/* The divisors of a number above 0, as uint32_t in rising order. */
GArray *divisors_of(uint32_t number);

#endif
