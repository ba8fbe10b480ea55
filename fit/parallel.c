/* Threads that each take the next position until none is left. */
#include "fit/parallel.h"

#include <stdatomic.h>

/* The front end often runs on a login node, which others need too. */
enum { MOST_THREADS = 8 };

typedef struct {
    atomic_uint next;
    guint count;
    void (*work)(guint position, void *context);
    void *context;
} Loop;

static void *take_turns(void *data)
{
    Loop *loop = data;
    for (guint position = 0; (position = atomic_fetch_add(&loop->next, 1)) < loop->count;)
        loop->work(position, loop->context);
    return NULL;
}

void parallel_for(guint count, void (*work)(guint position, void *context), void *context)
{
    Loop loop = {.count = count, .work = work, .context = context};
    GThread *threads[MOST_THREADS] = {NULL};
    guint wanted = MIN(g_get_num_processors(), count);
    /* Where a limit on processes refuses a thread, the others do its share. */
    for (guint i = 1; i < wanted && i < MOST_THREADS; i++)
        threads[i] = g_thread_try_new("rafter", take_turns, &loop, NULL);
    take_turns(&loop);
    for (guint i = 1; i < MOST_THREADS; i++)
        if (threads[i])
            g_thread_join(threads[i]);
}
