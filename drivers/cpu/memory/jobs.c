/* The memory suite's order, and what its parts share. */
#include "drivers/cpu/memory/jobs.h"

#include <math.h>

Job *memory_job(Plan *plan, Stage *stage, const char *test, const Crew *crew, const char *name,
                uint64_t working_set, int parameter)
{
    const KernelSet *set = plan_widest(plan, "fp64");
    const Kernel *kernel = kernel_find(set, name);
    return kernel ? plan_job(plan, stage, test, crew, set, kernel, working_set, parameter) : NULL;
}

const Crew *whole_crew(Plan *plan)
{
    return plan_crew(plan, "", NULL, plan->node->seat_count);
}

uint64_t budget_per_thread_count(const Plan *plan)
{
    return (uint64_t)((double)plan->memory_budget / (1 + log(plan->node->seat_count)));
}

bool plan_is_coarse(const Plan *plan)
{
    return plan->settings->sizes_per_octave < 3;
}

void plan_memory(Plan *plan)
{
    plan_stream(plan);
    plan_many_streams(plan);
    plan_latency(plan);
    plan_scaling(plan);
    plan_numa(plan);
    plan_locality(plan);
    plan_intensity(plan);
}
