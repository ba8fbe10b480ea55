/* Plans peak rate and DRAM bandwidth against thread count. */
#include "drivers/cpu/memory/jobs.h"
#include "drivers/cpu/memory/stages.h"

static void add_count(Plan *plan, Detail detail, Stage *stage, int threads)
{
    static const char *const compute[] = {"fma", "fma2_add1", "fma1_add1", "mul_add"};
    static const char *const memory[] = {"update4", "load4", "triad_nt", "axpy"};
    const Crew *crew = plan_crew(plan, "", NULL, threads);
    uint64_t size = memory_dram_size(plan, detail, crew, budget_per_thread_count(plan));
    for (size_t i = 0; i < sizeof compute / sizeof *compute; i++)
        memory_job(plan, stage, TEST_PEAK_SCALING, crew, compute[i], 0, 0);
    int contest = ++plan->contests;
    for (size_t i = 0; i < (detail < DETAIL_COARSE ? sizeof memory / sizeof *memory : 2); i++) {
        Job *job = memory_job(plan, stage, TEST_DRAM_SCALING, crew, memory[i], size, 0);
        if (job)
            job->timing.contest = contest;
    }
}

void plan_scaling(Plan *plan, Detail detail)
{
    Stage *stage = plan_stage(plan, "scaling with thread count", 3);
    for (int threads = 1; threads > 0; threads = next_thread_count(plan, detail, threads))
        add_count(plan, detail, stage, threads);
}
