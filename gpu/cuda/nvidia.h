/* What is known of NVIDIA's devices and toolkits without asking either. It needs no toolkit to compile. */
#ifndef RAFTER_GPU_CUDA_NVIDIA_H
#define RAFTER_GPU_CUDA_NVIDIA_H

#include "gpu/device.h"

/* Fails with STATUS_UNAVAILABLE, the `cause`, and the way to get kernels for the device. The toolkit's
 * version is as CUDART_VERSION has it. */
bool nvidia_lacks_kernels(int capability, int toolkit_version, const char *cause, Failure *failure);

#endif
