/* One open device, and what the parts of the suite do with it alike. */
#ifndef RAFTER_GPU_SESSION_H
#define RAFTER_GPU_SESSION_H

#include "drivers/harness/sampler.h"
#include "gpu/device.h"
#include "gpu/settings.h"

typedef struct {
    const DeviceOperations *operations;
    Device *device;
    DeviceInfo info;
    const char *name; /* "gpu0" */
    const GpuSettings *settings;
    const Team *team;
    Writer *writer;
    Failure *failure; /* every function that returns false has filled it */
    double deadline;  /* of the current part, on the device's wall clock */
} Session;

/* Under pattern_word these give doubles from 1 to 2. */
enum { FINITE_MASK = 0x000fffff, FINITE_BITS = 0x3ff00000 };

double session_now(const Session *session);
double session_seconds_left(const Session *session);

/* The most that a part may hold: half of the device's free memory, and half of what the host allows. */
bool session_device_room(Session *session, uint64_t *bytes);
uint64_t session_host_room(void);

/* The same for one buffer, which the device may limit further. */
bool session_buffer_room(Session *session, uint64_t *bytes);

/* What a thread loads in one round, and the largest block of up to `wanted` threads. */
uint32_t session_round_bytes(const Session *session);
uint32_t session_block_threads(const Session *session, uint64_t wanted);

bool session_allocate(Session *session, MemoryKind kind, uint64_t bytes, DeviceBuffer *buffer);
void session_release(Session *session, DeviceBuffer *buffer);

static inline Place start_of(const DeviceBuffer *buffer)
{
    return (Place){buffer, 0};
}

/* Launching and copying only enqueue. Filling and fetching wait. */
bool session_launch(Session *session, const KernelLaunch *launch, uint64_t times);
bool session_copy(Session *session, Copy copy);
bool session_wait(Session *session);
bool session_fill(Session *session, Place place, uint64_t bytes, uint32_t mask, uint32_t bits);
bool session_fetch(Session *session, void *to, Place from, uint64_t bytes);

/* For a seam: the seconds that `enqueue` keeps the device busy, or those that `step` takes on the wall
 * clock when it is called `iterations` times. Negative on failure. */
double session_time_on_device(Session *session, bool (*enqueue)(void *context, uint64_t iterations),
                              void *context, uint64_t iterations);
double session_time_on_host(Session *session, bool (*step)(void *context), void *context,
                            uint64_t iterations);

/* Samples the cases until the deadline. Samples are shorter than `longest_sample` if time is short. */
bool session_sample(Session *session, Case *cases, size_t count, double longest_sample);

/* A label of this device. Its threads are the multiprocessors, so that per-cycle rates are each one's. */
CaseLabel session_label(const Session *session, const char *test, const char *kernel);

/* Fails because `what` gave wrong data. */
bool session_wrong(Session *session, const char *what);

#endif
