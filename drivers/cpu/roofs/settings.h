/* The roofs suite's settings and the names in its samples, which the front end shares. */
#ifndef RAFTER_DRIVERS_CPU_ROOFS_SETTINGS_H
#define RAFTER_DRIVERS_CPU_ROOFS_SETTINGS_H

#include "drivers/cpu/settings.h"

#define TEST_COMPUTE "compute"
#define TEST_NARROW "narrow"
/* A narrow case whose instruction multiplies matrices. */
#define VARIANT_MATRIX "matrix"
/* 1 for a narrow case where the processor has a more capable set, which could not run. */
#define PARAMETER_OUTCLASSED "outclassed"

typedef struct {
    CpuSettings cpu;
    int sizes_per_octave, vector_widths, cache_multiple;
} RoofsSettings;

extern const Option roofs_options[];

#endif
