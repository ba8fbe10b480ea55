/* The table of the libraries suite's settings. */
#include "drivers/libraries/settings.h"

#define AT(field) offsetof(LibrariesSettings, field)

const Option libraries_options[] = {
    WORKER_OPTIONS("15"),
    {"blas", OPTION_TEXT, AT(blas), NULL, 0, 0, NULL,
     "the BLAS, as a shared library (default: the system's)"},
    {"threads", OPTION_INTEGER, AT(threads), NULL, 1, 4096, NULL,
     "threads (default: all that the placement offers)"},
    {"placement", OPTION_CHOICE, AT(placement), "cores", 0, 0, PLACEMENT_CHOICES, "which CPUs get threads"},
    {"largest-order", OPTION_INTEGER, AT(largest_order), "16384", 16, 32768, NULL,
     "the most rows of a matrix; time and memory may allow fewer"},
    OPTIONS_END,
};
