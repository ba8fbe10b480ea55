/* Least-recently-used caches, on one line in 64 and at 1/64 of their size. */
#ifndef RAFTER_PROBES_PROFILE_X86_CACHE_MODEL_H
#define RAFTER_PROBES_PROFILE_X86_CACHE_MODEL_H

#include "probes/profile/x86/traced.h"

/* With the value of PROFILE_COUNT_VARIABLE. Returns whether there is a model. */
bool cache_model_start(const char *caches);

bool cache_model_add_thread(ThreadCaches *caches);

/* Adds the misses to their blocks'. It takes no lock: a race can only misplace a line. */
void cache_model_run(ThreadCaches *caches, const Traced *accesses, size_t count);

#endif
