/* Plans the roofs suite: compute ceilings and the working-set sweep, interleaved in one stage. */
#include <math.h>
#include <string.h>

#include "common/size.h"
#include "drivers/cpu/roofs/settings.h"
#include "drivers/cpu/suite.h"

#define SMALLEST_PER_THREAD (4 * KIB)
/* Past this multiple of the caches the curve is flat and passes are costly, so sizes only double. */
#define DENSE_MULTIPLE 2
#define JUST_PAST 1.15
/* A level's roof rests on several sizes, and a compute ceiling on one case. */
enum { MANY_THREADS_EMPHASIS = 3, PEAK_EMPHASIS = 3 };
enum { MOST_CREWS = 2 + 2 * 4 };

static const char *const swept_kernels[] = {"load",         "load4",   "store",   "copy",    "load2_store1",
                                            "load3_store2", "triad",   "update",  "update4", "axpy",
                                            "store_nt",     "copy_nt", "triad_nt"};

static const RoofsSettings *settings_of(const Plan *plan)
{
    return (const RoofsSettings *)plan->settings;
}

/* A clean sample needs every core undisturbed at once, so many threads need more tries than one. */
static double crew_emphasis(const Crew *crew)
{
    return crew->count > 1 ? MANY_THREADS_EMPHASIS : 1;
}

/* The vector widths of one kernel compete for its ceiling, and all scalar kernels for theirs. */
static void enter_contest(Plan *plan, const Stage *stage, Job *job)
{
    for (const Job *rival = stage->jobs; rival < job && !job->timing.contest; rival++) {
        bool alike = job->set->lanes == 1
                         ? rival->set->lanes == 1
                         : rival->set->lanes > 1 && strcmp(rival->kernel->name, job->kernel->name) == 0;
        if (alike && rival->crew == job->crew && rival->set->element_bytes == job->set->element_bytes)
            job->timing.contest = rival->timing.contest;
    }
    if (!job->timing.contest)
        job->timing.contest = ++plan->contests;
    bool fills_pipes = job->kernel->shape.chains > 1 && job->kernel->operation != OPERATION_DIVIDE;
    job->timing.emphasis =
        crew_emphasis(job->crew) * (fills_pipes && job->set->lanes > 1 ? PEAK_EMPHASIS : 1);
}

static void add_compute(Plan *plan, Stage *stage, const Crew *crew)
{
    /* Narrow sets come first, and within a set the least important kernel: wide vectors can hold the clock
     * down for a while after they end. */
    for (int lanes = 1; lanes <= KERNEL_ALIGNMENT; lanes *= 2)
        for (size_t i = 0; i < plan->catalog.count; i++) {
            const KernelSet *set = plan->catalog.sets[i];
            if (set->lanes != lanes || set != catalog_widest(&plan->catalog, set->precision, lanes + 1))
                continue;
            for (size_t k = set->count; k-- > 0;)
                if (set->kernels[k].family == FAMILY_COMPUTE)
                    enter_contest(plan, stage,
                                  plan_job(plan, stage, TEST_COMPUTE, crew, set, &set->kernels[k], 0, 0));
        }
}

static void add_size(Plan *plan, Stage *stage, const Crew *crew, uint64_t size)
{
    bool cached = size <= crew_cache_bytes(crew);
    int contest = ++plan->contests;
    const KernelSet *set = plan_widest(plan, "fp64");
    for (int width = 0; set && width < settings_of(plan)->vector_widths; width++) {
        for (size_t i = 0; i < sizeof swept_kernels / sizeof *swept_kernels; i++) {
            const Kernel *kernel = kernel_find(set, swept_kernels[i]);
            if (!kernel || (kernel->non_temporal && cached))
                continue;
            Job *job = plan_job(plan, stage, TEST_BANDWIDTH, crew, set, kernel, size, 0);
            job->timing.contest = contest;
            job->timing.emphasis = size * 4 <= crew_cache_bytes(crew) ? crew_emphasis(crew) : 1;
            /* A cache with adaptive replacement takes a few passes to give up the previous case's lines. */
            job->timing.warm_up_iterations = cached ? 2 : 1;
        }
        set = catalog_widest(&plan->catalog, "fp64", set->lanes);
    }
}

static void add_sweep(Plan *plan, Stage *stage, const Crew *crew, uint64_t most_bytes)
{
    uint64_t largest = plan_dram_size(crew, settings_of(plan)->cache_multiple, most_bytes);
    uint64_t dense_end = plan_dram_size(crew, DENSE_MULTIPLE, largest);
    for (int step = 0;; step++) {
        double per_thread =
            (double)SMALLEST_PER_THREAD * exp2((double)step / settings_of(plan)->sizes_per_octave);
        uint64_t size = (uint64_t)(per_thread / KERNEL_GRANULE) * KERNEL_GRANULE * (uint64_t)crew->count;
        if (size > dense_end || (double)size * 1.2 > (double)largest)
            break;
        add_size(plan, stage, crew, size);
    }
    /* An inner cache's step can be sharper than the grid: one more size just past it pins the capacity down.
     */
    for (int level = 0; level + 1 < crew->levels; level++)
        if (crew->cache_bytes[level] * JUST_PAST < (double)dense_end)
            add_size(plan, stage, crew, (uint64_t)(crew->cache_bytes[level] * JUST_PAST));
    for (uint64_t size = 2 * dense_end; (double)size * 1.2 < (double)largest; size *= 2)
        add_size(plan, stage, crew, size);
    add_size(plan, stage, crew, largest);
}

static bool plan_roofs(Plan *plan, Failure *failure)
{
    const Crew *crews[MOST_CREWS];
    int count = 0, seats[MOST_SEATS];
    crews[count++] = plan_crew(plan, "", NULL, plan->node->seats.count);
    if (plan->node->seats.count > 1)
        crews[count++] = plan_crew(plan, "", NULL, 1);
    char name[sizeof crews[0]->group];
    for (int kind = 0, size = 0;
         count + 2 <= MOST_CREWS && (size = crew_core_kind(plan->node, kind, seats, name, sizeof name));
         kind++) {
        crews[count++] = plan_crew(plan, name, seats, size);
        if (size > 1)
            crews[count++] = plan_crew(plan, name, seats, 1);
    }
    Stage *stage = plan_stage(plan, "compute ceilings and working-set sweep", 1);
    for (int i = 0; i < count; i++) {
        add_compute(plan, stage, crews[i]);
        add_sweep(plan, stage, crews[i], plan->memory_budget / (uint64_t)count);
    }
    return true;
}

const CpuSuite roofs_stages = {{"roofs", roofs_options, sizeof(RoofsSettings), NULL}, plan_roofs};
