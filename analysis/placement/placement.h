/* Finds an order of the ranks that keeps bytes on the node. */
#ifndef RAFTER_ANALYSIS_PLACEMENT_H
#define RAFTER_ANALYSIS_PLACEMENT_H

#include "base/text.h"
#include "model/traffic.h"

typedef struct {
    double bytes, count; /* between nodes; the count is NAN where the matrix has none */
    double busiest_node; /* the most bytes that one node sends and receives */
    double busiest_way;  /* the most in one of the two directions */
} OffNode;

typedef struct {
    uint32_t ranks, per_node, nodes;
    uint32_t *order;       /* the ranks by slot; only the last node may have fewer than per_node */
    uint32_t *slots;       /* the same the other way: each rank's slot */
    const char *method;    /* "block", "tiling", "bisection" or "exchanges" */
    Text grid;             /* what was tiled */
    OffNode before, after; /* in block order, and in this one, which never has more bytes */
} Placement;

/* The same matrix always gives the same order. */
Placement *placement_find(const Traffic *traffic, uint32_t per_node);
void placement_free(Placement *placement);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Placement, placement_free)

#endif
