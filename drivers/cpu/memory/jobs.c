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

uint64_t memory_dram_size(const Plan *plan, Detail detail, const Crew *crew, uint64_t most_bytes)
{
    return budget_dram_size(crew, memory_settings(plan)->cache_multiple, most_bytes, detail);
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
    double nearer = 0, size = (double)working_set;
    for (int level = 0; level + 1 < crew->levels; level++)
        nearer += crew->cache_bytes[level];
    /* Two laps fill a core's own caches. Far past all caches no line stays, but the page tables must still be
     * brought in. */
    if (size > 2 * (double)crew_cache_bytes(crew)) {
        job->timing.warm_up_iterations = (int)(working_set / SMALL_PAGE / CHASE_LOADS_PER_ROUND);
    } else if (size <= (crew->levels > 1 ? nearer : (double)MIB) || crew->count > 1) {
        job->timing.warm_up_iterations = (int)(2 * working_set / sizeof(ChaseLine) / CHASE_LOADS_PER_ROUND);
    } else {
        job->ready = ready_chase;
        job->evicting_bytes = (size_t)fmin(2 * nearer, (double)offset);
    }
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

int next_thread_count(const Plan *plan, Detail detail, int threads)
{
    static const int per_doubling[] = {
        [DETAIL_WHOLE] = 16, [DETAIL_FINE] = 8, [DETAIL_MEDIUM] = 4, [DETAIL_COARSE] = 2, [DETAIL_LEAST] = 1};
    int all = plan->node->seats.count, step = 1;
    while (2 * step * per_doubling[detail] <= threads)
        step *= 2;
    return threads >= all ? 0 : (int)fmin(threads + step, all);
}

bool plan_is_coarse(const Plan *plan, Detail detail)
{
    return memory_settings(plan)->sizes_per_octave < 3 || detail >= DETAIL_MEDIUM;
}
