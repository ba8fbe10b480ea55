/* Wraps the device's operations for the parts of the suite. */
#include "gpu/session.h"

#include <math.h>

#include "drivers/harness/memory_limit.h"

/* A long iteration gets one sample per visit, and a verdict needs three. */
enum { SAMPLES_PER_VISIT = 3, LEAST_VISITS = 3 };
enum { FILL_THREADS = 256, FILL_BLOCKS_PER_MULTIPROCESSOR = 8 };
/* Samples are sized so that every case can run this many, calibration and warm-up included. */
#define RUNS_PER_CASE 16
/* Below this, the few microseconds that a launch takes to start and drain would show. */
#define SHORTEST_SAMPLE 0.0003

double session_now(const Session *session)
{
    return session->operations->wall_seconds(session->device);
}

double session_seconds_left(const Session *session)
{
    return fmax(0, session->deadline - session_now(session));
}

bool session_device_room(Session *session, uint64_t *bytes)
{
    bool ok = session->operations->free_bytes(session->device, bytes, session->failure);
    *bytes /= 2;
    return ok;
}

uint64_t session_host_room(void)
{
    return memory_allowed("") / 2;
}

bool session_buffer_room(Session *session, uint64_t *bytes)
{
    bool ok = session_device_room(session, bytes);
    *bytes = *bytes < session->info.most_buffer_bytes ? *bytes : session->info.most_buffer_bytes;
    return ok;
}

uint32_t session_round_bytes(const Session *session)
{
    return session->info.vector_bytes * GPU_VECTORS_PER_ROUND;
}

uint32_t session_block_threads(const Session *session, uint64_t wanted)
{
    return wanted < session->info.most_threads ? (uint32_t)wanted : session->info.most_threads;
}

bool session_allocate(Session *session, MemoryKind kind, uint64_t bytes, DeviceBuffer *buffer)
{
    *buffer = (DeviceBuffer){.kind = kind, .bytes = bytes};
    return session->operations->allocate(session->device, buffer, session->failure);
}

void session_release(Session *session, DeviceBuffer *buffer)
{
    session->operations->release(session->device, buffer);
}

bool session_launch(Session *session, const KernelLaunch *launch, uint64_t times)
{
    return session->operations->launch(session->device, launch, times, session->failure);
}

bool session_copy(Session *session, Copy copy)
{
    return session->operations->copy(session->device, &copy, session->failure);
}

bool session_wait(Session *session)
{
    return session->operations->wait(session->device, session->failure);
}

bool session_fill(Session *session, Place place, uint64_t bytes, uint32_t mask, uint32_t bits)
{
    KernelLaunch fill = {.kernel = GPU_FILL,
                         .blocks = (uint32_t)session->info.multiprocessors * FILL_BLOCKS_PER_MULTIPROCESSOR,
                         .layers = 1,
                         .threads = session_block_threads(session, FILL_THREADS),
                         .to = place,
                         .arguments = {.count = bytes / 4, .mask = mask, .bits = bits}};
    return session_launch(session, &fill, 1) && session_wait(session);
}

bool session_fetch(Session *session, void *to, Place from, uint64_t bytes)
{
    DeviceBuffer target = {.kind = MEMORY_PAGEABLE, .bytes = bytes, .host = to};
    return session_copy(session, (Copy){start_of(&target), from, bytes, COPY_TO_HOST, false}) &&
           session_wait(session);
}

double session_time_on_device(Session *session, bool (*enqueue)(void *context, uint64_t iterations),
                              void *context, uint64_t iterations)
{
    double seconds = 0;
    bool ok = session->operations->start_timer(session->device, session->failure) &&
              enqueue(context, iterations) &&
              session->operations->stop_timer(session->device, &seconds, session->failure);
    return ok ? seconds : -1;
}

double session_time_on_host(Session *session, bool (*step)(void *context), void *context, uint64_t iterations)
{
    double started = session_now(session);
    for (; iterations > 0; iterations--)
        if (!step(context))
            return -1;
    return session_now(session) - started;
}

bool session_sample(Session *session, Case *cases, size_t count, double longest_sample)
{
    double seconds = session_seconds_left(session);
    Schedule schedule = {.seconds = seconds,
                         .sample_seconds = fmin(
                             longest_sample, fmax(SHORTEST_SAMPLE, seconds / RUNS_PER_CASE / (double)count)),
                         .samples_per_visit = SAMPLES_PER_VISIT,
                         .least_visits = LEAST_VISITS};
    return sampler_run(cases, count, &schedule, session->team, session->writer, session->failure);
}

CaseLabel session_label(const Session *session, const char *test, const char *kernel)
{
    return (CaseLabel){
        .test = test, .kernel = kernel, .device = session->name, .threads = session->info.multiprocessors};
}

bool session_wrong(Session *session, const char *what)
{
    return fail(session->failure, STATUS_FAILED, "%s gave wrong data", what);
}
