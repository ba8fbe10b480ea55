/* Plans the pointer chases. */
#include <math.h>

#include "common/size.h"
#include "drivers/cpu/memory/jobs.h"
#include "drivers/cpu/work.h"
#include "kernels/chase.h"

#define SMALL_PAGE (4 * KIB)
#define SMALLEST_CHASE (4 * KIB)
/* Each size has a region of its own, and together they come to less than this many times the largest. */
enum { REGIONS_PER_LARGEST = 4 };

Job *chase_job(Plan *plan, Stage *stage, const char *test, const Crew *crew, uint64_t working_set,
               size_t offset)
{
    /* The kernel is for the threads that load the memory. */
    Job *job = memory_job(plan, stage, test, crew, "update", working_set, 0);
    job->offset = offset;
    job->work = work_chase;
    job->prepare = prepare_chase;
    job->times_first_thread = true;
    CaseLabel *label = &job->timing.label;
    label->kernel = "chase";
    label->isa = label->precision = NULL;
    label->flops = label->bytes = label->traffic = 0;
    label->operations = CHASE_LOADS_PER_ROUND;
    /* Two laps fill the caches. Far past them no line stays, but the page tables must still be brought in. */
    uint64_t loads = working_set > 2 * crew_cache_bytes(crew) ? working_set / SMALL_PAGE
                                                              : 2 * working_set / sizeof(ChaseLine);
    job->timing.warm_up_iterations = (int)(loads / CHASE_LOADS_PER_ROUND);
    return job;
}

static void add_sweep(Plan *plan, const char *name, bool small_pages)
{
    const Crew *crew = plan_crew(plan, "", NULL, 1);
    Stage *stage = plan_stage(plan, name, 2.5);
    stage->small_pages = small_pages;
    stage->least_visits = 1;
    double largest =
        (double)plan_dram_size(crew, MEMORY_CACHE_MULTIPLE, plan->memory_budget / REGIONS_PER_LARGEST);
    size_t offset = 0;
    for (int step = 0, is_last = 0; !is_last;) {
        double size = (double)SMALLEST_CHASE * exp2(step / 2.0);
        step += size < (double)crew_cache_bytes(crew) / 2 ? 1 : 2;
        is_last = size * 1.5 > largest;
        uint64_t bytes = (uint64_t)((is_last ? largest : size) / KERNEL_GRANULE) * KERNEL_GRANULE;
        Job *job = chase_job(plan, stage, "latency", crew, bytes, offset);
        job->timing.label.variant = small_pages ? "small pages" : "huge pages";
        offset += job->buffer_bytes;
    }
}

void plan_latency(Plan *plan)
{
    add_sweep(plan, "latency with huge pages", false);
    add_sweep(plan, "latency with small pages", true);
    const Crew *crew = whole_crew(plan);
    if (crew->count == 1)
        return;
    Stage *stage = plan_stage(plan, "latency under load", 0.8);
    Job *job = chase_job(plan, stage, "loaded_latency", crew,
                         plan_dram_size(crew, MEMORY_CACHE_MULTIPLE, plan->memory_budget), 0);
    /* The chase has only its thread's share of the working set. */
    job->timing.warm_up_iterations /= crew->count;
}
