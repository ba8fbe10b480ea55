/* The memory suite's order. */
#include "drivers/cpu/suite.h"
#include "drivers/cpu/memory/settings.h"
#include "drivers/cpu/memory/stages.h"

static bool plan_memory(Plan *plan, Failure *failure)
{
    plan_stream(plan);
    plan_many_streams(plan);
    plan_latency(plan);
    plan_scaling(plan);
    plan_numa(plan);
    plan_locality(plan);
    plan_intensity(plan);
    return true;
}

const CpuSuite memory_stages = {{"memory", memory_options, sizeof(MemorySettings), NULL}, plan_memory};
