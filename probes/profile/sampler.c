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

/* Primes, so as not to beat with a program's own period. A function that takes half of 0.6 s in short turns is
 * then timed within 2%. While counting, ticks matter less. */
enum { TIMING_PERIOD = 251003, COUNTING_PERIOD = 997001, HEADER_PERIOD = 2000000 };

typedef struct {
    bool is_taken;
    Samples *samples;
    Timers timers;
    int event_set;
    long long event_totals[PROFILE_MOST_EVENTS];
    uint64_t booked; /* its CPU clock */
    long faults;
    Sighting last;
    bool was_seen;
} Thread;

static Thread threads[MOST_THREADS];
static _Thread_local Thread *self __attribute__((tls_model("initial-exec")));
static SamplerSetup setup;
static pthread_key_t end_key;
static uint64_t period, cpu_at_start;
/* Where a thread other than the first was at its first tick. It stands in for those that end before theirs. */
static _Atomic uint64_t young_address;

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

static void book(Thread *thread, Sighting sighting, uint64_t nanoseconds, bool with_events)
{
    SampleRecord *record = samples_record(thread->samples, sighting);
    long long totals[PROFILE_MOST_EVENTS];
    if (!record)
        return;
    record->samples++;
    record->nanoseconds += nanoseconds;
    if (!with_events || thread->event_set < 0 || !setup.events->read(thread->event_set, totals))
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

static void note_process(uint64_t now)
{
    records_header->last_seen = now;
    records_header->cpu_nanoseconds = system_nanoseconds(CLOCK_PROCESS_CPUTIME_ID) - cpu_at_start;
}

static void note_cpu(void)
{
    int cpu = sched_getcpu();
    uint64_t *word = &records_header->cpus[(unsigned)cpu / 64 % PROFILE_CPU_WORDS], bit = 1ULL << (unsigned)cpu % 64;
    if (!(*word & bit))
        __atomic_fetch_or(word, bit, __ATOMIC_RELAXED);
}

/* The fine timer skips the kernel. That time belongs to the code at hand only if it took page faults. */
static void on_tick(int number, siginfo_t *info, void *interrupted)
{
    Thread *thread = self;
    if (!thread)
        return;
    int saved = errno;
    uint64_t clock = system_nanoseconds(CLOCK_THREAD_CPUTIME_ID), spent = clock - thread->booked;
    Sighting sighting = setup.is_counting ? counting_tick(interrupted) : (Sighting){address_of(interrupted), false};
    if (thread->timers.fine && info->si_code != SI_TIMER && spent > period * 3 / 2 &&
        sighting.address != ADDRESS_PROBE && !has_faulted(thread)) {
        book(thread, (Sighting){ADDRESS_KERNEL, false}, spent - period, false);
        spent = period;
    }
    book(thread, sighting, spent, true);
    if (!thread->was_seen && thread != threads && sighting.address != ADDRESS_PROBE)
        young_address = sighting.address;
    thread->booked = clock;
    thread->last = sighting;
    thread->was_seen = true;
    note_cpu();
    uint64_t now = system_nanoseconds(CLOCK_MONOTONIC);
    if (now > records_header->last_seen + HEADER_PERIOD)
        note_process(now);
    errno = saved;
}

static void book_the_rest(Thread *thread)
{
    if (!thread->was_seen && young_address)
        thread->last.address = young_address;
    book(thread, thread->last, system_nanoseconds(CLOCK_THREAD_CPUTIME_ID) - thread->booked, true);
    note_cpu();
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
    struct sigaction action = {.sa_sigaction = on_tick, .sa_flags = SA_SIGINFO | SA_RESTART | SA_ONSTACK};
    setup = chosen;
    period = setup.is_counting ? COUNTING_PERIOD : TIMING_PERIOD;
    cpu_at_start = system_nanoseconds(CLOCK_PROCESS_CPUTIME_ID);
    sigfillset(&action.sa_mask);
    sigaction(TICK_SIGNAL, &action, NULL);
    pthread_key_create(&end_key, end_thread);
}

void sampler_finish(void)
{
    note_process(system_nanoseconds(CLOCK_MONOTONIC));
}

void sampler_abandon(void)
{
    self = NULL;
}

void sampler_after_fork(void)
{
    self = NULL;
    young_address = 0;
    cpu_at_start = 0;
    for (Thread *thread = threads; thread < threads + MOST_THREADS && thread->samples; thread++) {
        thread->is_taken = false;
        samples_after_fork(thread->samples);
    }
    sampler_begin_thread(ADDRESS_PROBE);
}
