/* The memory study's cycle: launches that update a working set, then a pass over it on the host. */
#ifndef RAFTER_GPU_CYCLE_H
#define RAFTER_GPU_CYCLE_H

#include "gpu/session.h"

typedef struct {
    const char *name;
    MemoryKind kind; /* of the memory that the host works on */
    bool prefetches;
} Mode;

typedef struct {
    Session *session;
    const Mode *mode;
    DeviceBuffer data, mirror; /* the mirror is the device's copy, in the modes that have one */
    uint32_t reuses;           /* launches per cycle; the caller sets it */
    uint32_t launches, passes; /* so far; each has added 1 to the words that it touches */
} Cycle;

/* `bytes` is a power of two, 4 KiB or more. Close the cycle even if this fails. */
bool cycle_open(Cycle *cycle, Session *session, const Mode *mode, uint64_t bytes);
void cycle_close(Cycle *cycle);

/* The sampler's seam. The host pass checks each word that it changes. */
double cycle_run(void *context, uint64_t iterations, Failure *failure);

/* Checks every word. */
bool cycle_verify(const Cycle *cycle);

#endif
