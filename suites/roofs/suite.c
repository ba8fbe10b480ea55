/* The roofs suite: the CPU's ceilings and levels, and every device's roofline. */
#include "suites/suite.h"

#include "drivers/cpu/roofs/settings.h"
#include "fit/levels.h"
#include "suites/roofs/audit.h"
#include "suites/roofs/fit_compute.h"
#include "suites/roofs/parts.h"

static void fit_roofs(Machine *machine, const SeriesList *own)
{
    fit_compute(machine, own);
    fit_narrow(machine, own);
    fit_levels(machine, own);
}

const Suite roofs_suite = {
    .name = "roofs",
    .summary = "compute ceilings and the bandwidth of every cache level and DRAM",
    .method = "CPU ceilings come from hand-vectorized loops that work in registers, on pinned threads. Each "
              "is the best of many short samples, which are interleaved with those of the other loops. The "
              "peak is the highest rate of any instruction mix; real code can approach the FMA ceiling. "
              "BF16, FP16 and INT8 peaks count two operations per multiply-add. "
              "Levels come from sweeping the working set of several loops. A level's roof is the highest "
              "loop's median, over sizes well inside the level, of each size's best sample, in named bytes. "
              "Its capacity is where the rate steps down, held against the caches that the system reports.",
    .options = roofs_options,
    .worker = CPU_WORKER,
    .parallel_worker = CPU_PARALLEL_WORKER,
    .needs = CPU_WORKER_NEEDS,
    .role = ROLE_THREADED,
    .flags = SUITE_BY_DEFAULT | SUITE_EACH_NODE,
    .seconds = {4.4, 28, 150},
    .keys = &roofs_keys,
    .fit = fit_roofs,
    .audit = audit_roofs,
    .remark = roofs_remark,
    .summarize = roofs_summarize,
    .draw = roofs_draw,
};
