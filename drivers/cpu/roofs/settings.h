/* The roofs suite's settings and the names in its samples, which the front end shares. */
#ifndef RAFTER_DRIVERS_CPU_ROOFS_SETTINGS_H
#define RAFTER_DRIVERS_CPU_ROOFS_SETTINGS_H

#include "drivers/cpu/settings.h"

#define TEST_COMPUTE "compute"

typedef struct {
    CpuSettings cpu;
    int sizes_per_octave, vector_widths, cache_multiple;
} RoofsSettings;

extern const Option roofs_options[];

#endif
