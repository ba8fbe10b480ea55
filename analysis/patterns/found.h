/* The patterns of a matrix, for those who describe or use them. */
#ifndef RAFTER_ANALYSIS_PATTERNS_FOUND_H
#define RAFTER_ANALYSIS_PATTERNS_FOUND_H

#include "analysis/patterns/ledger.h"
#include "analysis/patterns/patterns.h"

struct Patterns {
    uint32_t ranks;
    double bytes, residual_bytes;
    Pattern patterns[MOST_PATTERNS]; /* the largest first */
    int count;
};

static inline bool shape_has_neighbours(const Shape *shape)
{
    return shape->kind == PATTERN_NEIGHBOURS || shape->kind == PATTERN_WAVEFRONT;
}

/* "nearest neighbour, 4 × 2 × 3, periodic" */
Text shape_text(const Shape *shape, uint32_t ranks);

#endif
