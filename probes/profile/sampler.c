/* The threads' table and the tick. */
#include "probes/profile/sampler.h"

#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "probes/profile/counting.h"
#include "probes/profile/timers.h"

enum { HEADER_PERIOD = 20000000, YOUNG_ROUTINES = 61 };

typedef struct {
    bool is_taken;
    Samples *samples;
    Timers timers;
    int event_set;
    long long event_totals[PROFILE_MOST_EVENTS];
    uint64_t booked; /* its CPU clock */
    long faults;
    Sighting last; /* its routine, until it was seen */
    bool was_seen;
} Thread;

static Thread threads[MOST_THREADS];
static _Thread_local Thread *self __attribute__((tls_model("initial-exec")));
static SamplerSetup setup;
static pthread_key_t end_key;
static uint64_t period, cpu_at_start;
static _Atomic uint64_t last_noted;

/* Where the last thread with that routine was at its first tick. It stands in for those that end before
 * theirs. */
static struct {
    _Atomic uint64_t routine, address;
} young[YOUNG_ROUTINES];

static uint64_t address_of(const ucontext_t *interrupted)
{
#if defined __x86_64__
    return (uint64_t)interrupted->uc_mcontext.gregs[REG_RIP];
#elif defined __aarch64__
    return interrupted->uc_mcontext.pc;
#elif defined __powerpc64__
    return interrupted->uc_mcontext.gp_regs[32];
#else
    return interrupted->uc_mcontext.__gregs[0];
#endif
}

static void book(Thread *thread, Sighting sighting, uint64_t nanoseconds, uint64_t faulting)
{
    SampleRecord *record = samples_record(thread->samples, sighting);
    long long totals[PROFILE_MOST_EVENTS];
    if (!record)
        return;
    sample_add(record, nanoseconds, system_nanoseconds(CLOCK_MONOTONIC));
    record->faulting += faulting;
    if (sighting.address == ADDRESS_KERNEL || thread->event_set < 0 ||
        !setup.events->read(thread->event_set, totals))
        return;
    for (size_t i = 0; i < setup.event_count; i++) {
        record->events[i] += totals[i] - thread->event_totals[i];
        thread->event_totals[i] = totals[i];
    }
}

static bool has_faulted(Thread *thread)
{
    struct rusage usage;
    long before = thread->faults;
    if (getrusage(RUSAGE_THREAD, &usage) == 0)
        thread->faults = usage.ru_minflt + usage.ru_majflt;
    return thread->faults != before;
}

static void note_process(void)
{
    records_header->cpu_nanoseconds = system_nanoseconds(CLOCK_PROCESS_CPUTIME_ID) - cpu_at_start;
}

/* The fine timer skips the kernel. That time belongs to the code at hand if it took page faults, or if the
 * coarse timer has caught it in a system call. */
static void book_tick(Thread *thread, Sighting sighting, uint64_t spent, bool is_coarse)
{
    bool has_gap = thread->timers.fine && spent > period * 3 / 2 && sighting.address != ADDRESS_PROBE;
    uint64_t gap = has_gap ? spent - period : 0, faulting = has_gap && has_faulted(thread) ? gap : 0;
    if (has_gap && !faulting && !is_coarse) {
        book(thread, (Sighting){ADDRESS_KERNEL, false}, gap, 0);
        spent = period;
    }
    book(thread, sighting, spent, faulting);
}

static void on_tick(int number, siginfo_t *info, void *interrupted)
{
    Thread *thread = self;
    if (!thread)
        return;
    int saved = errno;
    uint64_t clock = system_nanoseconds(CLOCK_THREAD_CPUTIME_ID);
    Sighting sighting = setup.is_counting
                            ? counting_tick(interrupted)
                            : (Sighting){lock_is_own() ? ADDRESS_PROBE : address_of(interrupted), false};
    book_tick(thread, sighting, clock - thread->booked, info->si_code == SI_TIMER);
    if (setup.is_counting) {
        uint64_t before = clock;
        clock = system_nanoseconds(CLOCK_THREAD_CPUTIME_ID);
        book(thread, (Sighting){ADDRESS_PROBE, true}, clock - before, 0);
    }
    if (!thread->was_seen && sighting.address != ADDRESS_PROBE) {
        young[thread->last.address % YOUNG_ROUTINES].address = sighting.address;
        young[thread->last.address % YOUNG_ROUTINES].routine = thread->last.address;
    }
    thread->booked = clock;
    thread->last = sighting;
    thread->was_seen = true;
    records_add_cpu((unsigned)sched_getcpu());
    uint64_t now = system_nanoseconds(CLOCK_MONOTONIC);
    if (now > last_noted + HEADER_PERIOD) {
        last_noted = now;
        note_process();
    }
    errno = saved;
}

static void book_the_rest(Thread *thread)
{
    if (!thread->was_seen && young[thread->last.address % YOUNG_ROUTINES].routine == thread->last.address)
        thread->last.address = young[thread->last.address % YOUNG_ROUTINES].address;
    book(thread, thread->last, system_nanoseconds(CLOCK_THREAD_CPUTIME_ID) - thread->booked, 0);
    records_add_cpu((unsigned)sched_getcpu());
}

static void end_thread(void *unused)
{
    Thread *thread = self;
    if (!thread || !records_are_own())
        return;
    self = NULL;
    if (setup.is_counting)
        counting_end_thread();
    timers_stop(thread->timers);
    book_the_rest(thread);
    if (thread->event_set >= 0)
        setup.events->stop(thread->event_set);
    Lock lock = lock_take();
    thread->is_taken = false;
    lock_release(lock);
}

static Thread *take_thread(void)
{
    Lock lock = lock_take();
    Thread *thread = threads;
    while (thread < threads + MOST_THREADS && thread->is_taken)
        thread++;
    if (thread < threads + MOST_THREADS && !thread->samples)
        thread->samples = samples_new((uint32_t)(thread - threads), setup.event_count);
    if (thread < threads + MOST_THREADS && thread->samples)
        *thread = (Thread){.is_taken = true, .samples = thread->samples};
    else
        thread = NULL;
    lock_release(lock);
    return thread;
}

void sampler_begin_thread(uint64_t routine)
{
    Thread *thread = take_thread();
    if (!thread) {
        records_problem("some threads are missing: there were over 4,096 at once, or memory ran out");
        return;
    }
    thread->event_set = setup.event_count ? setup.events->start() : -1;
    if (setup.event_count && thread->event_set < 0)
        records_problem("PAPI could not count in every thread, so events are missing");
    if (setup.is_counting)
        counting_begin_thread((uint32_t)(thread - threads));
    thread->last = (Sighting){routine, setup.is_counting};
    thread->timers = timers_start(period);
    if (thread->timers.coarse < 0 && !thread->timers.fine)
        records_problem("the system gave no timer to a thread, so its time is missing; see ulimit -i");
    pthread_setspecific(end_key, thread);
    uint64_t tick = 1ULL << (TICK_SIGNAL - 1);
    syscall(SYS_rt_sigprocmask, SIG_UNBLOCK, &tick, NULL, sizeof tick);
    has_faulted(thread);
    thread->booked = system_nanoseconds(CLOCK_THREAD_CPUTIME_ID);
    self = thread;
}

void sampler_start(SamplerSetup chosen)
{
    setup = chosen;
    period = timers_period() * (setup.is_counting ? 2 : 1);
    cpu_at_start = system_nanoseconds(CLOCK_PROCESS_CPUTIME_ID);
    tick_signal_take(on_tick);
    pthread_key_create(&end_key, end_thread);
}

void sampler_finish(void)
{
    note_process();
}

void sampler_abandon(void)
{
    self = NULL;
}

void sampler_after_fork(void)
{
    self = NULL;
    cpu_at_start = 0;
    for (Thread *thread = threads; thread < threads + MOST_THREADS && thread->samples; thread++) {
        thread->is_taken = false;
        samples_after_fork(thread->samples);
    }
    sampler_begin_thread(ADDRESS_PROBE);
}
