/* Runs the real kernels' source on the host, one thread after another. */
#ifndef RAFTER_TESTS_EMULATOR_H
#define RAFTER_TESTS_EMULATOR_H

#include "gpu/cuda/kernels.h"

#ifdef __cplusplus
extern "C" {
#endif

void emulate(GpuKernel kernel, uint32_t blocks, uint32_t layers, uint32_t threads, CudaArguments arguments);

#ifdef __cplusplus
}
#endif

#endif
