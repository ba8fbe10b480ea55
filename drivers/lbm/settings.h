/* The solver's settings, which the front end also reads. */
#ifndef RAFTER_LBM_SETTINGS_H
#define RAFTER_LBM_SETTINGS_H

#include "common/options.h"
#include "common/records.h"

#define TEST_LBM "lbm"
/* Its kernels are "streams", "copy", "mul_add" and the ring, whose variant is its scope. */
#define TEST_LBM_INPUT "input"
#define KERNEL_RING "ring"

typedef struct {
    WorkerSettings worker;
    const char *isa;
    int cells;
} LbmSettings;

extern const Option lbm_options[];

#endif
