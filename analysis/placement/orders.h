/* Ways to order the ranks. An order lists them by slot, so every node but the last is full by construction.
 */
#ifndef RAFTER_ANALYSIS_PLACEMENT_ORDERS_H
#define RAFTER_ANALYSIS_PLACEMENT_ORDERS_H

#include "analysis/patterns/shape.h"
#include "analysis/placement/graph.h"

uint32_t *order_in_blocks(uint32_t ranks);

/* The grid in the tiles that cut least. */
uint32_t *order_in_tiles(const Graph *graph, const Grid *grid, uint32_t per_node);

/* Halves the graph until each part is a node. Each seed gives another order, and always the same. */
uint32_t *order_by_halving(const Graph *graph, uint32_t per_node, uint32_t seed);

/* Exchanges ranks between nodes that talk, for a number of steps that grows with the ranks. */
void order_refine(const Graph *graph, uint32_t per_node, uint32_t *order);

#endif
