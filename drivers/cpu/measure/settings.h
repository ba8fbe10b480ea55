/* A single measurement's settings and the names in its samples, which the front end shares. */
#ifndef RAFTER_DRIVERS_CPU_MEASURE_SETTINGS_H
#define RAFTER_DRIVERS_CPU_MEASURE_SETTINGS_H

#include "drivers/cpu/settings.h"

#define TEST_MEASURE "measure"

typedef struct {
    CpuSettings cpu;
    int cache_multiple;
    uint64_t size;
    const char *kernel, *precision;
} MeasureSettings;

extern const Option measure_options[];

#endif
