/* Times every node's link: all nodes play ping-pong in pairs at once, with new partners in each round. */
#ifndef RAFTER_MPI_LINKS_H
#define RAFTER_MPI_LINKS_H

#include "common/writer.h"
#include "drivers/mpi/plan.h"

/* Collective. It does nothing where the plan has no rounds. */
bool links_run(const MpiPlan *plan, Writer *writer, Failure *failure);

#endif
