/* Adds up a thread's CPU time by address, so that memory follows the size of the code and not the run's
 * length.
 */
#ifndef RAFTER_PROBES_PROFILE_SAMPLES_H
#define RAFTER_PROBES_PROFILE_SAMPLES_H

#include "probes/profile/modules.h"

typedef struct Samples Samples;

/* Where a thread was. The two addresses below stand for time outside the program's code. */
typedef struct {
    uint64_t address;
    bool was_counted;
} Sighting;
enum { ADDRESS_KERNEL = 1, ADDRESS_PROBE = 2 };

/* NULL without memory. */
Samples *samples_new(uint32_t thread, size_t events);

/* The record to add to, or NULL. It may take the lock. */
SampleRecord *samples_record(Samples *samples, Sighting sighting);

/* One sample, which ends `now`. */
static inline void sample_add(SampleRecord *record, uint64_t nanoseconds, uint64_t now)
{
    record->first = record->samples++ ? record->first : now - nanoseconds;
    record->last = now;
    record->nanoseconds += nanoseconds;
}

void samples_after_fork(Samples *samples);

#endif
