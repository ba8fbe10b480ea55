/* Plans the roofs suite: compute ceilings and the working-set sweep, interleaved in one stage. */
#include <string.h>

#include "drivers/cpu/roofs/settings.h"
#include "drivers/cpu/roofs/sweep.h"
#include "drivers/cpu/suite.h"
#include "kernels/narrow.h"

/* A level's roof rests on several sizes, and a compute ceiling on one case. */
enum { CEILING_EMPHASIS = 4, PEAK_EMPHASIS = 12 };
enum { MOST_CREWS = 2 + 2 * 4 };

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
    /* The spread of the threads' starts must stay below a percent of a peak's sample. */
    job->timing.sample_factor *= 2;
    bool fills_pipes = job->kernel->shape.chains > 1 && job->kernel->operation != OPERATION_DIVIDE;
    job->timing.emphasis = crew_emphasis(job->crew) * (fills_pipes ? PEAK_EMPHASIS : CEILING_EMPHASIS);
}

static void add_compute(Plan *plan, Stage *stage, const Crew *crew)
{
    /* Narrow sets come first, and within a set the least important kernel: wide vectors can hold the clock
     * down for a while after they end. */
    for (int lanes = 1; lanes <= KERNEL_ALIGNMENT; lanes *= 2)
        for (size_t i = 0; i < plan->catalog.count; i++) {
            const KernelSet *set = plan->catalog.sets[i];
            if (set->narrow || set->lanes != lanes ||
                set != catalog_widest(&plan->catalog, set->precision, lanes + 1))
                continue;
            for (size_t k = set->count; k-- > 0;)
                if (set->kernels[k].family == FAMILY_COMPUTE)
                    enter_contest(plan, stage,
                                  plan_job(plan, stage, TEST_COMPUTE, crew, set, &set->kernels[k], 0, 0));
        }
}

static bool is_outclassed(const Plan *plan, const char *precision)
{
    int best = plan_widest(plan, precision)->lanes;
    for (const KernelSet *const *set = narrow_sets; *set && !plan->settings->isa; set++)
        if (strcmp((*set)->precision, precision) == 0 && (*set)->lanes > best && catalog_obstacle(*set))
            return true;
    return false;
}

/* Every set runs, since the widest need not be the fastest. */
static void add_narrow(Plan *plan, Stage *stage, const Crew *crew)
{
    for (size_t i = 0; i < plan->catalog.count; i++) {
        const KernelSet *set = plan->catalog.sets[i];
        if (!set->narrow)
            continue;
        Job *job = plan_job(plan, stage, TEST_NARROW, crew, set, set->kernels, 0, 0);
        job->timing.sample_factor *= 2;
        job->timing.emphasis = crew_emphasis(crew) * PEAK_EMPHASIS;
        job->timing.label.variant = set->narrow->shape.rows > 1 ? VARIANT_MATRIX : NULL;
        if (is_outclassed(plan, set->precision))
            case_label_add(&job->timing.label, PARAMETER_OUTCLASSED, 1);
    }
}

static void add_stage(Plan *plan, Detail detail)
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
        add_narrow(plan, stage, crews[i]);
        sweep_add(plan, stage, crews[i], plan->memory_budget / (uint64_t)count, detail);
    }
}

static bool plan_roofs(Plan *plan, Failure *failure)
{
    budget_add_parts(plan, (PlanPart *const[]){add_stage, NULL});
    return true;
}

const CpuSuite roofs_stages = {{"roofs", roofs_options, sizeof(RoofsSettings), NULL}, plan_roofs};
