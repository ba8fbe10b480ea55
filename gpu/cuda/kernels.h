/* How the CUDA kernels are called. */
#ifndef RAFTER_GPU_CUDA_KERNELS_H
#define RAFTER_GPU_CUDA_KERNELS_H

#include "gpu/kernels.h"

/* Every kernel takes just this, by value. */
typedef struct {
    void *to;
    const void *from;
    KernelReport *report;
    KernelArguments given;
} CudaArguments;

typedef void (*KernelFunction)(CudaArguments arguments);

#ifdef __cplusplus
extern "C" {
#endif

/* For cudaLaunchKernel. */
KernelFunction kernel_function(GpuKernel kernel);

#ifdef __cplusplus
}
#endif

#endif
