/* The settings that all the CPU worker's suites have. Each suite's own begin with them. */
#ifndef RAFTER_DRIVERS_CPU_SETTINGS_H
#define RAFTER_DRIVERS_CPU_SETTINGS_H

#include <stdint.h>

#include "common/options.h"
#include "common/records.h"
#include "drivers/node/settings.h"

typedef struct {
    WorkerSettings worker;
    int placement; /* a Placement */
    int threads;
    double sample_seconds, stretch;
    uint64_t memory;
    const char *isa;
} CpuSettings;

/* clang-format off */
#define CPU_OPTIONS \
    WORKER_OPTIONS("20"), \
    {"threads", OPTION_INTEGER, offsetof(CpuSettings, threads), NULL, 1, 4096, NULL, \
     "threads per rank (default: all that the placement offers)"}, \
    {"placement", OPTION_CHOICE, offsetof(CpuSettings, placement), "cores", 0, 0, PLACEMENT_CHOICES, \
     "which CPUs get threads"}, \
    {"sample-seconds", OPTION_NUMBER, offsetof(CpuSettings, sample_seconds), "0.0001", 1e-5, 1, NULL, \
     "the length of one timing"}, \
    {"stretch", OPTION_NUMBER, offsetof(CpuSettings, stretch), "1", 1, 1e6, NULL, \
     "how many times the budget a large node may take before tests are thinned out"}, \
    {"memory", OPTION_SIZE, offsetof(CpuSettings, memory), NULL, 0x1p23, 0x1p50, NULL, \
     "the most memory to use per node (default: under half of what is allowed)"}, \
    {"isa", OPTION_TEXT, offsetof(CpuSettings, isa), NULL, 0, 0, NULL, "use only this instruction set"}
/* clang-format on */

/* Of the pages that were checked, the part on the memory node that the case asked for. */
#define PARAMETER_PLACED_SHARE "placed_share"

/* For a suite's descriptor in the front end. */
#define CPU_WORKER "rafter-cpu"
#define CPU_PARALLEL_WORKER "rafter-hybrid"
#define CPU_WORKER_NEEDS "hwloc, and for ranks an MPI compiler"

#endif
