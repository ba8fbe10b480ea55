/* Finds a function's hot loops from the branches that it took. */
#ifndef RAFTER_ANALYSIS_PROFILE_HOT_LOOPS_H
#define RAFTER_ANALYSIS_PROFILE_HOT_LOOPS_H

#include "analysis/profile/profile.h"

/* Fills the function's loops. Each has the function's threads, and its part of the function's seconds. */
void hot_loops_find(Profile *profile, Function *function);

#endif
