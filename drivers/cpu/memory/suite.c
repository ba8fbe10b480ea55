/* The memory suite's order. */
#include "drivers/cpu/suite.h"
#include "drivers/cpu/memory/settings.h"
#include "drivers/cpu/memory/stages.h"

static bool plan_memory(Plan *plan, Failure *failure)
{
    /* Stages that need pages of their own kind come last, so that the others can hand theirs on. */
    static PlanPart *const parts[] = {
        plan_stream,    plan_many_streams, plan_stream_count, plan_scaling,        plan_locality,
        plan_intensity, plan_latency,      plan_numa,         plan_initialisation, NULL};
    budget_add_parts(plan, parts);
    return true;
}

const CpuSuite memory_stages = {{"memory", memory_options, sizeof(MemorySettings), NULL}, plan_memory};
