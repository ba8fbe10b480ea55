/* How much of its node, or of its job's share of the node, a run gets, and what keeps it from the rest. */
#ifndef RAFTER_DRIVERS_NODE_USAGE_H
#define RAFTER_DRIVERS_NODE_USAGE_H

#include "drivers/harness/team.h"
#include "drivers/node/seats.h"

typedef enum { LIMIT_THREADS, LIMIT_PLACEMENT, LIMIT_RANKS, LIMIT_AFFINITY, LIMIT_QUOTA } UsageLimit;

typedef struct {
    int cores_used, cores_offered;
    double quota;     /* in CPUs; INFINITY without one */
    UsageLimit limit; /* means nothing where all that is offered is used */
} Usage;

/* Collective; gives the node that gets the smallest share. `are_counted` says that
 * the user chose the number of threads. */
Usage usage_find(const Room *room, const Seats *seats, bool are_counted, const Team *team);

/* Adds its facts to an open record. */
void usage_record(const Usage *usage, Writer *writer);

/* A line for a dry run, unless all is used. */
void usage_print(const Usage *usage, FILE *out);

#endif
