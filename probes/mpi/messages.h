/* Reads the arguments of sends, receives and probes. */
#ifndef RAFTER_PROBES_MPI_MESSAGES_H
#define RAFTER_PROBES_MPI_MESSAGES_H

#include "probes/mpi/thread.h"

/* As in all families of calls, `enter` asks MPI nothing about arguments that may be wrong, so that an error
 * is raised by the program's own call. `leave` follows only a call that succeeded. */
void messages_enter(Thread *thread);
TraceCallKind messages_leave(Thread *thread);

#endif
