/* Starts, pins and times a gang's threads. */
#include "drivers/libraries/gang.h"

#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "common/clock.h"

typedef struct {
    cpu_set_t parts[GANG_MOST_CPUS / CPU_SETSIZE];
} Mask;

typedef struct {
    const Gang *gang;
    void (*task)(const void *context, int member, int members);
    const void *context;
    atomic_int awaited;
    atomic_bool has_failed;
} Task;

typedef struct {
    Task *task;
    int member;
    bool exists;
    pthread_t thread;
    double start, end;
} Member;

void gang_of_affinity(Gang *gang)
{
    Mask mask = {0};
    sched_getaffinity(0, sizeof mask, mask.parts);
    gang->count = 0;
    for (unsigned cpu = 0; cpu < GANG_MOST_CPUS; cpu++)
        if (CPU_ISSET_S(cpu, sizeof mask, mask.parts))
            gang->cpus[gang->count++] = cpu;
}

bool gang_confine(const Gang *gang, int first, int count, pid_t thread)
{
    Mask mask = {0};
    for (int i = first; i < first + count; i++)
        CPU_SET_S(gang->cpus[i], sizeof mask, mask.parts);
    return sched_setaffinity(thread, sizeof mask, mask.parts) == 0;
}

static void *take_part(void *context)
{
    Member *member = context;
    Task *task = member->task;
    if (!gang_confine(task->gang, member->member, 1, 0))
        task->has_failed = true;
    /* A thread that is yet to move to its own CPU may be waiting for this one. */
    for (task->awaited--; task->awaited > 0;)
        sched_yield();
    member->start = clock_seconds();
    task->task(task->context, member->member, task->gang->count);
    member->end = clock_seconds();
    return NULL;
}

double gang_run(const Gang *gang, void (*task)(const void *context, int member, int members),
                const void *context)
{
    Task shared = {gang, task, context, gang->count, false};
    Member *members = calloc((size_t)gang->count, sizeof *members);
    if (!members)
        abort();
    for (int i = 0; i < gang->count; i++) {
        members[i] = (Member){.task = &shared, .member = i};
        members[i].exists = pthread_create(&members[i].thread, NULL, take_part, &members[i]) == 0;
        if (!members[i].exists) {
            shared.has_failed = true;
            shared.awaited--;
        }
    }
    double first = INFINITY, last = -INFINITY;
    for (int i = 0; i < gang->count; i++) {
        if (members[i].exists)
            pthread_join(members[i].thread, NULL);
        first = fmin(first, members[i].start);
        last = fmax(last, members[i].end);
    }
    free(members);
    return shared.has_failed ? -1 : last - first;
}
