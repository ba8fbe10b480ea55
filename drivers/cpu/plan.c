/* Builds plans from crews, stages and jobs. */
#include "drivers/cpu/plan.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/size.h"
#include "drivers/cpu/work.h"

/* Leaves the rest of one half for stacks, page tables and the rounding to huge pages. */
#define MEMORY_SHARE 0.45
#define LEAST_MEMORY_PER_THREAD (4 * MIB)
enum { PAGE_BYTES = 4096, SEATS_PER_SAMPLE_LENGTH = 16 };

const Crew *plan_crew(Plan *plan, const char *group, const int *seats, int count)
{
    Crew **link = &plan->crews;
    for (; *link; link = &(*link)->next)
        if ((*link)->count == count && strcmp((*link)->group, group) == 0)
            return *link;
    return *link = crew_new(plan->node, group, seats, count);
}

Stage *plan_stage(Plan *plan, const char *name, double weight)
{
    Stage **link = &plan->stages;
    while (*link)
        link = &(*link)->next;
    *link = malloc(sizeof **link);
    if (!*link)
        abort();
    **link = (Stage){.name = name, .weight = weight, .samples_per_visit = 3, .least_visits = 2};
    return *link;
}

/* Each array starts a little further into a page than the one before. A load then never has the low address
 * bits of a store just ahead of it, and the arrays fall into different cache sets. An odd number of lines
 * keeps that true for many arrays. */
static size_t padded_stride(size_t array_bytes, int arrays)
{
    size_t shift = (size_t)(PAGE_BYTES / KERNEL_ALIGNMENT / 2 / arrays | 1) * KERNEL_ALIGNMENT;
    return array_bytes + (PAGE_BYTES + shift - array_bytes % PAGE_BYTES) % PAGE_BYTES;
}

Job *plan_job(const Plan *plan, Stage *stage, const char *test, const Crew *crew, const KernelSet *set,
              const Kernel *kernel, uint64_t working_set, int parameter)
{
    Job *jobs = realloc(stage->jobs, (stage->job_count + 1) * sizeof *jobs);
    if (!jobs)
        abort();
    stage->jobs = jobs;
    Job *job = &jobs[stage->job_count++];
    *job = (Job){.crew = crew,
                 .set = set,
                 .kernel = kernel,
                 .work = work_passes,
                 .arguments = {.scalar = KERNEL_STEADY_SCALAR, .parameter = parameter}};
    int arrays = kernel_arrays(kernel, parameter);
    if (arrays > 0) {
        size_t granules = working_set / (size_t)crew->count / (size_t)arrays / KERNEL_GRANULE;
        job->arguments.array_bytes = (granules ? granules : 1) * KERNEL_GRANULE;
        job->arguments.stride = padded_stride(job->arguments.array_bytes, arrays);
        job->buffer_bytes = (size_t)arrays * job->arguments.stride;
    }
    /* The starts of many threads or ranks spread over some microseconds. */
    job->timing.sample_factor = fmax(1, (double)crew->count / (double)SEATS_PER_SAMPLE_LENGTH);
    KernelCounts counts = kernel_counts(set, kernel, &job->arguments);
    job->timing.label = (CaseLabel){
        .test = test,
        .device = DEVICE_CPU,
        .group = crew->group[0] ? crew->group : NULL,
        .kernel = kernel->name,
        .isa = set->isa,
        .precision = set->precision,
        .threads = crew->count,
        .ranks = plan->node->ranks,
        .size = arrays ? working_set : 0,
        .flops = counts.flops * crew->count,
        .bytes = counts.bytes * crew->count,
        .traffic = counts.traffic * crew->count,
        .variant = kernel->non_temporal ? VARIANT_NON_TEMPORAL : NULL,
    };
    return job;
}

uint64_t stage_buffers(const Stage *stage, const Node *node, size_t bytes[MOST_SEATS])
{
    memset(bytes, 0, (size_t)node->seats.count * sizeof *bytes);
    uint64_t sum = 0;
    for (const Job *job = stage->jobs; job < stage->jobs + stage->job_count; job++)
        for (const int *seat = job->crew->seats; seat < job->crew->seats + job->crew->count; seat++)
            if (job->offset + job->buffer_bytes > bytes[*seat]) {
                sum += job->offset + job->buffer_bytes - bytes[*seat];
                bytes[*seat] = job->offset + job->buffer_bytes;
            }
    return sum;
}

uint64_t plan_dram_size(const Crew *crew, int multiple, uint64_t most_bytes)
{
    uint64_t wanted = crew_cache_bytes(crew) * (uint64_t)multiple;
    return wanted < most_bytes ? wanted : most_bytes;
}

const KernelSet *plan_widest(const Plan *plan, const char *precision)
{
    return catalog_widest(&plan->catalog, precision, INT_MAX);
}

static bool choose_sets(Plan *plan, const Team *team, Failure *failure)
{
    const char *only = plan->settings->isa;
    Catalog built = catalog_all_built(), supported = catalog_all_supported();
    for (size_t i = 0; i < built.count; i++) {
        const KernelSet *set = built.sets[i];
        bool missing =
            team_maximum(team, TEAM_WORLD, !catalog_find(&supported, set->isa, set->precision)) > 0;
        if (!missing && catalog_keeps(&supported, set, only))
            plan->catalog.sets[plan->catalog.count++] = set;
    }
    if (plan->catalog.count > 0)
        return true;
    return fail(failure, STATUS_BAD_INPUT,
                catalog_find(&built, only, NULL) ? "this processor lacks the instruction set \"%s\""
                                                 : "unknown instruction set \"%s\"; rafter list names them",
                only);
}

static bool set_memory_budget(Plan *plan, Failure *failure)
{
    uint64_t allowed = plan->node->memory_allowed, asked = plan->settings->memory;
    if ((double)asked > 2 * MEMORY_SHARE * (double)allowed)
        return fail(failure, STATUS_BAD_INPUT, "memory = %s leaves no room: this process is allowed %s",
                    size_text((double)asked).text, size_text((double)allowed).text);
    plan->memory_budget = asked ? asked : (uint64_t)(MEMORY_SHARE * (double)allowed);
    uint64_t least = LEAST_MEMORY_PER_THREAD * (uint64_t)plan->node->seats.count;
    if (plan->memory_budget < least)
        return fail(failure, STATUS_UNAVAILABLE, "too little memory: %d threads need %s, and %s may be used",
                    plan->node->seats.count, size_text((double)least).text,
                    size_text((double)plan->memory_budget).text);
    /* The padding between arrays comes on top of a working set. */
    plan->memory_budget -= least / 4;
    return true;
}

/* All ranks step through one list of cases, whose labels rank 0 writes for all. */
static bool is_same_everywhere(const Plan *plan, const Team *team, Failure *failure)
{
    double fingerprint = plan->node->ranks;
    for (const Stage *stage = plan->stages; stage; stage = stage->next)
        for (const Job *job = stage->jobs; job < stage->jobs + stage->job_count; job++) {
            fingerprint += 1 + (double)job->buffer_bytes + job->crew->count +
                           (stage->memory_node ? stage->memory_node->os_index : 0);
            for (const char *letter = job->crew->group; *letter; letter++)
                fingerprint += *letter;
        }
    double highest = team_maximum(team, TEAM_WORLD, fingerprint),
           lowest = -team_maximum(team, TEAM_WORLD, -fingerprint);
    return highest == lowest || fail(failure, STATUS_BAD_INPUT,
                                     "the nodes differ in ranks, caches or NUMA domains; give each the same "
                                     "ranks, and run each kind of node on its own");
}

bool plan_make(Plan *plan, const Node *node, const CpuSettings *settings, Planner *add_stages,
               const Team *team, Failure *failure)
{
    *plan = (Plan){.node = node, .settings = settings};
    bool ok =
        choose_sets(plan, team, failure) && set_memory_budget(plan, failure) && add_stages(plan, failure);
    return team_agree(team, ok, failure) &&
           team_agree(team, is_same_everywhere(plan, team, failure), failure);
}

void plan_free(Plan *plan)
{
    for (Crew *next = NULL; plan->crews; plan->crews = next) {
        next = plan->crews->next;
        free(plan->crews);
    }
    for (Stage *next = NULL; plan->stages; plan->stages = next) {
        next = plan->stages->next;
        free(plan->stages->jobs);
        free(plan->stages);
    }
}
