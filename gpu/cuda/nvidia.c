/* Draws conclusions from a compute capability, and turns places into addresses. */
#include "gpu/cuda/nvidia.h"

#include <stdlib.h>
#include <string.h>

/* Elsewhere cuBLAS would run on the ordinary units, and the figure would bear the wrong name. */
static bool has_tensor_cores(const DeviceInfo *info, TensorType type)
{
    if (type == TENSOR_FP64)
        return info->capability >= 80 && info->fp64_ratio > 0 && info->fp64_ratio <= 4;
    /* The small Turing chips have none, and only their names tell them from the large ones. */
    if (info->capability == 75)
        return type == TENSOR_FP16 &&
               (strstr(info->model, "RTX") || strstr(info->model, "Tesla") || strstr(info->model, "T4G"));
    return info->capability >= (type == TENSOR_TF32 ? 80 : 70);
}

void nvidia_complete(DeviceInfo *info)
{
    /* No attribute gives L1's size. It shares an array with shared memory, whose size stands in for it. */
    info->l1_bytes = info->shared_bytes;
    info->knows_caches = info->reads_clock = true;
    info->most_threads = 1024;
    info->vector_bytes = 16;
    info->most_buffer_bytes = info->memory_bytes;
    info->lanes[PRECISION_FP64] = info->lanes[PRECISION_FP32] = 1;
    info->lanes[PRECISION_FP16] = info->capability >= NVIDIA_FP16_CAPABILITY ? 2 : 0;
    for (TensorType type = 0; type < TENSOR_TYPES; type++)
        info->has_tensor[type] = has_tensor_cores(info, type);
    if (!info->has_tensor[TENSOR_FP16])
        info->tensor_obstacle = "the device has none";
    /* With this variable at 0, cuBLAS quietly runs TF32 products on the ordinary units. */
    const char *setting = getenv("NVIDIA_TF32_OVERRIDE");
    if (setting && strcmp(setting, "0") == 0)
        info->tf32_obstacle = "NVIDIA_TF32_OVERRIDE turns it off";
}

void *nvidia_address(Place place)
{
    if (!place.buffer)
        return NULL;
    return (char *)(place.buffer->handle ? place.buffer->handle : place.buffer->host) + place.offset;
}

CudaArguments nvidia_arguments(const KernelLaunch *launch)
{
    return (CudaArguments){nvidia_address(launch->to), nvidia_address(launch->from),
                           nvidia_address(launch->report), launch->arguments};
}

bool nvidia_lacks_kernels(int capability, int toolkit_version, const char *cause, Failure *failure)
{
    static const struct {
        int below_capability, last_toolkit;
    } retired[] = {{35, 10}, {50, 11}, {75, 12}};
    for (size_t i = 0; i < sizeof retired / sizeof *retired; i++)
        if (capability < retired[i].below_capability && toolkit_version / 1000 > retired[i].last_toolkit)
            return fail(failure, STATUS_UNAVAILABLE,
                        "CUDA %d cannot compile for compute capability %d.%d; rebuild with CUDA %d",
                        toolkit_version / 1000, capability / 10, capability % 10, retired[i].last_toolkit);
    return fail(failure, STATUS_UNAVAILABLE, "%s; rebuild with %d in CUDA_ARCHS", cause, capability);
}
