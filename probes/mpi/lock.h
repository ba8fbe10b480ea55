/* A lock that costs one atomic instruction when it is free, which it nearly always is. */
#ifndef RAFTER_PROBES_MPI_LOCK_H
#define RAFTER_PROBES_MPI_LOCK_H

#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <time.h>

typedef atomic_bool Lock;

static inline void pause_milliseconds(long milliseconds)
{
    nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000}, NULL);
}

static inline bool lock_try(Lock *lock)
{
    return !atomic_exchange_explicit(lock, true, memory_order_acquire);
}

/* The holder may be waiting for this very core, or for a disk. */
static inline void lock_take(Lock *lock)
{
    for (int attempt = 0; !lock_try(lock); attempt++)
        if (attempt < 1000)
            sched_yield();
        else
            pause_milliseconds(1);
}

/* For a signal handler, which may have interrupted the holder. */
static inline bool lock_take_soon(Lock *lock)
{
    for (int attempt = 0; attempt < 500; attempt++) {
        if (lock_try(lock))
            return true;
        pause_milliseconds(1);
    }
    return false;
}

static inline void lock_release(Lock *lock)
{
    atomic_store_explicit(lock, false, memory_order_release);
}

#endif
