/* Joins the machines that were fitted for a run's nodes, each named after its host. */
#ifndef RAFTER_FIT_NODES_H
#define RAFTER_FIT_NODES_H

#include "model/machine.h"

/* A bare key gets the median over the nodes, and a main key with @node= each one's own. */
void nodes_merge(Machine *machine, const GPtrArray *nodes);

#endif
