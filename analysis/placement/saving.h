/* What an order saves on a machine's network. */
#ifndef RAFTER_ANALYSIS_PLACEMENT_SAVING_H
#define RAFTER_ANALYSIS_PLACEMENT_SAVING_H

#include "analysis/placement/placement.h"
#include "model/doubts.h"
#include "model/segments.h"

typedef struct {
    Segments segments;
    const Curve *curve; /* or NULL, where the segments hold */
} Route;

typedef struct {
    Route within, between;
    bool knows_within; /* otherwise messages within a node are free */
    bool knows_pair;   /* otherwise messages between nodes have no latency, and half the node's rate */
    double node_bandwidth;
    bool is_from_ring; /* then that is sent plus received; otherwise one pair's rate, each way */
} Network;

/* Refers to `machine`, and adds the doubts on the figures that it uses. */
bool network_of(const Machine *machine, Network *network, Doubts *doubts, GError **error);

/* The seconds that the messages take if none overlaps computation: those of the slowest rank, which sends one
 * after the other, or of the busiest node's link, whichever is more. */
typedef struct {
    double before, after;
} Saving;

Saving saving_of(const Network *network, const Traffic *traffic, const Placement *placement);

#endif
