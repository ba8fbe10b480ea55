/* Plans a single measurement of one kernel. */
#include "drivers/cpu/suite.h"
#include "common/size.h"
#include "drivers/cpu/measure/settings.h"

/* The streams of a D3Q19 code, and a polynomial at one flop per byte in FP64. */
enum { DEFAULT_STREAMS = 19, DEFAULT_FLOPS_PER_ELEMENT = 16 };

static bool plan_measure(Plan *plan, Failure *failure)
{
    const MeasureSettings *settings = (const MeasureSettings *)plan->settings;
    const KernelSet *set = plan_widest(plan, settings->precision);
    if (!set)
        return fail(failure, STATUS_BAD_INPUT,
                    "precision must be fp64 or fp32, or bf16, fp16 or int8 where rafter list has a set that "
                    "runs here, not \"%s\"",
                    settings->precision);
    if (!settings->kernel)
        return fail(failure, STATUS_BAD_INPUT, "--suite measure needs --kernel");
    const Kernel *kernel = kernel_find(set, settings->kernel);
    if (!kernel)
        return fail(failure, STATUS_BAD_INPUT, "unknown kernel \"%s\" for %s; rafter list names them",
                    settings->kernel, set->isa);

    const Crew *crew = plan_crew(plan, "", NULL, plan->node->seats.count);
    int parameter = kernel->family == FAMILY_STREAMS ? DEFAULT_STREAMS : DEFAULT_FLOPS_PER_ELEMENT;
    uint64_t least = (uint64_t)kernel_arrays(kernel, parameter) * KERNEL_GRANULE * (uint64_t)crew->count;
    uint64_t size =
        settings->size ? settings->size : plan_dram_size(crew, settings->cache_multiple, plan->memory_budget);
    if (least == 0 && settings->size)
        return fail(failure, STATUS_BAD_INPUT, "%s works in registers and takes no size", kernel->name);
    if (size < least)
        return fail(failure, STATUS_BAD_INPUT, "size %s is too small: %s on %d threads needs at least %s",
                    size_text((double)size).text, kernel->name, crew->count, size_text((double)least).text);
    if (size > plan->memory_budget)
        return fail(failure, STATUS_BAD_INPUT, "size %s is more than the %s of memory that may be used",
                    size_text((double)size).text, size_text((double)plan->memory_budget).text);
    plan_job(plan, plan_stage(plan, kernel->name, 1), TEST_MEASURE, crew, set, kernel,
             least ? size / least * least : 0, parameter);
    return true;
}

const CpuSuite measure_stages = {{"measure", measure_options, sizeof(MeasureSettings), NULL}, plan_measure};
