/* The table of the memory suite's settings. */
#include "drivers/cpu/memory/settings.h"

#define AT(field) offsetof(MemorySettings, field)

const Option memory_options[] = {
    CPU_OPTIONS,
    {"sizes-per-octave", OPTION_INTEGER, AT(sizes_per_octave), "3", 1, 16, NULL,
     "below 3, the stream counts and the locality map are coarser"},
    {"vector-widths", OPTION_INTEGER, AT(vector_widths), "1", 1, 4, NULL,
     "how many vector widths STREAM tries, widest first"},
    {"cache-multiple", OPTION_INTEGER, AT(cache_multiple), "8", 4, 1024, NULL,
     "a DRAM test's working set, as a multiple of the caches in use"},
    OPTIONS_END,
};
