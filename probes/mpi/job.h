/* This rank's place in the job. */
#ifndef RAFTER_PROBES_MPI_JOB_H
#define RAFTER_PROBES_MPI_JOB_H

#include <limits.h>
#include <stdatomic.h>
#include <stdint.h>
#include <sys/types.h>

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

#endif
