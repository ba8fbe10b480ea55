/* The solver's settings, which the front end also reads. */
#ifndef RAFTER_LBM_SETTINGS_H
#define RAFTER_LBM_SETTINGS_H

#include "common/options.h"

typedef struct {
    const char *out, *isa;
    bool dry_run, help;
    int cells;
    double seconds;
} LbmSettings;

extern const Option lbm_options[];

#endif
