/* Gives every thread of every rank on a node a CPU within its rank's affinity mask. */
#ifndef RAFTER_CPU_SEATING_H
#define RAFTER_CPU_SEATING_H

#include "drivers/node/node.h"

/* The thread count that the placement offers each rank, given one mask per rank of the node. */
int seating_default_threads(const Node *node, const hwloc_cpuset_t *masks, Placement placement);

/* Fills the seats for node->threads_per_rank. Ranks with one mask divide it. One rank with too few CPUs is an
 * error; among several it is a binding mistake that the run should show, so it goes into binding_note. */
bool seating_assign(Node *node, const hwloc_cpuset_t *masks, Placement placement, Failure *failure);

#endif
