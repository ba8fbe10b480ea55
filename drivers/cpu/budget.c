/* A plan must be the same on every node and known before anything runs, so it rests on assumed rates. They
 * are those of a slow machine: a real one that is faster spends the difference on more samples, and a slower
 * one gives up second visits of its longest cases. */
#include "drivers/cpu/budget.h"

#include <math.h>
#include <stdlib.h>

#include "common/size.h"
#include "drivers/cpu/work.h"
#include "kernels/chase.h"

#define THREAD_BANDWIDTH 10e9
/* The node gets the higher of these two, over all its domains or cores. */
#define DOMAIN_BANDWIDTH 25e9
#define CORE_BANDWIDTH 1e9
#define CACHE_SPEED_UP 4
#define THREAD_FLOPS 10e9
#define LATENCY 60e-9
#define LINKING_SECONDS_PER_LINE 20e-9
#define FILL_BANDWIDTH 1.5e9

/* Of a contest, about this many stay in the lead. The others are owed one visit. */
enum { CONTENDERS = 2, MOST_PARTS = 16 };
enum { LEAST_CACHE_MULTIPLE = 4, USUAL_CACHE_MULTIPLE = 8 };

static double memory_bandwidth(const Node *node, const Stage *stage, int threads)
{
    int domains = hwloc_get_nbobjs_by_type(node->topology, HWLOC_OBJ_NUMANODE),
        cores = hwloc_get_nbobjs_by_type(node->topology, HWLOC_OBJ_CORE);
    double whole = fmax(DOMAIN_BANDWIDTH * domains, CORE_BANDWIDTH * cores);
    return fmin(THREAD_BANDWIDTH * threads, stage->memory_node ? whole / domains : whole);
}

static double iteration_seconds(const Plan *plan, const Stage *stage, const Job *job)
{
    const CaseLabel *label = &job->timing.label;
    int threads = job->crew->count;
    uint64_t in_use = job->reuses > 1 ? job->block_bytes * (uint64_t)threads : label->size;
    double bandwidth = in_use <= crew_cache_bytes(job->crew) ? CACHE_SPEED_UP * THREAD_BANDWIDTH * threads
                                                             : memory_bandwidth(plan->node, stage, threads);
    return fmax(label->operations * LATENCY,
                fmax(label->bytes / bandwidth, label->flops / THREAD_FLOPS / threads));
}

/* This follows the sampler: a warm-up, then samples. */
static double job_seconds(const Plan *plan, const Stage *stage, const Job *job, int visits)
{
    double iteration = iteration_seconds(plan, stage, job),
           length = plan->settings->sample_seconds * job->timing.sample_factor;
    double sample = fmax(iteration, length), thread_bytes = (double)job->arguments.array_bytes;
    double visit =
        sample * (iteration > LONG_ITERATION * length ? LONG_ITERATION_SAMPLES : stage->samples_per_visit);
    if (!job->timing.stays_warm)
        visit += fmax(sample / 4, iteration * fmax(1, job->timing.warm_up_iterations));
    if (job->ready)
        visit += (double)CHASE_SWEEPS * thread_bytes / THREAD_BANDWIDTH;
    double once = job->prepare ? thread_bytes / sizeof(ChaseLine) * LINKING_SECONDS_PER_LINE : 0;
    return once + (job->verify ? 3 * iteration : 0) + visit * visits;
}

static double least_seconds(const Plan *plan, const Stage *stage)
{
    size_t buffers[MOST_SEATS], largest = 0;
    double bytes = (double)stage_buffers(stage, plan->node, buffers);
    for (int seat = 0; seat < plan->node->seats.count; seat++)
        largest = buffers[seat] > largest ? buffers[seat] : largest;
    double serial = stage->serial_from ? bytes / 2 / plan->node->ranks : 0;
    /* The system writes each page once before the thread does. */
    double seconds = fmax(((double)largest + serial) / FILL_BANDWIDTH,
                          2 * bytes / memory_bandwidth(plan->node, stage, plan->node->seats.count));
    int place = 0;
    double interludes = 0;
    bool has_cheap = false;
    for (const Job *job = stage->jobs; job < stage->jobs + stage->job_count; job++) {
        place = job > stage->jobs && job->timing.contest && job[-1].timing.contest == job->timing.contest
                    ? place + 1
                    : 0;
        int visits = place < CONTENDERS ? stage->least_visits : 1;
        double own = job_seconds(plan, stage, job, visits);
        seconds += own;
        interludes += visits * interlude_seconds(own / visits, plan->settings->sample_seconds);
        has_cheap = has_cheap || iteration_seconds(plan, stage, job) < plan->settings->sample_seconds;
    }
    return seconds + (has_cheap ? interludes : 0);
}

typedef struct {
    Detail detail;
    double seconds, weight;
} Choice;

static Choice try_part(const Plan *plan, PlanPart *part, Detail detail)
{
    Plan scratch = {.node = plan->node,
                    .settings = plan->settings,
                    .catalog = plan->catalog,
                    .memory_budget = plan->memory_budget};
    part(&scratch, detail);
    Choice choice = {.detail = detail};
    for (const Stage *stage = scratch.stages; stage; stage = stage->next) {
        choice.seconds += least_seconds(&scratch, stage);
        choice.weight += stage->weight;
    }
    plan_free(&scratch);
    return choice;
}

/* The part that is furthest beyond its share, of those that can be thinned; -1 once all fit, or none can. */
static int next_to_thin(const Choice *choices, int count, double budget)
{
    int worst = -1;
    for (int i = 0; i < count; i++) {
        budget -= choices[i].seconds;
        if (choices[i].detail < DETAIL_LEAST && choices[i].weight > 0 &&
            (worst < 0 ||
             choices[i].seconds / choices[i].weight > choices[worst].seconds / choices[worst].weight))
            worst = i;
    }
    return budget < 0 ? worst : -1;
}

void budget_add_parts(Plan *plan, PlanPart *const *parts)
{
    Choice choices[MOST_PARTS];
    int count = 0;
    for (; parts[count]; count++) {
        if (count == MOST_PARTS)
            abort();
        choices[count] = try_part(plan, parts[count], DETAIL_WHOLE);
    }
    for (int i = 0;
         (i = next_to_thin(choices, count, plan->settings->worker.seconds * plan->settings->stretch)) >= 0;)
        choices[i] = try_part(plan, parts[i], (Detail)(choices[i].detail + 1));
    for (int i = 0; i < count; i++)
        parts[i](plan, choices[i].detail);
}

uint64_t budget_dram_size(const Crew *crew, int multiple, uint64_t most_bytes, Detail detail)
{
    uint64_t size = plan_dram_size(crew, multiple, most_bytes), caches = crew_cache_bytes(crew);
    uint64_t enough = caches * (detail == DETAIL_LEAST ? LEAST_CACHE_MULTIPLE : USUAL_CACHE_MULTIPLE);
    /* A cache keeps a part of any working set, so one that is cheap anyway stays as large as usual. */
    enough = (uint64_t)fmax((double)enough, fmin((double)(caches * USUAL_CACHE_MULTIPLE), (double)GIB / 2));
    return detail >= DETAIL_MEDIUM && enough < size ? enough : size;
}

void budget_share_out(Plan *plan)
{
    double spare = plan->settings->worker.seconds, weights = 0;
    for (Stage *stage = plan->stages; stage; stage = stage->next) {
        stage->seconds = least_seconds(plan, stage);
        spare -= stage->seconds;
        weights += stage->weight;
    }
    for (Stage *stage = plan->stages; stage && spare > 0; stage = stage->next)
        stage->seconds += spare * stage->weight / weights;
}
