/* The CPU worker's settings. The front end links the table too, to check configurations. */
#ifndef RAFTER_CPU_SETTINGS_H
#define RAFTER_CPU_SETTINGS_H

#include <stdint.h>

#include "common/options.h"

typedef enum { CPU_SUITE_ROOFS, CPU_SUITE_MEMORY, CPU_SUITE_MEASURE } CpuSuite;
typedef enum { PLACEMENT_CORES, PLACEMENT_COMPACT, PLACEMENT_SPREAD, PLACEMENT_L2 } Placement;

typedef struct {
    int suite;     /* a CpuSuite */
    int placement; /* a Placement */
    int threads, sizes_per_octave, vector_widths, cache_multiple;
    double seconds, sample_seconds;
    uint64_t memory, size;
    const char *out, *isa, *kernel, *precision;
    bool dry_run, help;
} CpuSettings;

extern const Option cpu_options[];

#endif
