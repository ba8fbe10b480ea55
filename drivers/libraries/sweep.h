/* Samples DGEMM and SGEMM against size, interleaved with the FMA loop that they are held against. */
#ifndef RAFTER_DRIVERS_LIBRARIES_SWEEP_H
#define RAFTER_DRIVERS_LIBRARIES_SWEEP_H

#include "common/writer.h"
#include "drivers/harness/team.h"
#include "drivers/libraries/caller.h"
#include "drivers/libraries/settings.h"

enum { MOST_CALLERS = 2, SMALLEST_ORDER = 4 };

typedef struct {
    const LibrariesSettings *settings;
    const Team *team;
    Caller callers[MOST_CALLERS]; /* on all threads, and if those are several, on one */
    int caller_count;
    int largest_order; /* that the settings and the memory allow */
    double started;
} Sweep;

/* The memory of all matrices up to an order, and the largest order whose matrices fit in `bytes`. */
double sweep_bytes(int largest_order);
int sweep_largest_order(int most, double bytes);

bool sweep_run(Sweep *sweep, Writer *writer, Failure *failure);

#endif
