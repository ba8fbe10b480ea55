/* One thread's record of one region, and where a worker process keeps it. */
#ifndef RAFTER_REGION_RECORD_H
#define RAFTER_REGION_RECORD_H

#include <stdatomic.h>

#include "probes/region/tally.h"

/* One thread writes the atomic members. The exiting thread, or a worker's main process, may read them
 * meanwhile. */
typedef struct Region {
    struct Region *next_in_bucket, *older;
    int64_t began;
    double open_work[WORK_KINDS]; /* of a recursion that has not returned */
    _Atomic double work[WORK_KINDS];
    _Atomic int64_t nanoseconds, first_began, last_ended;
    _Atomic uint64_t calls, unmatched, cancelled;
    _Atomic int depth, team;
    _Atomic pid_t process; /* 0 until the name is in place */
    atomic_bool lacks_mix;
    size_t length;
    char name[];
} Region;

#pragma GCC visibility push(hidden)

/* Zeroed memory that is a file in `folder`. Pools end their workers with _exit or a signal, so a worker has
 * no moment at which to write. Returns NULL after a warning. */
Region *rafter_region_map(const char *folder, size_t bytes);

/* Copies of the folder's records, linked by `older`. Returns false after a warning if one could not be read.
 */
bool rafter_region_load(const char *folder, Region **newest);

void rafter_region_remove(const char *folder);

#pragma GCC visibility pop

#endif
