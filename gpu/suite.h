/* The GPU suite: takes the devices in turn, whatever becomes of each. */
#ifndef RAFTER_GPU_SUITE_H
#define RAFTER_GPU_SUITE_H

#include "common/writer.h"
#include "drivers/harness/team.h"
#include "gpu/roster.h"

typedef struct GpuSuite GpuSuite;

GpuSuite *gpu_suite_new(const GpuSettings *settings, const Team *team);
void gpu_suite_free(GpuSuite *suite);

/* Fails with STATUS_UNAVAILABLE when there is no device. */
bool gpu_suite_find_devices(GpuSuite *suite, Failure *failure);

/* Both fail with STATUS_UNAVAILABLE when no device can be opened. A run also fails, after the other devices
 * have been measured, if one is faulty. */
bool gpu_suite_print(GpuSuite *suite, FILE *out, Failure *failure);
bool gpu_suite_run(GpuSuite *suite, Writer *writer, Failure *failure);

#endif
