/* The table of the OpenMP worker's settings. */
#include "drivers/openmp/settings.h"

const Option openmp_options[] = {
    WORKER_OPTIONS("2"),
    {"threads", OPTION_INTEGER, offsetof(OpenmpSettings, threads), NULL, 1, 4096, NULL,
     "the largest team (default: OMP_NUM_THREADS, or all that the placement offers)"},
    {"placement", OPTION_CHOICE, offsetof(OpenmpSettings, placement), "cores", 0, 0, PLACEMENT_CHOICES,
     "which CPUs get threads, unless OpenMP's variables say"},
    {"sample-seconds", OPTION_NUMBER, offsetof(OpenmpSettings, sample_seconds), "0.0002", 1e-5, 1, NULL,
     "the length of one timing"},
    OPTIONS_END,
};
