/* What a GPU's attributes allow. */
#ifndef RAFTER_SUITES_GPU_GPU_LIMITS_H
#define RAFTER_SUITES_GPU_GPU_LIMITS_H

#include "model/machine.h"

/* The flops per cycle that one multiprocessor can do: ceiling "fma", "nofma" or "tensor". 0 when unknown. */
double gpu_flops_per_cycle(const Machine *machine, const char *device, const char *precision,
                           const char *ceiling);

/* These set the figure's limit where the attributes give one, and make a figure above it unresolved. The
 * level is "shared", "l1", "dram", or "link" for one direction of the host link. */
void gpu_limit_flops(const Machine *machine, const char *device, double flops_per_cycle, Figure *figure);
void gpu_limit_bandwidth(const Machine *machine, const char *device, const char *level, double factor,
                         Figure *figure);

#endif
