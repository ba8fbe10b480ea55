/* The cores suite: what it costs to move a cache line between cores. */
#include "suites/suite.h"

#include "drivers/cpu/cores/settings.h"
#include "suites/cores/parts.h"

static const KeyRow rows[] = {
    {CORE_TO_CORE_KEY, UNIT_SECONDS, .roles = KEY_MAIN | KEY_HEADLINE, .label = "Core to core",
     .meaning = "the time for a cache line to pass one way, for the median pair of CPUs; also each pair's",
     .pair = {"from", "to"}},
    {"cpu.core_to_core.tier{n}.latency", UNIT_SECONDS,
     .meaning =
         "the same for the pairs that first share a group in this tier; tier 1 has the smallest groups"},
    {"cpu.core_to_core.tier{n}.groups", UNIT_COUNT,
     .meaning = "the groups that the times reveal; the last tier has one"},
    {"cpu.false_sharing.{plain,atomic}", UNIT_SECONDS,
     .meaning = "one update of a thread's own counter, where the counters lie side by side"},
    {"cpu.false_sharing.{plain,atomic}.padded", UNIT_SECONDS,
     .meaning = "the same with the counters far apart"},
    {"cpu.core_to_core.tier{n}", UNIT_COUNT, .roles = KEY_CURVE,
     .meaning = "for each CPU, the first CPU of its group"},
    {"cpu.core_to_core.reported.{core,l2,l3,numa,package}", UNIT_COUNT, .roles = KEY_CURVE,
     .meaning = "the same for the groups that hwloc reports"},
    {"cpu.false_sharing.{plain,atomic}", UNIT_SECONDS, .roles = KEY_CURVE,
     .meaning = "an update's time by the bytes from one counter to the next"},
    {.pattern = NULL},
};

const Suite cores_suite = {
    .name = CORES_SUITE,
    .summary =
        "the time for a cache line to pass between cores, the groups that it reveals, and false sharing",
    .method =
        "Two pinned threads hand a cache line back and forth by compare-and-swap. A pair's time is one way, "
        "and is its median sample. Groups are found from the times alone, and then held against hwloc's. For "
        "false sharing, each thread updates a counter of its own at some distance from the others.",
    .options = cores_options,
    .worker = CPU_WORKER,
    .needs = "hwloc",
    .role = ROLE_SINGLE,
    .flags = SUITE_BY_DEFAULT,
    .seconds = {0.4, 1, 4},
    .keys = &(const KeyTable){.rows = rows},
    .fit = cores_fit,
    .audit = cores_audit,
    .summarize = cores_summarize,
    .draw = cores_draw,
};
