/* Stands in for the OpenCL back end where it was not built. */
#include "gpu/device.h"

static bool count_devices(int *count, Failure *failure)
{
    return fail(failure, STATUS_UNAVAILABLE,
                "the worker was built without OpenCL, which needs the package opencl-c-headers");
}

const DeviceOperations opencl_operations = {.count = count_devices};
