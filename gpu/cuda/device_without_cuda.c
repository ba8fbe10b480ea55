/* Stands in for the CUDA back end where it was not built. */
#include "gpu/device.h"

static bool count_devices(int *count, Failure *failure)
{
    return fail(failure, STATUS_UNAVAILABLE, "the worker was built without CUDA, which needs nvcc");
}

const DeviceOperations cuda_operations = {.count = count_devices};
