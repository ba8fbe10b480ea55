/* The table of the roofs suite's settings. */
#include "drivers/cpu/roofs/settings.h"

#define AT(field) offsetof(RoofsSettings, field)

const Option roofs_options[] = {
    CPU_OPTIONS,
    {"sizes-per-octave", OPTION_INTEGER, AT(sizes_per_octave), "3", 1, 16, NULL,
     "working sets per doubling of size; below 3, only where a level ends"},
    {"vector-widths", OPTION_INTEGER, AT(vector_widths), "1", 1, 4, NULL,
     "how many vector widths the sweep tries, widest first"},
    {"cache-multiple", OPTION_INTEGER, AT(cache_multiple), "16", 4, 1024, NULL,
     "the largest working set, as a multiple of the caches in use"},
    OPTIONS_END,
};
