/* What needs MPI beyond the team. A worker links ranks_mpi.c or ranks_serial.c. Both calls are collective. */
#ifndef RAFTER_DRIVERS_FILES_RANKS_H
#define RAFTER_DRIVERS_FILES_RANKS_H

#include "drivers/files/plan.h"
#include "drivers/files/stream.h"

/* A barrier in which ranks sleep, and so leave the CPUs to rank 0's writers. */
void ranks_rest(void);

/* Like stream_open, for this rank's part of one file. The ranks' parts alternate in pieces of the buffers'
 * size. */
void ranks_open_shared(Stream *stream, const Team *team, const char *name, Striping striping);

#endif
