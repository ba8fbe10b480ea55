/* Joins the machines that were fitted for a run's nodes, each named after its host. */
#ifndef RAFTER_FIT_NODES_H
#define RAFTER_FIT_NODES_H

#include "model/machine.h"

/* Gives a node the job's hardware facts, and in their place those that the job has with its @node. */
void nodes_give_hardware(Facts *own, const Machine *job, const char *node);

/* A bare key gets the median over the nodes, and a main key with @node= each one's own. */
void nodes_merge_figures(Machine *machine, const GPtrArray *nodes);

/* The same, and the machine gets the curves, matrices and notes of a typical node. */
void nodes_merge(Machine *machine, const GPtrArray *nodes);

/* Adds a note for each node that is slow in a headline figure, the worst first, and one for those that may
 * be. */
void nodes_note_slow(Machine *machine);

#endif
