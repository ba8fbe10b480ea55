/* The timer counts the thread's CPU time, so it does not wake a program that sleeps. */
#include "probes/mpi/sampler.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "common/copies.h"
#include "common/stack_report.h"
#include "common/trace_watch.h"
#include "probes/mpi/job.h"
#include "probes/mpi/stacks.h"
#include "probes/mpi/stream.h"

enum { PERIOD_NANOSECONDS = 1000000, RING_SAMPLES = 4096, MOST_MODULES = 1024 };

static struct {
    const Thread *thread;
    timer_t timer;
    struct {
        uint64_t time;
        uintptr_t address;
    } ring[RING_SAMPLES];
    _Atomic unsigned taken, drained;
    Lock draining;
    char *modules[MOST_MODULES]; /* by number, as the loader names them */
} sampler;

static void on_timer(int number, siginfo_t *info, void *context)
{
    unsigned position = sampler.taken;
    if (call_of(sampler.thread) || position - sampler.drained == RING_SAMPLES)
        return;
    sampler.ring[position % RING_SAMPLES].time = ticks_now();
    sampler.ring[position % RING_SAMPLES].address = stack_interrupted_at(context);
    sampler.taken = position + 1;
}

double sampler_start(const Thread *thread)
{
    int number = environment_number(TRACE_SAMPLES_VARIABLE) == 0 ? 0 : take_free_signal(on_timer);
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = number};
    event._sigev_un._tid = thread->id;
    if (!number || timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &sampler.timer) != 0)
        return 0;
    sampler.thread = thread;
    timer_settime(sampler.timer, 0, &(struct itimerspec){{0, PERIOD_NANOSECONDS}, {0, PERIOD_NANOSECONDS}},
                  NULL);
    return PERIOD_NANOSECONDS * 1e-9;
}

void sampler_stop(void)
{
    if (sampler.thread)
        timer_delete(sampler.timer);
    sampler_drain();
}

static uint16_t module_number(const char *module)
{
    uint16_t number = 1;
    while (number < MOST_MODULES && sampler.modules[number] && strcmp(sampler.modules[number], module) != 0)
        number++;
    if (number == MOST_MODULES || !strchr(module, '/'))
        return 0;
    if (sampler.modules[number])
        return number;
    char path[PATH_MAX];
    if (!(sampler.modules[number] = strdup(module)))
        return 0;
    stream_add_text(TRACE_TEXT_MODULE, number, *module != '/' && realpath(module, path) ? path : module);
    return number;
}

void sampler_drain(void)
{
    lock_take(&sampler.draining);
    for (unsigned position = sampler.drained; position != sampler.taken; sampler.drained = ++position) {
        CodePlace place = stack_locate(sampler.ring[position % RING_SAMPLES].address);
        lock_take(&recorder_lock);
        if (job.phase == PHASE_RECORDING) {
            TraceRecord record = {.sample = {.type = TRACE_SAMPLE,
                                             .module = module_number(place.module),
                                             .time = sampler.ring[position % RING_SAMPLES].time,
                                             .address = place.address}};
            stream_add(&record, 1);
            stream_publish();
        }
        lock_release(&recorder_lock);
    }
    lock_release(&sampler.draining);
}
