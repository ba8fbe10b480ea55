/* A thread starts in far less time than a sample takes, so none is kept, and none spins between samples. */
#include "drivers/files/writers.h"

#include <pthread.h>
#include <string.h>

#include "common/clock.h"
#include "drivers/files/settings.h"

typedef struct {
    pthread_t thread;
    void (*work)(void *context, int writer);
    void *context;
    int writer;
} Task;

static void *perform(void *data)
{
    const Task *task = data;
    task->work(task->context, task->writer);
    return NULL;
}

double writers_run(int count, void (*work)(void *context, int writer), void *context, Failure *failure)
{
    Task tasks[MOST_WRITERS];
    int started = 1, error = 0;
    double began = clock_seconds();
    for (; started < count; started++) {
        tasks[started] = (Task){.work = work, .context = context, .writer = started};
        error = pthread_create(&tasks[started].thread, NULL, perform, &tasks[started]);
        if (error)
            break;
    }
    if (count > 0)
        work(context, 0);
    for (int i = 1; i < started; i++)
        pthread_join(tasks[i].thread, NULL);
    if (!error)
        return clock_seconds() - began;
    fail(failure, STATUS_FAILED, "cannot start %d writers: %s", count, strerror(error));
    return -1;
}
