/* Sizes and jobs that several of the memory suite's stages need. */
#include "drivers/cpu/memory/jobs.h"

#include <math.h>

#include "common/size.h"
#include "drivers/cpu/work.h"
#include "kernels/chase.h"

#define SMALL_PAGE (4 * KIB)

const MemorySettings *memory_settings(const Plan *plan)
{
    return (const MemorySettings *)plan->settings;
}

uint64_t memory_dram_size(const Plan *plan, const Crew *crew, uint64_t most_bytes)
{
    return plan_dram_size(crew, memory_settings(plan)->cache_multiple, most_bytes);
}

Job *memory_job(Plan *plan, Stage *stage, const char *test, const Crew *crew, const char *name,
                uint64_t working_set, int parameter)
{
    const KernelSet *set = plan_widest(plan, "fp64");
    const Kernel *kernel = kernel_find(set, name);
    return kernel ? plan_job(plan, stage, test, crew, set, kernel, working_set, parameter) : NULL;
}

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

const Crew *whole_crew(Plan *plan)
{
    return plan_crew(plan, "", NULL, plan->node->seats.count);
}

uint64_t budget_per_thread_count(const Plan *plan)
{
    return (uint64_t)((double)plan->memory_budget / (1 + log(plan->node->seats.count)));
}

bool plan_is_coarse(const Plan *plan)
{
    return memory_settings(plan)->sizes_per_octave < 3;
}
