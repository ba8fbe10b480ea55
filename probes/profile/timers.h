/* The timers that interrupt a thread while it uses a CPU, and never while it sleeps. */
#ifndef RAFTER_PROBES_PROFILE_TIMERS_H
#define RAFTER_PROBES_PROFILE_TIMERS_H

#include "probes/profile/system.h"
#include "probes/profile/tick_signal.h"

/* The fine timer's period, in nanoseconds. */
uint64_t timers_period(void);

/* Every kernel has the coarse one, which fires at its own rate of 100 to 1,000 Hz, also in system calls. The
 * fine one needs perf events, and fires in user code only. */
typedef struct {
    int coarse; /* -1 for none */
    void *fine; /* NULL for none */
} Timers;

/* For the calling thread. */
Timers timers_start(uint64_t fine_nanoseconds);
void timers_stop(Timers timers);

#endif
