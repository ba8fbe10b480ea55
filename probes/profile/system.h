/* What the probe needs of the system. All of it may be called from a signal handler, or from the middle of
 * any function of the program's. It goes straight to the kernel, since MPIs and sanitizers hook the C
 * library. */
#ifndef RAFTER_PROBES_PROFILE_SYSTEM_H
#define RAFTER_PROBES_PROFILE_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <time.h>

#define EXPORTED __attribute__((visibility("default")))

uint64_t system_nanoseconds(clockid_t clock);

/* Zeros, which take memory only where they are written. NULL on failure. */
void *system_reserve(size_t bytes);
void *system_reserve_at(uint64_t hint, size_t bytes, int protection);
void system_release(void *memory, size_t bytes);

/* Makes whole pages of such memory zeros again. */
void system_clear(void *memory, size_t bytes);

/* The one lock on all that threads share. Its holder gets no signals; `mask` is the one to go back to. */
typedef struct {
    uint64_t mask;
} Lock;
Lock lock_take(void);
void lock_release(Lock lock);

/* True also for a signal that the lock has held back. */
bool lock_is_own(void);

/* In a forked child. What the lock guards is written so that it is usable at any moment. */
void lock_reset(void);

#endif
