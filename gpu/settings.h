/* The GPU worker's settings. The front end links the table too, to check configurations. */
#ifndef RAFTER_GPU_SETTINGS_H
#define RAFTER_GPU_SETTINGS_H

#include <stdint.h>

#include "common/options.h"

enum { EVERY_DEVICE = -1 };

typedef struct {
    int device, sizes_per_octave, most_reuses;
    double seconds;
    uint64_t memory, transfer_size, study_size, host_stride;
    const char *out;
    bool dry_run, help;
} GpuSettings;

extern const Option gpu_options[];

#endif
