/* From the times that threads spent in a function to how long it took on their node. */
#ifndef RAFTER_ANALYSIS_PROFILE_LANES_H
#define RAFTER_ANALYSIS_PROFILE_LANES_H

#include "analysis/profile/profile.h"

/* One thread's CPU time, and when that began and ended. */
typedef struct {
    double first, last, seconds;
    int rank;
} Stay;

/* Stays that overlap ran side by side, as far as `cpus` allow, and the others one after another. Sets the
 * seconds, threads and CPUs. It sorts the stays, of which there must be one. */
Time lanes_time(Stay *stays, guint count, int cpus);

#endif
