/* What is known of NVIDIA's devices and toolkits without asking either. It needs no toolkit to compile. */
#ifndef RAFTER_GPU_CUDA_NVIDIA_H
#define RAFTER_GPU_CUDA_NVIDIA_H

#include "gpu/cuda/kernels.h"
#include "gpu/device.h"

enum { NVIDIA_FP16_CAPABILITY = 53 }; /* the first with FP16 arithmetic */

/* Adds what follows from the attributes that the runtime has given. */
void nvidia_complete(DeviceInfo *info);

/* Host and device share one address space, and a buffer's handle is its address there. */
void *nvidia_address(Place place);
CudaArguments nvidia_arguments(const KernelLaunch *launch);

/* Fails with STATUS_UNAVAILABLE, the `cause`, and the way to get kernels for the device. The toolkit's
 * version is as CUDART_VERSION has it. */
bool nvidia_lacks_kernels(int capability, int toolkit_version, const char *cause, Failure *failure);

#endif
