/* Plans the pointer chases. */
#include <math.h>

#include "common/size.h"
#include "drivers/cpu/memory/jobs.h"
#include "drivers/cpu/memory/stages.h"

#define SMALLEST_CHASE (4 * KIB)
/* Each size has a region of its own, and together they come to less than this many times the largest. */
enum { REGIONS_PER_LARGEST = 4 };

static void add_sweep(Plan *plan, Detail detail, const char *name, bool small_pages)
{
    const Crew *crew = plan_crew(plan, "", NULL, 1);
    Stage *stage = plan_stage(plan, name, 2.5);
    stage->small_pages = small_pages;

    double largest = (double)memory_dram_size(plan, detail, crew, plan->memory_budget / REGIONS_PER_LARGEST);
    size_t offset = 0;
    for (int step = 0, is_last = 0; !is_last;) {
        double size = (double)SMALLEST_CHASE * exp2(step / 2.0);
        step += size < (double)crew_cache_bytes(crew) / (detail < DETAIL_COARSE ? 2 : 8) ? 1 : 2;
        is_last = size * 1.5 > largest;
        uint64_t bytes = (uint64_t)((is_last ? largest : size) / (double)KERNEL_GRANULE) * KERNEL_GRANULE;
        Job *job = chase_job(plan, stage, TEST_LATENCY, crew, bytes, offset);
        job->timing.label.variant = small_pages ? VARIANT_SMALL_PAGES : VARIANT_HUGE_PAGES;
        offset += job->buffer_bytes;
    }
}

static void add_loaded(Plan *plan, Detail detail)
{
    const Crew *crew = whole_crew(plan);
    if (crew->count == 1)
        return;
    Stage *stage = plan_stage(plan, "latency under load", 0.8);
    Job *job = chase_job(plan, stage, TEST_LOADED_LATENCY, crew,
                         memory_dram_size(plan, detail, crew, plan->memory_budget), 0);
    /* The chase has only its thread's share of the working set. */
    job->timing.warm_up_iterations /= crew->count;
}

void plan_latency(Plan *plan, Detail detail)
{
    add_loaded(plan, detail);
    add_sweep(plan, detail, "latency with huge pages", false);
    add_sweep(plan, detail, "latency with small pages", true);
}
