/* The start and the end of a rank's recording. */
#ifndef RAFTER_PROBES_MPI_RECORDING_H
#define RAFTER_PROBES_MPI_RECORDING_H

#include "probes/mpi/thread.h"

/* Around MPI_Init. recording_start is collective, and returns whether the job is recorded. */
void recording_prepare(void);
bool recording_start(Thread *thread);

/* Around MPI_Finalize. recording_finish is collective. */
void recording_finish(void);
void recording_leave(void);

#endif
