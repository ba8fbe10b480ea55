/* The openmp suite: what the runtime's constructs cost. */
#include "suites/suite.h"

#include "drivers/openmp/settings.h"
#include "fit/audit.h"
#include "suites/openmp/parts.h"

const ShownConstruct shown_constructs[] = {
    {"parallel", "parallel", FAMILY_REGIONS},
    {"parallel_for", "parallel for", FAMILY_REGIONS},
    {"reduction", "parallel reduction", FAMILY_REGIONS},
    {"for", "for", FAMILY_REGIONS},
    {"barrier", "barrier", FAMILY_REGIONS},
    {"single", "single", FAMILY_REGIONS},
    {"nested", "nested parallel", FAMILY_REGIONS},
    {"critical", "critical", FAMILY_EXCLUSION},
    {"lock", "lock", FAMILY_EXCLUSION},
    {"atomic", "atomic", FAMILY_EXCLUSION},
    {"task", "task", FAMILY_TASKS},
    {"recursive_task", "recursive task", FAMILY_TASKS},
    {"runtime_schedule", "OMP_SCHEDULE's loop", FAMILY_SCHEDULES},
    {.name = NULL},
};

const char *const schedule_names[] = {"static", "dynamic", "guided", NULL};

static const KeyRow rows[] = {
    {"openmp.parallel", UNIT_SECONDS, .roles = KEY_MAIN, .meaning = "starting and ending a parallel region"},
    {"openmp.barrier", UNIT_SECONDS, .roles = KEY_MAIN | KEY_HEADLINE, .label = "OpenMP barrier",
     .meaning = "a barrier"},
    {"openmp.{for,single}", UNIT_SECONDS, .meaning = "that construct within a region, with its barrier"},
    {"openmp.{parallel_for,reduction}", UNIT_SECONDS,
     .meaning = "a region with a static loop, or with a sum"},
    {"openmp.{critical,lock,atomic}", UNIT_SECONDS,
     .meaning = "one thread's turn, while all threads contend"},
    {"openmp.{task,recursive_task}", UNIT_SECONDS,
     .meaning =
         "what a thread loses for each task that it runs: tasks from one thread, and in a binary tree"},
    {"openmp.nested", UNIT_SECONDS, .meaning = "a parallel region within another"},
    {"openmp.{static,dynamic,guided}.chunk{n}", UNIT_SECONDS,
     .meaning = "a loop of 64 iterations per thread, with that schedule"},
    {"openmp.runtime_schedule", UNIT_SECONDS, .meaning = "the same with the schedule in OMP_SCHEDULE"},
    {"openmp.{parallel_for,task}.least_work", UNIT_SECONDS,
     .meaning = "the serial time of a loop, or of a task, from which the team is faster than one thread"},
    {"openmp.{runtime,binding,variables}", UNIT_COUNT, .roles = KEY_TEXT,
     .meaning = "the library, how its threads were placed, and the user's variables"},
    {"openmp.{construct}", UNIT_SECONDS, .roles = KEY_CURVE, .meaning = "the cost by threads"},
    {"openmp.{static,dynamic,guided}.chunk1", UNIT_SECONDS, .roles = KEY_CURVE,
     .meaning = "the cost by threads"},
    {"openmp.{static,dynamic,guided}", UNIT_SECONDS, .roles = KEY_CURVE, .meaning = "the cost by chunk size"},
    {.pattern = NULL},
};

static const KeyTerm terms[] = {
    {"construct", "parallel,parallel_for,reduction,for,barrier,single,nested,critical,lock,atomic,task,"
                  "recursive_task,runtime_schedule"},
    {NULL, NULL},
};

static void audit(Machine *machine, const SeriesList *own)
{
    audit_follow_dram(machine, "openmp.*");
}

const Suite openmp_suite = {
    .name = OPENMP_SUITE,
    .summary = "the cost of OpenMP's regions, loops, barriers, locks and tasks, against the thread count",
    .method =
        "Each OpenMP construct is repeated around a short delay, and the time of the delays alone is "
        "subtracted, as "
        "in the EPCC benchmarks. A cost is that of the median sample. The user's OMP_* variables apply.",
    .options = openmp_options,
    .worker = "rafter-openmp",
    .needs = "hwloc and a compiler with OpenMP",
    .role = ROLE_SINGLE,
    .flags = SUITE_BY_DEFAULT | SUITE_KEEPS_OMP_VARIABLES,
    .seconds = {0.6, 2, 12},
    .keys = &(const KeyTable){.rows = rows, .terms = terms},
    .fit = openmp_fit,
    .audit = audit,
    .remark = openmp_remark,
    .summarize = openmp_summarize,
    .draw = openmp_draw,
};
