/* Reads the arguments of collectives, and of the calls that make and free communicators. */
#ifndef RAFTER_PROBES_MPI_COLLECTIVES_H
#define RAFTER_PROBES_MPI_COLLECTIVES_H

#include "probes/mpi/thread.h"

void collectives_enter(Thread *thread);
TraceCallKind collectives_leave(Thread *thread);

#endif
