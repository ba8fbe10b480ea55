/* The tables of the loops' settings and shapes. */
#include "drivers/cpu/loops/settings.h"

const Option loops_options[] = {
    CPU_OPTIONS,
    {"cache-multiple", OPTION_INTEGER, offsetof(LoopsSettings, cache_multiple), "8", 4, 1024, NULL,
     "the working set in DRAM, as a multiple of the caches in use"},
    OPTIONS_END,
};

#define BYTES(read, written, updated)                                                                        \
    {                                                                                                        \
        read, written, updated                                                                               \
    }
#define SHAPE(name, description, arrays, flops, is_fused, unaligned, named, planes, own)                     \
    {#name, description, arrays, flops, is_fused, unaligned, BYTES named, BYTES planes, BYTES own},
const LoopShape loop_shapes[] = {PLAIN_LOOPS(SHAPE){.name = NULL}};
