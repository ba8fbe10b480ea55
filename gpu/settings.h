/* The GPU worker's settings. The front end links the table too, to check configurations. */
#ifndef RAFTER_GPU_SETTINGS_H
#define RAFTER_GPU_SETTINGS_H

#include <stdint.h>

#include "common/options.h"
#include "common/records.h"

#define GPU_TEST_COMPUTE "compute"
#define GPU_TEST_SHARED "shared"
#define GPU_TEST_STREAMS "streams"
#define GPU_TEST_MEMCPY "memcpy"
#define GPU_TEST_INTENSITY "intensity"
#define GPU_TEST_LAUNCH "launch"
#define GPU_TEST_TRANSFER "transfer"
#define GPU_TEST_TENSOR "tensor"
#define GPU_TEST_STUDY "study"

/* Facts that a device has only if it was shared. */
#define GPU_FACT_OTHER_PROCESSES "other_processes"
#define GPU_FACT_TAKEN_BYTES "dram.taken"

enum { EVERY_DEVICE = -1 };
enum { BACKEND_ANY, BACKEND_CUDA, BACKEND_OPENCL };

typedef struct {
    WorkerSettings worker;
    int backend, device, sizes_per_octave, most_reuses;
    double patience;
    uint64_t memory, transfer_size, study_size, host_stride;
} GpuSettings;

extern const Option gpu_options[];

#endif
