/* This rank's place in the job, and the start and end of its recording. */
#ifndef RAFTER_PROBES_MPI_JOB_H
#define RAFTER_PROBES_MPI_JOB_H

#include <limits.h>

#include "probes/mpi/thread.h"

typedef enum { PHASE_BEFORE, PHASE_STARTING, PHASE_RECORDING, PHASE_FINISHING, PHASE_OVER } Phase;

typedef struct {
    _Atomic Phase phase;
    int rank, ranks; /* the launcher's word for them, until MPI has started */
    pid_t process;   /* a child of fork has another */
    char folder[PATH_MAX - 64];
    uint64_t ticks_per_microsecond;
    _Atomic uint64_t completed; /* calls other than failed polls */
    atomic_bool is_meeting;     /* it waits for the probes of the other ranks */
} Job;

extern Job job;

typedef struct {
    char text[PATH_MAX];
} Path;

/* This rank's file in a subfolder of the trace. */
Path job_file(const char *subfolder, const char *suffix);

/* Around MPI_Init. job_start is collective, and returns whether the job is recorded. */
void job_prepare(void);
bool job_start(Thread *thread);

/* Around MPI_Finalize. job_finish is collective. */
void job_finish(void);
void job_leave(void);

#endif
