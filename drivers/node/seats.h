/* Gives every thread of every rank on a node a CPU within its rank's affinity mask. */
#ifndef RAFTER_DRIVERS_NODE_SEATS_H
#define RAFTER_DRIVERS_NODE_SEATS_H

#include "drivers/node/settings.h"
#include "drivers/node/topology.h"

typedef struct {
    hwloc_obj_t cpu;
    int owner; /* the rank within the node whose thread sits here */
} Seat;

typedef struct {
    int count;
    Seat at[MOST_SEATS];    /* in the placement's order: a test on n threads takes the first n */
    char binding_note[400]; /* what is odd about the ranks' CPUs, or empty */
} Seats;

/* What there is to sit on. */
typedef struct {
    hwloc_topology_t topology;
    const hwloc_cpuset_t *masks; /* one per rank of the node */
    int ranks;
    Placement placement;
    double quota; /* the CPUs' worth of time that the node's ranks have together; INFINITY without one */
} Room;

/* The thread count that the placement offers the rank, and that the quota can keep running. */
int seats_offered(const Room *room, int rank);

/* Seats `threads` per rank. Ranks with one mask divide it. One rank with too few CPUs is an error; among
 * several it is a binding mistake that the run should show, so it goes into binding_note. */
bool seats_assign(Seats *seats, const Room *room, int threads, Failure *failure);

#endif
