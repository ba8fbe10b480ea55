/* One node as the worker sees it: its topology, and a seat on a CPU for every thread of every rank on it. */
#ifndef RAFTER_CPU_NODE_H
#define RAFTER_CPU_NODE_H

#include "drivers/node/usage.h"

typedef struct {
    hwloc_topology_t topology;
    bool is_real; /* false for an XML or synthetic topology, where binding does nothing */
    int ranks, rank, threads_per_rank;
    Seats seats;
    Usage usage;
    uint64_t memory_allowed;
} Node;

/* Collective. `threads` is per rank; 0 takes all that the placement offers. Call node_close whatever it
 * returns. */
bool node_open(Node *node, int threads, Placement placement, const Team *team, Failure *failure);
/* The same for a suite that runs as one process, which a launcher may give fewer CPUs than the ranks of the
 * other suites: it seats as many of `most_threads` as there is room for. */
bool node_open_within(Node *node, int most_threads, Placement placement, const Team *team, Failure *failure);
void node_close(Node *node);

/* Fails on a described topology. */
bool node_can_pin(const Node *node, Failure *failure);

/* Writes the topology record. */
void node_record(const Node *node, Writer *writer);

#endif
