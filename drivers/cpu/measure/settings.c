/* The table of a single measurement's settings. */
#include "drivers/cpu/measure/settings.h"

#define AT(field) offsetof(MeasureSettings, field)

const Option measure_options[] = {
    CPU_OPTIONS,
    {"kernel", OPTION_TEXT, AT(kernel), NULL, 0, 0, NULL, "the kernel"},
    {"precision", OPTION_TEXT, AT(precision), "fp64", 0, 0, NULL, "fp64, fp32, bf16, fp16 or int8"},
    {"size", OPTION_SIZE, AT(size), NULL, 1, 0x1p50, NULL,
     "the working set (default: one that lies in DRAM)"},
    {"cache-multiple", OPTION_INTEGER, AT(cache_multiple), "16", 4, 1024, NULL,
     "that default, as a multiple of the caches in use"},
    OPTIONS_END,
};
