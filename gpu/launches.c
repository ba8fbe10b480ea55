/* What an empty kernel costs: from launch to completion, and as one of a queue. */
#include "gpu/parts.h"

enum { QUEUE_LENGTH = 200 };

typedef struct {
    Session *session;
    uint64_t launches;
} Queue;

static bool launch_and_wait(void *context)
{
    const Queue *queue = context;
    KernelLaunch empty = {.kernel = GPU_EMPTY, .blocks = 1, .layers = 1, .threads = 1};
    return session_launch(queue->session, &empty, queue->launches) && session_wait(queue->session);
}

static double run(void *context, uint64_t iterations, Failure *failure)
{
    return session_time_on_host(((Queue *)context)->session, launch_and_wait, context, iterations);
}

bool measure_launches(Session *session)
{
    Queue single = {session, 1}, many = {session, QUEUE_LENGTH};
    Case cases[] = {
        {.label = session_label(session, GPU_TEST_LAUNCH, "empty"), .run = run, .context = &single},
        {.label = session_label(session, GPU_TEST_LAUNCH, "empty"), .run = run, .context = &many}};
    cases[0].label.variant = "latency";
    cases[1].label.variant = "interval";
    cases[1].label.operations = QUEUE_LENGTH;
    /* The first launch loads the kernel. */
    return launch_and_wait(&single) && session_sample(session, cases, 2, 0.001);
}
