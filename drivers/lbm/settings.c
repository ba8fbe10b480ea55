/* The table of the solver's settings. */
#include "drivers/lbm/settings.h"

#define AT(field) offsetof(LbmSettings, field)

const Option lbm_options[] = {
    WORKER_OPTIONS("5"),
    {"cells", OPTION_INTEGER, AT(cells), "110", 1, 4000, NULL, "the edge of each rank's cube of cells"},
    {"isa", OPTION_TEXT, AT(isa), NULL, 0, 0, NULL, "the instruction set (default: the widest)"},
    OPTIONS_END,
};
