/* Asks the driver's management library, which is loaded at run time, who else uses a device. */
#ifndef RAFTER_GPU_CUDA_NVML_H
#define RAFTER_GPU_CUDA_NVML_H

/* The processes that have a compute context on the device, the caller included. 0 when it is not known. */
int nvml_count_processes(const char *uuid);

#endif
