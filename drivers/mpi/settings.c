/* The table of the MPI worker's settings. */
#include "drivers/mpi/settings.h"

#define AT(field) offsetof(MpiSettings, field)

const Option mpi_options[] = {
    WORKER_OPTIONS("16"),
    {"tests", OPTION_CHOICE, AT(tests), "all", 0, 0, "all|pingpong|ring|collectives|links",
     "what to measure"},
    {"largest", OPTION_SIZE, AT(largest), "16MiB", 0x1p10, 0x1p30, NULL, "the largest message"},
    {"extra-sizes", OPTION_INTEGER, AT(extra_sizes), NULL, 0, MOST_EXTRA_SIZES, NULL,
     "the most sizes to add to a curve where it bends (default: 10 times the root of the seconds)"},
    {"cold-memory", OPTION_SIZE, AT(cold_memory), NULL, 0x1p20, 0x1p40, NULL,
     "what each rank's cache-cold messages rotate through (default: from the last-level cache)"},
    {"link-rounds", OPTION_INTEGER, AT(link_rounds), "10", 6, MOST_LINK_ROUNDS, NULL,
     "the most partners that each node's link is timed with"},
    {"sample-seconds", OPTION_NUMBER, AT(sample_seconds), "0.0002", 1e-6, 1, NULL,
     "the length of one timing"},
    {"visits", OPTION_INTEGER, AT(visits), NULL, 1, 1e6, NULL,
     "end when every case has been visited this often (default: use the whole budget)"},
    OPTIONS_END,
};
