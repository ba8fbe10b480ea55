/* Joins each stage's jobs to the threads, the memory and the sampler. */
#include "drivers/cpu/execute.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "drivers/cpu/arena.h"
#include "drivers/node/census.h"
#include "kernels/reference.h"

typedef struct {
    Plan *plan;
    const Team *team;
    Writer *writer;
    Pool *pool;
    Arena arena;
} Execution;

/* The sampler's context for one job. */
typedef struct {
    Execution *execution;
    const Job *job;
    uint64_t iterations;
    atomic_bool is_wrong;
} Running;

static Share share_of(const Running *running, int seat, int member)
{
    Buffer *buffer = &running->execution->arena.buffers[seat];
    return (Share){.buffer = buffer->data ? buffer->data + running->job->offset : NULL,
                   .position = &buffer->position,
                   .member = member};
}

static void work(void *context, int seat, int member)
{
    const Running *running = context;
    running->job->work(running->job, share_of(running, seat, member), running->iterations);
}

static void prepare(void *context, int seat, int member)
{
    const Running *running = context;
    running->job->prepare(running->job, share_of(running, seat, member));
}

static void verify(void *context, int seat, int member)
{
    Running *running = context;
    if (!running->job->verify(running->job, share_of(running, seat, member)))
        running->is_wrong = true;
}

static void ready(void *context, int seat, int member)
{
    const Running *running = context;
    running->job->ready(running->job, share_of(running, seat, member));
}

static double ready_job(void *context)
{
    Running *running = context;
    return pool_run(running->execution->pool, running->job->crew, ready, running);
}

static double run_job(void *context, uint64_t iterations, Failure *failure)
{
    Running *running = context;
    running->iterations = iterations;
    Pool *pool = running->execution->pool;
    double seconds = pool_run(pool, running->job->crew, work, running);
    return running->job->times_first_thread ? pool_first_thread_seconds(pool) : seconds;
}

static Conditions observe_job(void *context)
{
    const Running *running = context;
    return pool_conditions(running->execution->pool);
}

/* Runs before the samples, so that wrong results leave none behind. */
static bool prepare_jobs(Execution *execution, const Stage *stage, Failure *failure)
{
    for (const Job *job = stage->jobs; job < stage->jobs + stage->job_count; job++) {
        Running running = {.execution = execution, .job = job};
        if (job->prepare)
            pool_run(execution->pool, job->crew, prepare, &running);
        if (!job->verify)
            continue;
        pool_run(execution->pool, job->crew, verify, &running);
        bool ok = !running.is_wrong ||
                  fail(failure, STATUS_FAILED, "%s failed its validation: %s wrote wrong values", stage->name,
                       job->kernel->name);
        if (!team_agree(execution->team, ok, failure))
            return false;
    }
    return true;
}

static bool sample_stage(Execution *execution, const Stage *stage, double deadline, Failure *failure)
{
    Case *cases = calloc(stage->job_count, sizeof *cases);
    Running *running = calloc(stage->job_count, sizeof *running);
    if (!cases || !running)
        abort();
    for (size_t i = 0; i < stage->job_count; i++) {
        running[i] = (Running){.execution = execution, .job = &stage->jobs[i]};
        cases[i] = stage->jobs[i].timing;
        cases[i].run = run_job;
        cases[i].observe = observe_job;
        cases[i].ready = stage->jobs[i].ready ? ready_job : NULL;
        cases[i].context = &running[i];
        if (stage->jobs[i].buffer_bytes)
            case_label_add(&cases[i].label, PARAMETER_HUGE_SHARE,
                           round(execution->arena.huge_share * 100) / 100);
        if (stage->memory_node)
            case_label_add(&cases[i].label, PARAMETER_PLACED_SHARE, execution->arena.placed_share);
    }
    Schedule schedule = {
        .seconds = team_maximum(execution->team, TEAM_WORLD, deadline - team_seconds()),
        .sample_seconds = execution->plan->settings->sample_seconds,
        .samples_per_visit = stage->samples_per_visit,
        .least_visits = stage->least_visits,
        .rests_settled = true,
        .every_node = true,
    };
    bool ok = sampler_run(cases, stage->job_count, &schedule, execution->team, execution->writer, failure);
    free(cases);
    free(running);
    return ok;
}

static bool run_stages(Pool *pool, void *context, Failure *failure)
{
    Execution *execution = context;
    execution->pool = pool;
    bool ok = true;
    double planned = 0;
    for (const Stage *stage = execution->plan->stages; stage; stage = stage->next)
        planned += stage->seconds;
    /* A plan that could not be thinned to its budget takes longer only by the visits that its cases are owed.
     */
    const CpuSettings *settings = execution->plan->settings;
    double end = team_seconds() + fmin(planned, settings->worker.seconds * settings->stretch);
    for (const Stage *stage = execution->plan->stages; ok && stage; stage = stage->next) {
        /* Each stage gets its share of what is left, so that a late one does not move the end. */
        double deadline = team_seconds() + (end - team_seconds()) * stage->seconds / planned;
        planned -= stage->seconds;
        ok = arena_open(&execution->arena, stage, execution->plan, pool, execution->team, failure) &&
             prepare_jobs(execution, stage, failure) && sample_stage(execution, stage, deadline, failure);
        arena_close(&execution->arena);
    }
    return ok;
}

static bool is_planned(const Plan *plan, const Kernel *kernel)
{
    for (const Stage *stage = plan->stages; stage; stage = stage->next)
        for (size_t i = 0; i < stage->job_count; i++)
            if (stage->jobs[i].kernel == kernel)
                return true;
    return false;
}

static bool kernels_are_right(const Plan *plan, Failure *failure)
{
    for (size_t i = 0; i < plan->catalog.count; i++) {
        const KernelSet *set = plan->catalog.sets[i];
        for (const Kernel *kernel = set->kernels; kernel < set->kernels + set->count; kernel++)
            if (is_planned(plan, kernel) && !reference_agrees(set, kernel))
                return fail(failure, STATUS_FAILED, "kernel %s (%s, %s) disagrees with its reference",
                            kernel->name, set->isa, set->precision);
    }
    return true;
}

/* Rank 0 holds the only writer, so each node's first rank sends it what it has to say. */
static void record_binding_notes(const Node *node, const Team *team, Writer *writer)
{
    struct {
        char host[HOST_NAME_BYTES], text[sizeof node->seats.binding_note];
    } mine = {{0}, {0}}, *all = calloc(writer->file ? (size_t)team->size[TEAM_WORLD] : 1, sizeof mine);
    if (!all)
        abort();
    snprintf(mine.host, sizeof mine.host, "%s", team->host);
    snprintf(mine.text, sizeof mine.text, "%s", node->rank == 0 ? node->seats.binding_note : "");
    team_gather(team, TEAM_WORLD, &mine, sizeof mine, all);
    for (int rank = 0; writer->file && rank < team->size[TEAM_WORLD]; rank++)
        if (all[rank].text[0])
            record_note(writer, "On %s, %s.", all[rank].host, all[rank].text);
    free(all);
}

bool execute_plan(Plan *plan, const Team *team, Writer *writer, Failure *failure)
{
    node_record(plan->node, writer);
    census_record(plan->node, team, writer);
    for (const Crew *crew = plan->crews; crew; crew = crew->next)
        crew_record(crew, plan->node, writer);
    record_binding_notes(plan->node, team, writer);
    for (const Stage *stage = plan->stages; stage; stage = stage->next)
        if (stage->left_out)
            record_note(writer, "To keep to its time, the run left out %s; a longer --time measures them.",
                        stage->left_out);
    Execution execution = {.plan = plan, .team = team, .writer = writer};
    return team_agree(team, kernels_are_right(plan, failure), failure) &&
           pool_with(plan->node, team, run_stages, &execution, failure);
}
