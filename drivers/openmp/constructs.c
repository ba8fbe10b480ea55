/* The constructs, after the method of the EPCC microbenchmarks. */
#include "drivers/openmp/constructs.h"

#include <math.h>
#include <omp.h>

#include "common/clock.h"
#include "drivers/openmp/settings.h"

/* About 50 ns: short, so that an error in the reference is small beside the cheapest construct. */
enum { DELAY_ADDS = 48 };
/* Runtimes stop deferring tasks when their queues grow long, so no more than this many per thread are open.
 */
enum { TASKS_PER_THREAD = 16 };

/* What threads contend for has lines of its own. */
static struct {
    _Alignas(256) double sum;
    _Alignas(256) omp_lock_t lock;
} contended;

/* Each delay continues its thread's last one, or the processor would overlap those of the reference. */
__attribute__((noinline)) static void delay(void)
{
    static _Thread_local volatile double chain;
    double value = chain;
    for (int i = 0; i < DELAY_ADDS; i++)
        value += 1.0;
    chain = value;
}

static void repeat_delay(const Repetition *repetition)
{
    for (uint64_t i = repetition->iterations; i > 0; i--)
        delay();
}

static void repeat_parallel(const Repetition *repetition)
{
    for (uint64_t i = repetition->iterations; i > 0; i--) {
#pragma omp parallel num_threads(repetition->threads)
        delay();
    }
}

static void repeat_parallel_for(const Repetition *repetition)
{
    int threads = repetition->threads;
    for (uint64_t i = repetition->iterations; i > 0; i--) {
#pragma omp parallel for schedule(static) num_threads(threads)
        for (int j = 0; j < threads; j++)
            delay();
    }
}

static void repeat_reduction(const Repetition *repetition)
{
    double sum = 0;
    for (uint64_t i = repetition->iterations; i > 0; i--) {
#pragma omp parallel reduction(+ : sum) num_threads(repetition->threads)
        {
            delay();
            sum += 1;
        }
    }
    contended.sum = sum;
}

static void repeat_for(const Repetition *repetition)
{
    int threads = repetition->threads;
    for (uint64_t i = repetition->iterations; i > 0; i--) {
#pragma omp for schedule(static)
        for (int j = 0; j < threads; j++)
            delay();
    }
}

static void repeat_barrier(const Repetition *repetition)
{
    for (uint64_t i = repetition->iterations; i > 0; i--) {
        delay();
#pragma omp barrier
    }
}

static void repeat_single(const Repetition *repetition)
{
    for (uint64_t i = repetition->iterations; i > 0; i--) {
#pragma omp single
        delay();
    }
}

/* Without the delay outside, a thread would take the lock straight back, and it would seldom change hands. */
static void repeat_critical(const Repetition *repetition)
{
    for (uint64_t i = repetition->iterations; i > 0; i--) {
        delay();
#pragma omp critical
        delay();
    }
}

static void repeat_lock(const Repetition *repetition)
{
    for (uint64_t i = repetition->iterations; i > 0; i--) {
        delay();
        omp_set_lock(&contended.lock);
        delay();
        omp_unset_lock(&contended.lock);
    }
}

static void repeat_atomic(const Repetition *repetition)
{
    for (uint64_t i = repetition->iterations; i > 0; i--) {
#pragma omp atomic
        contended.sum += 1;
    }
}

#define PRAGMA(text) _Pragma(#text)
#define REPEAT_SCHEDULE(name, ...)                                                                           \
    static void name(const Repetition *repetition)                                                           \
    {                                                                                                        \
        const Repetition own = *repetition;                                                                  \
        for (uint64_t i = own.iterations; i > 0; i--) {                                                      \
            PRAGMA(omp for schedule(__VA_ARGS__))                                                            \
            for (int j = 0; j < own.threads * SCHEDULED_PER_THREAD; j++)                                     \
                delay();                                                                                     \
        }                                                                                                    \
    }
REPEAT_SCHEDULE(repeat_static, static, own.chunk)
REPEAT_SCHEDULE(repeat_dynamic, dynamic, own.chunk)
REPEAT_SCHEDULE(repeat_guided, guided, own.chunk)
REPEAT_SCHEDULE(repeat_users_schedule, runtime)

static void repeat_tasks(const Repetition *repetition)
{
#pragma omp single
    for (uint64_t i = repetition->iterations; i > 0; i--) {
        for (int j = repetition->threads * TASKS_PER_THREAD; j > 0; j--) {
#pragma omp task
            delay();
        }
#pragma omp taskwait
    }
}

/* Makes `tasks` tasks in all, as a binary tree. */
/* NOLINTNEXTLINE(misc-no-recursion): the depth is the logarithm of their number. */
static void branch(int tasks)
{
    for (int child = 0; child < 2; child++) {
        int share = (tasks + child) / 2;
        if (share == 0)
            continue;
#pragma omp task firstprivate(share)
        {
            delay();
            if (share > 1)
                branch(share - 1);
        }
    }
#pragma omp taskwait
}

static void repeat_tree(const Repetition *repetition)
{
#pragma omp single
    for (uint64_t i = repetition->iterations; i > 0; i--)
        branch(repetition->threads * TASKS_PER_THREAD);
}

/* The inner teams together have no more threads than the other constructs. */
static void repeat_nested(const Repetition *repetition)
{
    int outer = repetition->threads >= 4 ? 2 : 1;
    Repetition inner = {.threads = repetition->threads / outer, .iterations = repetition->iterations};
#pragma omp parallel num_threads(outer)
    repeat_parallel(&inner);
}

static Content side_by_side(int threads)
{
    return (Content){1, 1};
}

/* A thread's delay outside the lock passes during another's turn, if there is another. */
static Content in_turns(int threads)
{
    return (Content){threads, threads > 1 ? threads : 2};
}

static Content in_turns_without_delay(int threads)
{
    return (Content){threads, 0};
}

static Content one_loop(int threads)
{
    return (Content){1, SCHEDULED_PER_THREAD};
}

static Content tasks_of_a_thread(int threads)
{
    return (Content){TASKS_PER_THREAD, TASKS_PER_THREAD};
}

const Construct constructs[] = {
    {"delay", CONSTRUCT_REFERENCE, repeat_delay, NULL, side_by_side},
    {"parallel", CONSTRUCT_PLAIN, NULL, repeat_parallel, side_by_side},
    {"for", CONSTRUCT_PLAIN, repeat_for, NULL, side_by_side},
    {"parallel_for", CONSTRUCT_PLAIN, NULL, repeat_parallel_for, side_by_side},
    {"barrier", CONSTRUCT_PLAIN, repeat_barrier, NULL, side_by_side},
    {"single", CONSTRUCT_PLAIN, repeat_single, NULL, side_by_side},
    {"reduction", CONSTRUCT_PLAIN, NULL, repeat_reduction, side_by_side},
    {"critical", CONSTRUCT_PLAIN, repeat_critical, NULL, in_turns},
    {"lock", CONSTRUCT_PLAIN, repeat_lock, NULL, in_turns},
    {"atomic", CONSTRUCT_PLAIN, repeat_atomic, NULL, in_turns_without_delay},
    {"task", CONSTRUCT_PLAIN, repeat_tasks, NULL, tasks_of_a_thread},
    {"recursive_task", CONSTRUCT_PLAIN, repeat_tree, NULL, tasks_of_a_thread},
    {"static", CONSTRUCT_CHUNKED, repeat_static, NULL, one_loop},
    {"dynamic", CONSTRUCT_CHUNKED, repeat_dynamic, NULL, one_loop},
    {"guided", CONSTRUCT_CHUNKED, repeat_guided, NULL, one_loop},
    {"runtime_schedule", CONSTRUCT_USERS_SCHEDULE, repeat_users_schedule, NULL, one_loop},
    {"nested", CONSTRUCT_NESTED, NULL, repeat_nested, side_by_side},
    {.name = NULL},
};

double construct_time(const Construct *construct, const Repetition *repetition)
{
    if (construct->around) {
        double start = clock_seconds();
        construct->around(repetition);
        return clock_seconds() - start;
    }
    double first = INFINITY, last = -INFINITY;
    omp_init_lock(&contended.lock);
#pragma omp parallel num_threads(repetition->threads) reduction(min : first) reduction(max : last)
    {
        /* Threads that slept in the first barrier are awake in the second. */
#pragma omp barrier
#pragma omp barrier
        first = clock_seconds();
        construct->within(repetition);
        last = clock_seconds();
    }
    omp_destroy_lock(&contended.lock);
    return last - first;
}
