/* Notes where the thread that started MPI is, each time that it has used some more CPU time outside MPI. */
#ifndef RAFTER_PROBES_MPI_SAMPLER_H
#define RAFTER_PROBES_MPI_SAMPLER_H

#include "probes/mpi/thread.h"

/* On that thread. Returns the period in seconds, or 0 if there will be no samples. */
double sampler_start(const Thread *thread);
void sampler_stop(void);

/* Moves the samples so far into the stream. Takes the recorder's lock. */
void sampler_drain(void);

#endif
