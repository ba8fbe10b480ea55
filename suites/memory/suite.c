/* The memory suite: what real access patterns get. */
#include "suites/suite.h"

#include "drivers/cpu/memory/settings.h"
#include "suites/memory/audit.h"
#include "suites/memory/fit_latency.h"
#include "suites/memory/fit_numa.h"
#include "suites/memory/fit_reuse.h"
#include "suites/memory/fit_scaling.h"
#include "suites/memory/fit_streams.h"
#include "suites/memory/parts.h"

static void fit_memory(Machine *machine, const SeriesList *own)
{
    fit_stream(machine, own);
    fit_many_streams(machine, own);
    fit_latency(machine, own);
    fit_scaling(machine, own);
    fit_numa(machine, own);
    fit_reuse(machine, own);
}

const Suite memory_suite = {
    .name = "memory",
    .summary = "STREAM, 2x19 streams, latency, scaling, NUMA, intensity and locality",
    .method =
        "STREAM and the many-stream copies run on arrays several times the size of the caches, and are their "
        "best samples in named bytes. A latency is the time of one load in a random chase through the level.",
    .options = memory_options,
    .worker = CPU_WORKER,
    .parallel_worker = CPU_PARALLEL_WORKER,
    .needs = CPU_WORKER_NEEDS,
    .role = ROLE_THREADED,
    .flags = SUITE_BY_DEFAULT | SUITE_EACH_NODE,
    .seconds = {12, 36, 200},
    .keys = &memory_keys,
    .fit = fit_memory,
    .audit = audit_memory,
    .summarize = memory_summarize,
    .draw = memory_draw,
};
