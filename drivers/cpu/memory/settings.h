/* The memory suite's settings and the names in its samples, which the front end shares. */
#ifndef RAFTER_DRIVERS_CPU_MEMORY_SETTINGS_H
#define RAFTER_DRIVERS_CPU_MEMORY_SETTINGS_H

#include "drivers/cpu/settings.h"

#define TEST_STREAM "stream"
#define TEST_WRITE_ALLOCATE "write_allocate"
#define TEST_TWO_STREAMS "two_streams"
#define TEST_LATTICE "lattice"
#define TEST_STREAM_COUNT "stream_count"
#define TEST_LATENCY "latency"
#define TEST_LOADED_LATENCY "loaded_latency"
#define TEST_PEAK_SCALING "peak_scaling"
#define TEST_DRAM_SCALING "dram_scaling"
#define TEST_NUMA_BANDWIDTH "numa_bandwidth"
#define TEST_NUMA_LATENCY "numa_latency"
#define TEST_INITIALISATION "initialisation"
#define TEST_INTENSITY "intensity"
#define TEST_LOCALITY "locality"

#define VARIANT_HUGE_PAGES "huge pages"
#define VARIANT_SMALL_PAGES "small pages"
#define VARIANT_FIRST_TOUCH "first touch"
#define VARIANT_SERIAL_TOUCH "serial"
#define VARIANT_POWER_OF_TWO "power-of-two"

#define PARAMETER_ARRAY_BYTES "array_bytes"
#define PARAMETER_STREAMS "streams"
#define PARAMETER_MEMORY "memory"
#define PARAMETER_BLOCK "block"
#define PARAMETER_REUSES "reuses"

typedef struct {
    CpuSettings cpu;
    int sizes_per_octave, vector_widths, cache_multiple;
} MemorySettings;

extern const Option memory_options[];

#endif
