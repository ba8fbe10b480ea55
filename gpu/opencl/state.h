/* An open OpenCL device, and the parts of the back end that work on it. */
#ifndef RAFTER_GPU_OPENCL_STATE_H
#define RAFTER_GPU_OPENCL_STATE_H

#include "gpu/device.h"
#include "gpu/opencl/loader.h"

struct Device {
    OpenCl cl;
    cl_device_id id;
    DeviceInfo info;
    cl_context context;
    cl_command_queue queue, aside;
    bool aside_is_busy;
    cl_program program;
    cl_kernel kernels[GPU_KERNELS];  /* NULL for those that the device cannot run */
    uint64_t own_bytes, taken_bytes; /* of its memory: ours now, and others' when it was opened */
    bool is_timing;
    cl_event first, last; /* of the commands under the timer; `last` is NULL while there is only one */
};

/* describe.c. The devices are the GPUs and CPUs of every platform. Finding one fills `cl`, `id` and `info`.
 */
bool opencl_count(int *count, Failure *failure);
bool opencl_find(Device *device, int index, Failure *failure);

/* program.c. Building fails with STATUS_UNAVAILABLE if the driver's compiler refuses the kernels. */
bool opencl_build(Device *device, Failure *failure);
bool opencl_set_arguments(Device *device, const KernelLaunch *launch, Failure *failure);
extern const char opencl_kernel_source[];

/* memory.c */
bool opencl_free_bytes(Device *device, uint64_t *bytes, Failure *failure);
bool opencl_allocate(Device *device, DeviceBuffer *buffer, Failure *failure);
void opencl_release(Device *device, DeviceBuffer *buffer);
bool opencl_hand_over(Device *device, DeviceBuffer *buffer, Direction direction, Failure *failure);
bool opencl_prefetch(Device *device, const DeviceBuffer *buffer, Direction direction, Failure *failure);

#endif
