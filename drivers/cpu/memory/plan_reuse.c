/* Plans the two tests of work per byte fetched: the intensity sweep and the locality map. */
#include <math.h>

#include "common/size.h"
#include "drivers/cpu/memory/jobs.h"
#include "drivers/cpu/memory/stages.h"
#include "drivers/cpu/work.h"

/* In place in FP64, 1 to 1024 flops per element are 1/16 to 64 flop per byte. */
enum { MOST_FLOPS = 1024, MOST_REUSES = 64 };
/* Beyond this many flops per element, a sample takes only a part of a DRAM-sized array. */
enum { WHOLE_PASS_FLOPS = 8 };
#define SMALLEST_BLOCK (4 * KIB)

/* Turns a job over one array into one that goes through it in blocks. */
static void go_by_blocks(Job *job, size_t block_bytes, uint64_t blocks, uint64_t reuses)
{
    double part = (double)(block_bytes * blocks * reuses) / (double)job->arguments.array_bytes;
    job->work = work_blocks;
    job->block_bytes = block_bytes;
    job->blocks = blocks;
    job->reuses = reuses;
    job->timing.label.flops *= part;
    job->timing.label.bytes *= part;
    job->timing.label.traffic *= part;
    job->timing.stays_warm = true;
}

static void add_intensities(Plan *plan, Stage *stage, const char *kernel, const char *level, uint64_t size,
                            bool in_dram)
{
    for (int flops = 1; flops <= MOST_FLOPS; flops *= 2) {
        Job *job = memory_job(plan, stage, TEST_INTENSITY, whole_crew(plan), kernel, size, flops);
        job->timing.label.variant = level;
        job->timing.warm_up_iterations = in_dram || flops > WHOLE_PASS_FLOPS ? 1 : 2;
        size_t granules = job->arguments.array_bytes / KERNEL_GRANULE * WHOLE_PASS_FLOPS / (size_t)flops;
        if (in_dram && flops > WHOLE_PASS_FLOPS && granules > 0)
            go_by_blocks(job, granules * KERNEL_GRANULE, 1, 1);
    }
}

void plan_intensity(Plan *plan, Detail detail)
{
    const Crew *crew = whole_crew(plan);
    Stage *stage = plan_stage(plan, "intensity sweep", 4);
    /* With no caches reported, the compiler's share is still measured on a size that any L1 holds. */
    uint64_t smallest = crew->levels ? crew_size_inside(crew, 0) : 8 * KIB * (uint64_t)crew->count;
    add_intensities(plan, stage, "polynomial", crew_level_name(0), smallest, false);
    add_intensities(plan, stage, "polynomial_plain", crew_level_name(0), smallest, false);
    for (int level = 1; level < crew->levels; level++)
        if (crew_size_inside(crew, level) <= plan->memory_budget)
            add_intensities(plan, stage, "polynomial", crew_level_name(level), crew_size_inside(crew, level),
                            false);
    add_intensities(plan, stage, "polynomial", "dram",
                    memory_dram_size(plan, detail, crew, plan->memory_budget), true);
}

void plan_locality(Plan *plan, Detail detail)
{
    const Crew *crew = whole_crew(plan);
    Stage *stage = plan_stage(plan, "locality map", 3.5);
    stage->least_visits = 1;
    uint64_t size = memory_dram_size(plan, detail, crew, plan->memory_budget),
             threads = (uint64_t)crew->count;
    uint64_t step = plan_is_coarse(plan, detail) ? 4 : 2;
    for (uint64_t block = SMALLEST_BLOCK; block * threads <= size / 2; block *= step)
        for (uint64_t reuses = 1; reuses <= MOST_REUSES; reuses *= step) {
            Job *job = memory_job(plan, stage, TEST_LOCALITY, crew, "update", size, 0);
            /* A sample goes through as much as the caches hold, so that no lucky part of the array decides
             * it. */
            go_by_blocks(job, block,
                         1 + (uint64_t)fmin((double)crew_cache_bytes(crew), (double)size / 4) / threads /
                                 reuses / (block + 1),
                         reuses);
            case_label_add(&job->timing.label, PARAMETER_BLOCK, (double)(block * threads));
            case_label_add(&job->timing.label, PARAMETER_REUSES, (double)reuses);
        }
}
