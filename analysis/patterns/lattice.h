/* Finds the grid that a graph is, whatever the order of its ranks. */
#ifndef RAFTER_ANALYSIS_PATTERNS_LATTICE_H
#define RAFTER_ANALYSIS_PATTERNS_LATTICE_H

#include "analysis/patterns/shape.h"
#include "model/traffic.h"

/* `graph` has each flow in both directions, and its bytes do not matter. True if its ranks that have a
 * partner are exactly a grid with links across the faces; the caller then owns the grid's `ranks`. */
bool lattice_find(const Traffic *graph, Grid *grid);

/* The links across the faces, where `graph` is a grid with all its diagonals. */
Traffic *lattice_without_diagonals(const Traffic *graph);

#endif
