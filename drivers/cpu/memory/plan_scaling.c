/* Plans peak rate and DRAM bandwidth against thread count. */
#include "drivers/cpu/memory/jobs.h"
#include "drivers/cpu/memory/stages.h"

/* Every count up to this, then about this many per doubling. */
enum { DENSE_COUNTS = 8 };

static void add_count(Plan *plan, Stage *stage, int threads)
{
    static const char *const compute[] = {"fma", "fma2_add1", "fma1_add1", "mul_add"};
    static const char *const memory[] = {"load4", "update4", "axpy", "triad_nt"};
    const Crew *crew = plan_crew(plan, "", NULL, threads);
    uint64_t size = memory_dram_size(plan, crew, budget_per_thread_count(plan));
    for (size_t i = 0; i < sizeof compute / sizeof *compute; i++)
        memory_job(plan, stage, TEST_PEAK_SCALING, crew, compute[i], 0, 0);
    int contest = ++plan->contests;
    for (size_t i = 0; i < sizeof memory / sizeof *memory; i++) {
        Job *job = memory_job(plan, stage, TEST_DRAM_SCALING, crew, memory[i], size, 0);
        if (job)
            job->timing.contest = contest;
    }
}

void plan_scaling(Plan *plan)
{
    Stage *stage = plan_stage(plan, "scaling with thread count", 3);
    stage->least_visits = 3;
    for (int threads = 1, step = 1; threads < plan->node->seats.count; threads += step) {
        add_count(plan, stage, threads);
        step *= threads == 2 * DENSE_COUNTS * step ? 2 : 1;
    }
    add_count(plan, stage, plan->node->seats.count);
}
