/* Runs and verifies the memory study's cycle in each mode. */
#include "gpu/cycle.h"

#include "common/size.h"

enum { MOST_THREADS = 256 };

static uint32_t initial_word(uint64_t index)
{
    return pattern_word(index, UINT32_MAX, 0);
}

static uint64_t stride_in_words(const Cycle *cycle)
{
    return cycle->session->settings->host_stride / sizeof(uint32_t);
}

static bool has_mirror(const Cycle *cycle)
{
    return cycle->mode->kind == MEMORY_PINNED || cycle->mode->kind == MEMORY_PAGEABLE;
}

static bool is_wrong(const Cycle *cycle)
{
    char what[128];
    snprintf(what, sizeof what, "the mode %s at %s", cycle->mode->name,
             size_text((double)cycle->data.bytes).text);
    return session_wrong(cycle->session, what);
}

bool cycle_open(Cycle *cycle, Session *session, const Mode *mode, uint64_t bytes)
{
    *cycle = (Cycle){.session = session, .mode = mode};
    /* Asked anew each time: more managed memory than the device has free can hang it. */
    uint64_t room = 0;
    if (!session_device_room(session, &room))
        return false;
    if (mode->kind != MEMORY_MAPPED && bytes > room)
        return fail(session->failure, STATUS_UNAVAILABLE, "that is over half of the device's free memory");
    if (bytes > session->info.most_buffer_bytes)
        return fail(session->failure, STATUS_UNAVAILABLE,
                    "that is more than one of the device's buffers can hold");
    if (bytes > session_host_room())
        return fail(session->failure, STATUS_UNAVAILABLE, "that is over half of the host's free memory");
    if (!session_allocate(session, mode->kind, bytes, &cycle->data))
        return false;
    for (uint64_t i = 0; i < bytes / sizeof(uint32_t); i++)
        ((uint32_t *)cycle->data.host)[i] = initial_word(i);
    return !has_mirror(cycle) || session_allocate(session, MEMORY_DEVICE, bytes, &cycle->mirror);
}

void cycle_close(Cycle *cycle)
{
    session_release(cycle->session, &cycle->data);
    session_release(cycle->session, &cycle->mirror);
}

static bool hand_over(Cycle *cycle, Direction direction)
{
    Session *session = cycle->session;
    return !session->operations->hand_over ||
           session->operations->hand_over(session->device, &cycle->data, direction, session->failure);
}

static bool prefetch(Cycle *cycle, Direction direction)
{
    Session *session = cycle->session;
    return !cycle->mode->prefetches ||
           session->operations->prefetch(session->device, &cycle->data, direction, session->failure);
}

static bool move(Cycle *cycle, Direction direction)
{
    bool inwards = direction == COPY_TO_DEVICE;
    if (!has_mirror(cycle))
        return inwards ? hand_over(cycle, direction) && prefetch(cycle, direction)
                       : prefetch(cycle, direction) && hand_over(cycle, direction);
    Place host = start_of(&cycle->data), device = start_of(&cycle->mirror);
    return session_copy(cycle->session, (Copy){inwards ? device : host, inwards ? host : device,
                                               cycle->data.bytes, direction, false});
}

static bool update_on_device(Cycle *cycle)
{
    Place place = start_of(has_mirror(cycle) ? &cycle->mirror : &cycle->data);
    uint64_t threads = cycle->data.bytes / session_round_bytes(cycle->session);
    KernelLaunch update = {
        .kernel = GPU_UPDATE,
        .layers = 1,
        .threads = session_block_threads(cycle->session, threads < MOST_THREADS ? threads : MOST_THREADS),
        .arguments = {.rounds = 1, .bits = 1},
        .to = place,
        .from = place};
    update.blocks = (uint32_t)(threads / update.threads);
    cycle->launches += cycle->reuses;
    return session_launch(cycle->session, &update, cycle->reuses);
}

static bool update_on_host(Cycle *cycle)
{
    uint32_t *words = cycle->data.host, added = cycle->launches + cycle->passes++, difference = 0;
    uint64_t count = cycle->data.bytes / sizeof *words, stride = stride_in_words(cycle);
    for (uint64_t i = 0; i < count; i += stride)
        difference |= words[i]++ ^ (initial_word(i) + added);
    return difference == 0 || is_wrong(cycle);
}

static bool run_once(void *context)
{
    Cycle *cycle = context;
    return move(cycle, COPY_TO_DEVICE) && update_on_device(cycle) && move(cycle, COPY_TO_HOST) &&
           session_wait(cycle->session) && update_on_host(cycle);
}

double cycle_run(void *context, uint64_t iterations, Failure *failure)
{
    return session_time_on_host(((Cycle *)context)->session, run_once, context, iterations);
}

bool cycle_verify(const Cycle *cycle)
{
    const uint32_t *words = cycle->data.host;
    uint64_t count = cycle->data.bytes / sizeof *words, stride = stride_in_words(cycle);
    for (uint64_t i = 0, touched = 0; i < count; i++) {
        uint32_t expected = initial_word(i) + cycle->launches;
        if (i == touched) {
            expected += cycle->passes;
            touched += stride;
        }
        if (words[i] != expected)
            return is_wrong(cycle);
    }
    return true;
}
