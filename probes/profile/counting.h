/* Counting by translation. x86/ has it; counting_absent.c stands in on other processors. */
#ifndef RAFTER_PROBES_PROFILE_COUNTING_H
#define RAFTER_PROBES_PROFILE_COUNTING_H

#include <ucontext.h>

#include "probes/profile/samples.h"

/* Gives a symbol of one of the probe's other libraries, or NULL after it has recorded the problem. */
typedef void *Loader(const char *library, const char *symbol);

/* Once, with the value of PROFILE_COUNT_VARIABLE. Without it, only entering and leaving may be called. */
bool counting_start(const char *caches, Loader *load);

/* For the calling thread, which has this number. */
void counting_begin_thread(uint32_t number);
void counting_end_thread(void);

/* The caller goes on in translated code, if its thread has begun. */
void counting_enter(void);

/* The caller goes on in native code, where it may take the lock, until it enters again. */
void counting_leave(void);

/* At a tick: says where in the program the thread is, and takes it back if it had left. */
Sighting counting_tick(ucontext_t *interrupted);

/* Brings the records up to date. */
void counting_publish(void);

/* Under the lock, after modules have been forgotten. */
void counting_forget_code(void);

void counting_after_fork(void);

#endif
