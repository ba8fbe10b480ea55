/* The roofs suite's keys. */
#include "suites/roofs/parts.h"

static const KeyRow rows[] = {
    {"cpu.clock", UNIT_HERTZ, .roles = KEY_MAIN, .meaning = "the core clock under the fastest FP64 kernel"},
    {"cpu.fp64.peak", UNIT_FLOPS_PER_SECOND, .roles = KEY_CEILING | KEY_MAIN | KEY_HEADLINE,
     .label = "FP64 peak", .meaning = "the highest rate of any instruction mix"},
    {"cpu.fp32.peak", UNIT_FLOPS_PER_SECOND, .roles = KEY_CEILING | KEY_MAIN | KEY_HEADLINE,
     .label = "FP32 peak", .meaning = "the same in single precision"},
    {"cpu.fp64.fma", UNIT_FLOPS_PER_SECOND, .roles = KEY_CEILING | KEY_MAIN | KEY_HEADLINE,
     .label = "FP64 FMA", .meaning = "the rate of fused multiply-adds alone, which real code can approach"},
    {"cpu.{precision}.{ceiling}", UNIT_FLOPS_PER_SECOND, .roles = KEY_CEILING | KEY_MAIN,
     .meaning = "the other compute ceilings"},
    {"cpu.dram.bandwidth", UNIT_BYTES_PER_SECOND, COUNTING_NAMED,
     .roles = KEY_LEVEL | KEY_MAIN | KEY_HEADLINE, .label = "DRAM bandwidth",
     .meaning = "the roof of main memory"},
    {"cpu.{level}.bandwidth", UNIT_BYTES_PER_SECOND, COUNTING_NAMED, .roles = KEY_LEVEL | KEY_MAIN,
     .meaning = "a level's roof"},
    {"cpu.{level}.{kernel}.bandwidth", UNIT_BYTES_PER_SECOND, COUNTING_NAMED,
     .meaning = "one kernel's plateau in the level"},
    {"cpu.{cache}.capacity", UNIT_BYTES, .roles = KEY_MAIN, .meaning = "the measured size of one instance"},
    {"cpu.sweep.{kernel}", UNIT_BYTES_PER_SECOND, .roles = KEY_CURVE, .meaning = "bandwidth by working set"},
    {"cpu.{level}.plateau", UNIT_BYTES_PER_SECOND, .roles = KEY_CURVE,
     .meaning = "the roof, at the two ends of the sizes that it came from"},
    {"cpu.{nodes,packages,numa_nodes,cores,hardware_threads}", UNIT_COUNT, .roles = KEY_FACT,
     .meaning = "the hardware's counts"},
    {"cpu.{threads,ranks}", UNIT_COUNT, .roles = KEY_FACT, .meaning = "per node, as used"},
    {"cpu.{level}.size", UNIT_BYTES, .roles = KEY_FACT, .meaning = "the reported size of one instance"},
    {"cpu.{cache}.line", UNIT_BYTES, .roles = KEY_FACT, .meaning = "the line size"},
    {"cpu.{cache}.{ways,instances,cores}", UNIT_COUNT, .roles = KEY_FACT,
     .meaning = "associativity, instances on the node, and cores on each"},
    {"cpu.{model,architecture,os_release,dram.type}", UNIT_COUNT, .roles = KEY_TEXT,
     .meaning = "what the system or a data sheet calls them"},
    {.pattern = NULL},
};

const KeyTable roofs_keys = {.rows = rows};
