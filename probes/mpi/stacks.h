/* Writes the rank's stacks when it crashes or is asked, with what its threads wait for. */
#ifndef RAFTER_PROBES_MPI_STACKS_H
#define RAFTER_PROBES_MPI_STACKS_H

#include <signal.h>

#include "probes/mpi/thread.h"

/* Installs the handler for a real-time signal that the program does not use. Returns the signal, or 0. */
int take_free_signal(void (*handler)(int, siginfo_t *, void *));

/* From now on a crash, an exit and a request to end leave the events so far, and the first two a stack. */
void stacks_catch_endings(void);
void stacks_note_abort(int code);

/* The rank has reached MPI_Finalize, so it has survived whatever was reported. */
void stacks_withdraw(void);

/* From the watchdog. The threads stay where they are for good: a sleep that the signal has cut short would
 * let the culprit go on, and release the others before they have answered. */
void stacks_collect(void);

/* A thread that polls is often between two calls, so it reports by itself from within the next one. */
extern atomic_bool stacks_are_wanted;
void stacks_answer(Thread *thread, const void *context);

#endif
