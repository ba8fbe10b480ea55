/* The table of the cores suite's settings. */
#include "drivers/cpu/cores/settings.h"

const char *const shared_kind_names[SHARED_KINDS] = {"core", "l2", "l3", "numa", "package"};

const Option cores_options[] = {
    WORKER_OPTIONS("1"),
    {"threads", OPTION_INTEGER, offsetof(CpuSettings, threads), NULL, 1, 4096, NULL,
     "the most CPUs to pair (default: all that the placement offers)"},
    {"placement", OPTION_CHOICE, offsetof(CpuSettings, placement), "cores", 0, 0, PLACEMENT_CHOICES,
     "which CPUs are paired"},
    {"sample-seconds", OPTION_NUMBER, offsetof(CpuSettings, sample_seconds), "0.0001", 1e-5, 1, NULL,
     "the length of one timing"},
    {"stretch", OPTION_NUMBER, offsetof(CpuSettings, stretch), "1", 1, 1e6, NULL,
     "how many times the budget a large node may take before pairs are left out"},
    OPTIONS_END,
};
