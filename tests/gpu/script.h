/* The scripted node's settings and its devices' descriptions. SCRIPT holds words such as "devices=2
 * managed=0" that change them; `scripted` lists them where they are used. */
#ifndef RAFTER_TESTS_GPU_SCRIPT_H
#define RAFTER_TESTS_GPU_SCRIPT_H

#include "gpu/device.h"

enum { MULTIPROCESSORS = 2, FP32_LANES = 128, L1_BYTES = 64 * 1024, L2_BYTES = 2 * 1024 * 1024 };

double scripted(const char *name, double usual);

bool script_count_cuda(int *count, Failure *failure);
bool script_describe_cuda(int index, DeviceInfo *info, Failure *failure);

/* OpenCL shows CUDA's devices again, and then its own: GPUs with all the limits to expect, and last CPUs. */
bool script_count_opencl(int *count, Failure *failure);
bool script_describe_opencl(int index, DeviceInfo *info, Failure *failure);

#endif
