/* The solver's settings, which the front end also reads. */
#ifndef RAFTER_LBM_SETTINGS_H
#define RAFTER_LBM_SETTINGS_H

#include "common/options.h"
#include "common/records.h"

#define TEST_LBM "lbm"

typedef struct {
    WorkerSettings worker;
    const char *isa;
    int cells;
} LbmSettings;

extern const Option lbm_options[];

#endif
