/* The threads stay in one OpenMP region and hand work over themselves. How they wait is then the same under
 * every runtime and OMP_WAIT_POLICY: the crew spins, and the rest sleep so as not to disturb it. */
#include "drivers/cpu/pool.h"

#include <math.h>
#include <omp.h>
#include <sched.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "common/clock.h"
#include "kernels/cycles.h"

/* The clock probe takes the best of a few spins of about 4 us: an interrupt spoils only one. */
enum { CLOCK_SPINS = 2, CLOCK_ROUNDS = 12 };
/* Yielding now and then lets threads that were bound to one CPU make progress. */
enum { SPINS_PER_YIELD = 1 << 14 };
/* The CPU share looks back over several of the scheduler's time slices. */
#define SHARE_MEMORY_SECONDS 0.25

typedef struct {
    _Alignas(128) sem_t called;
    atomic_bool resting;
    int seat, member; /* member is -1 outside the current crew */
    double start, end, clock_hz;
    double wall_mark, cpu_mark, wall_seconds, cpu_seconds;
} Thread;

struct Pool {
    const Node *node;
    const Team *team;
    Thread *threads;
    int thread_count;
    PoolTask task; /* NULL tells the threads to leave */
    void *context;
    atomic_int unpinned;
    _Alignas(128) atomic_int arrived;
    _Alignas(128) atomic_int released;
    _Alignas(128) atomic_int finished;
};

static void pause_briefly(unsigned *spins)
{
    if (++*spins % SPINS_PER_YIELD == 0)
        sched_yield();
}

static void await_count(atomic_int *counter, int count)
{
    for (unsigned spins = 0; atomic_load(counter) != count;)
        pause_briefly(&spins);
}

static double probe_clock(void)
{
    double shortest = INFINITY, overhead = INFINITY;
    for (int i = 0; i < CLOCK_SPINS; i++) {
        double before = clock_seconds(), start = clock_seconds();
        cycles_spin(CLOCK_ROUNDS);
        shortest = fmin(shortest, clock_seconds() - start);
        overhead = fmin(overhead, start - before);
    }
    return shortest > overhead ? CLOCK_ROUNDS * CYCLES_PER_ROUND / (shortest - overhead) : 0;
}

static void mark_time(Thread *thread)
{
    thread->wall_mark = clock_seconds();
    thread->cpu_mark = clock_thread_seconds();
}

static void account_time(Thread *thread)
{
    double wall_before = thread->wall_mark, cpu_before = thread->cpu_mark;
    mark_time(thread);
    double kept = exp((wall_before - thread->wall_mark) / SHARE_MEMORY_SECONDS);
    thread->wall_seconds = thread->wall_seconds * kept + thread->wall_mark - wall_before;
    thread->cpu_seconds = thread->cpu_seconds * kept + thread->cpu_mark - cpu_before;
}

static void perform(const Pool *pool, Thread *thread)
{
    thread->start = clock_seconds();
    pool->task(pool->context, thread->seat, thread->member);
    thread->end = clock_seconds();
    thread->clock_hz = probe_clock();
    account_time(thread);
}

static void await_call(Thread *thread)
{
    for (unsigned spins = 0; sem_trywait(&thread->called) != 0; pause_briefly(&spins)) {
        if (atomic_load(&thread->resting) && sem_wait(&thread->called) == 0) {
            mark_time(thread);
            return;
        }
    }
}

static void serve(Pool *pool, Thread *thread)
{
    for (await_call(thread); pool->task; await_call(thread)) {
        atomic_fetch_add(&pool->arrived, 1);
        await_count(&pool->released, 1);
        perform(pool, thread);
        atomic_fetch_add(&pool->finished, 1);
    }
}

/* Wakes the crew's threads other than the first, and returns how many they are. */
static int call_crew(Pool *pool, const Crew *crew)
{
    int members[MOST_SEATS], called = 0;
    for (int i = 0; i < pool->thread_count; i++)
        members[pool->threads[i].seat] = -1;
    for (int member = 0; member < crew->count; member++)
        members[crew->seats[member]] = member;
    for (int i = 0; i < pool->thread_count; i++) {
        Thread *thread = &pool->threads[i];
        thread->member = members[thread->seat];
        atomic_store(&thread->resting, thread->member < 0);
        if (i > 0 && thread->member >= 0) {
            sem_post(&thread->called);
            called++;
        }
    }
    return called;
}

double pool_run(Pool *pool, const Crew *crew, PoolTask task, void *context)
{
    pool->task = task;
    pool->context = context;
    atomic_store(&pool->arrived, 0);
    atomic_store(&pool->released, 0);
    atomic_store(&pool->finished, 0);
    int called = call_crew(pool, crew);
    await_count(&pool->arrived, called);
    team_barrier(pool->team, TEAM_NODE);
    atomic_store(&pool->released, 1);
    if (pool->threads[0].member >= 0)
        perform(pool, &pool->threads[0]);
    await_count(&pool->finished, called);

    double first = INFINITY, last = -INFINITY;
    for (const Thread *thread = pool->threads; thread < pool->threads + pool->thread_count; thread++)
        if (thread->member >= 0) {
            first = fmin(first, thread->start);
            last = fmax(last, thread->end);
        }
    last = team_maximum(pool->team, TEAM_NODE, last);
    return last + team_maximum(pool->team, TEAM_NODE, -first);
}

double pool_first_thread_seconds(const Pool *pool)
{
    double seconds = 0;
    for (const Thread *thread = pool->threads; thread < pool->threads + pool->thread_count; thread++)
        if (thread->member == 0)
            seconds = thread->end - thread->start;
    return team_maximum(pool->team, TEAM_NODE, seconds);
}

Conditions pool_conditions(const Pool *pool)
{
    double clocks = 0, share = 1;
    int members = 0;
    for (const Thread *thread = pool->threads; thread < pool->threads + pool->thread_count; thread++)
        if (thread->member >= 0) {
            clocks += thread->clock_hz;
            share = fmin(share, thread->cpu_seconds / thread->wall_seconds);
            members++;
        }
    share = -team_maximum(pool->team, TEAM_NODE, -share);
    /* The first rank reports for the node, and a crew may have no thread in it. */
    double own = members ? clocks / members : 0, highest = team_maximum(pool->team, TEAM_NODE, own);
    return (Conditions){.clock_hz = members ? own : highest, .cpu_share = share};
}

static bool all_are_pinned(const Pool *pool, Failure *failure)
{
    if (omp_get_num_threads() != pool->thread_count)
        return fail(failure, STATUS_FAILED,
                    "OpenMP gave %d of %d threads; unset OMP_THREAD_LIMIT and OMP_MAX_ACTIVE_LEVELS",
                    omp_get_num_threads(), pool->thread_count);
    return pool->unpinned == 0 ||
           fail(failure, STATUS_FAILED, "%d threads could not be pinned to their CPUs", (int)pool->unpinned);
}

bool pool_with(const Node *node, const Team *team, bool (*body)(Pool *pool, void *context, Failure *failure),
               void *context, Failure *failure)
{
    Pool pool = {.node = node,
                 .team = team,
                 .threads = aligned_alloc(_Alignof(Thread), (size_t)node->threads_per_rank * sizeof(Thread))};
    if (!pool.threads)
        abort();
    for (int seat = 0; seat < node->seats.count; seat++)
        if (node->seats.at[seat].owner == node->rank) {
            pool.threads[pool.thread_count] = (Thread){.seat = seat, .resting = true};
            sem_init(&pool.threads[pool.thread_count++].called, 0, 0);
        }
    bool ok = false;
    omp_set_dynamic(0);
#pragma omp parallel num_threads(pool.thread_count)
    {
        Thread *thread = &pool.threads[omp_get_thread_num()];
        if (hwloc_set_cpubind(node->topology, node->seats.at[thread->seat].cpu->cpuset,
                              HWLOC_CPUBIND_THREAD) != 0)
            atomic_fetch_add(&pool.unpinned, 1);
#pragma omp barrier
        mark_time(thread);
        if (thread != pool.threads) {
            serve(&pool, thread);
        } else {
            ok = team_agree(team, all_are_pinned(&pool, failure), failure) && body(&pool, context, failure);
            pool.task = NULL;
            for (int i = 1; i < pool.thread_count; i++)
                sem_post(&pool.threads[i].called);
        }
    }
    for (int i = 0; i < pool.thread_count; i++)
        sem_destroy(&pool.threads[i].called);
    free(pool.threads);
    return ok;
}
