/* Plans the plain loops in every level, on one thread and on all, in turns with the kernels that predict
 * them. */
#include "drivers/cpu/suite.h"

#include "drivers/cpu/budget.h"
#include "drivers/cpu/loops/plain_loops.h"
#include "drivers/cpu/loops/settings.h"

/* Beyond L2, three planes of this part of it fit there with room to spare, and not in L1. */
enum { PLANES_PER_L2 = 16, SMALL_PLANE = 2 * LOOP_ROW, MEMORY_EMPHASIS = 2 };

static void add_inputs(Plan *plan, Stage *stage, const Crew *crew, const char *level, uint64_t size)
{
    static const char *const names[] = {"load",         "load4", "store",  "copy",    "load2_store1",
                                        "load3_store2", "triad", "update", "update4", "axpy"};
    const KernelSet *set = plan_widest(plan, "fp64");
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        plan_job(plan, stage, TEST_LOOP_INPUT, crew, set, kernel_find(set, names[i]), size, 0)
            ->timing.label.variant = level;
}

static void add_loops(Plan *plan, Stage *stage, const Crew *crew, const char *level, uint64_t size, int plane)
{
    const KernelSet *set = plan_widest(plan, "fp64");
    const Kernel *loop = plain_loops_find(set->isa);
    for (const LoopShape *shape = loop_shapes; shape->name; shape++, loop++) {
        Job *job = plan_job(plan, stage, TEST_LOOP, crew, set, loop, size, plane);
        CaseLabel *label = &job->timing.label;
        label->variant = level;
        double cells = (double)plain_loop_cells(loop, &job->arguments) * crew->count;
        case_label_add(label, PARAMETER_CELLS, cells);
        case_label_add(label, PARAMETER_VECTOR_BYTES, (double)set->lanes * set->element_bytes);
        label->flops = cells * shape->flops;
        label->bytes = cells * (shape->own.read + shape->own.written + 2 * shape->own.updated);
        label->traffic = label->bytes + cells * shape->own.written;
    }
}

static void add_crew(Plan *plan, Stage *stage, const Crew *crew, Detail detail)
{
    const KernelSet *set = plan_widest(plan, "fp64");
    plan_job(plan, stage, TEST_LOOP_INPUT, crew, set, kernel_find(set, "mul_add"), 0, 0);
    if (set->has_fma)
        plan_job(plan, stage, TEST_LOOP_INPUT, crew, set, kernel_find(set, "fma"), 0, 0);
    double l2_cells = crew->levels > 1 ? crew->cache_bytes[1] / crew->count / sizeof(double) : 0;
    int large_plane = SMALL_PLANE * (1 + (int)l2_cells / PLANES_PER_L2 / SMALL_PLANE);
    int multiple = ((const LoopsSettings *)plan->settings)->cache_multiple;
    for (int level = 0; level <= crew->levels; level++) {
        bool is_cache = level < crew->levels;
        const char *name = is_cache ? crew_level_name(level) : "dram";
        uint64_t size = is_cache ? crew_size_inside(crew, level)
                                 : budget_dram_size(crew, multiple, plan->memory_budget / 2, detail);
        if (size > plan->memory_budget / 2)
            continue;
        size_t first = stage->job_count;
        add_inputs(plan, stage, crew, name, size);
        add_loops(plan, stage, crew, name, size, level < 2 && is_cache ? SMALL_PLANE : large_plane);
        for (Job *job = stage->jobs + first; job < stage->jobs + stage->job_count; job++) {
            job->timing.warm_up_iterations = is_cache ? 2 : 1;
            job->timing.emphasis = is_cache ? 1 : MEMORY_EMPHASIS;
        }
    }
}

static void add_stage(Plan *plan, Detail detail)
{
    Stage *stage = plan_stage(plan, "plain loops, and the kernels that predict them", 1);
    add_crew(plan, stage, plan_crew(plan, "", NULL, plan->node->seats.count), detail);
    if (plan->node->seats.count > 1)
        add_crew(plan, stage, plan_crew(plan, "", NULL, 1), detail);
}

static bool plan_loops(Plan *plan, Failure *failure)
{
    budget_add_parts(plan, (PlanPart *const[]){add_stage, NULL});
    return true;
}

const CpuSuite loops_stages = {{LOOPS_SUITE, loops_options, sizeof(LoopsSettings), NULL}, plan_loops};
