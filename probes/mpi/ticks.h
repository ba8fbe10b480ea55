/* The clock that stamps events: the time-stamp counter where the kernel trusts it, at a third of the cost,
 * and otherwise the monotonic clock in nanoseconds. */
#ifndef RAFTER_PROBES_MPI_TICKS_H
#define RAFTER_PROBES_MPI_TICKS_H

#include <stdbool.h>
#include <stdint.h>
#include <time.h>

extern bool ticks_are_cycles;

/* The same in all processes of a host, unless a time namespace shifts it. */
static inline int64_t monotonic_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000 + now.tv_nsec;
}

static inline uint64_t ticks_now(void)
{
#ifdef __x86_64__
    if (ticks_are_cycles)
        return __builtin_ia32_rdtsc();
#endif
    return (uint64_t)monotonic_nanoseconds();
}

void ticks_choose(void);

/* One moment on both clocks. */
typedef struct {
    uint64_t ticks;
    int64_t nanoseconds;
} Moment;

Moment ticks_moment(void);
double ticks_length(Moment first, Moment last); /* of one tick, in seconds */

#endif
