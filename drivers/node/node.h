/* One node as the worker sees it: its topology, and a seat on a CPU for every thread of every rank on it. */
#ifndef RAFTER_CPU_NODE_H
#define RAFTER_CPU_NODE_H

#include <hwloc.h>

#include "common/writer.h"
#include "drivers/cpu/settings.h"
#include "drivers/harness/team.h"

enum { CACHE_LEVELS = 4, MOST_SEATS = 4096 };

typedef struct {
    hwloc_obj_t cpu;
    int owner; /* the rank within the node whose thread sits here */
} Seat;

typedef struct {
    hwloc_topology_t topology;
    bool is_real; /* false for an XML or synthetic topology, where binding does nothing */
    int ranks, rank, threads_per_rank;
    int seat_count;
    Seat seats[MOST_SEATS]; /* in the placement's order: a test on n threads takes the first n */
    uint64_t memory_allowed;
    char binding_note[400]; /* what is odd about the ranks' CPUs, or empty */
} Node;

/* Collective. Call node_close whatever it returns. */
bool node_open(Node *node, const CpuSettings *settings, const Team *team, Failure *failure);
void node_close(Node *node);

/* The data or unified cache of that level (1 is L1) above `cpu`, or NULL. */
hwloc_obj_t node_cache(const Node *node, hwloc_obj_t cpu, int level);

/* Writes the topology record. */
void node_record(const Node *node, Writer *writer);

#endif
