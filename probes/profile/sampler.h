/* Follows each thread from its start to its end, and books its CPU time and events at every tick. */
#ifndef RAFTER_PROBES_PROFILE_SAMPLER_H
#define RAFTER_PROBES_PROFILE_SAMPLER_H

#include "probes/profile/events.h"

enum { MOST_THREADS = 4096 };

typedef struct {
    bool is_counting;
    const EventOperations *events; /* or NULL */
    size_t event_count;
} SamplerSetup;

void sampler_start(SamplerSetup chosen);

/* For the calling thread. `routine` is the address at which it starts. */
void sampler_begin_thread(uint64_t routine);

/* At a normal exit. Other threads, and later destructors, may still add to the records. */
void sampler_finish(void);

/* In a forked child, once it has its own records. */
void sampler_after_fork(void);

/* The same where it has none. */
void sampler_abandon(void);

#endif
