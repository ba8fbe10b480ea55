/* Draws conclusions from a compute capability. */
#include "gpu/cuda/nvidia.h"

#include <stddef.h>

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
