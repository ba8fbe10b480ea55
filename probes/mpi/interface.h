/* What the two libraries of the probe share.
 *
 * mpi.so is preloaded and knows no MPI. Handles are pointers in one MPI and integers in another, so it passes
 * every argument on as a machine word, which is how all 64-bit Linux ABIs pass either. At MPI_Init it loads
 * the mpi-NAME.so that was built for the program's MPI, which reads the arguments and records. Without one,
 * calls go straight through. */
#ifndef RAFTER_PROBES_MPI_INTERFACE_H
#define RAFTER_PROBES_MPI_INTERFACE_H

#include <stdint.h>

#include "probes/mpi/calls.h"

#define EXPORTED __attribute__((visibility("default")))

typedef uintptr_t Word;
typedef struct Thread Thread;

typedef struct {
    char version[16]; /* Rafter's; both libraries must have the same, and the same number of calls */
    int calls;
    /* `thread` is a variable of the calling thread, at first NULL. The arguments may be changed. Returns what
     * to give to `leave`, or NULL if that is not to be called. */
    Thread *(*enter)(Thread **thread, CallName name, Word *arguments);
    void (*leave)(Thread *thread, int result);
    void (*note_abort)(int code); /* MPI is about to end the job for an error */
} Recorder;

#define RECORDER_SYMBOL "rafter_mpi_recorder"

#endif
