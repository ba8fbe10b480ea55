/* Cuts a graph into two halves of given sizes, with little weight between them. */
#ifndef RAFTER_ANALYSIS_PLACEMENT_HALVES_H
#define RAFTER_ANALYSIS_PLACEMENT_HALVES_H

#include "analysis/placement/graph.h"

/* `sides` has 0 or 1 for each vertex. Moves vertices until exactly `first` have 0, then improves the cut.
 * Returns by how much its weight fell. */
double halves_improve(const Graph *graph, uint32_t first, uint8_t *sides);

/* Grows the first half from several vertices in turn, and keeps the best. */
void halves_grow(const Graph *graph, uint32_t first, int tries, uint32_t seed, uint8_t *sides);

/* METIS's best of `tries` cuts, which may miss `first` by a few. False without that library, or if it fails.
 */
bool halves_by_library(const Graph *graph, uint32_t first, int tries, uint32_t seed, uint8_t *sides);

/* NULL, or a sentence on what this build lacks. */
extern const char *const halves_library_missing;

#endif
