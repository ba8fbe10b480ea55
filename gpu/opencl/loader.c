/* Finds OpenCL's functions, and words its errors. */
#include "gpu/opencl/loader.h"

#include <dlfcn.h>

bool opencl_load(OpenCl *cl, Failure *failure)
{
    void *library = dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_LOCAL);
    if (!library)
        return fail(failure, STATUS_UNAVAILABLE, "OpenCL cannot be loaded: %s", dlerror());
    bool is_whole = true;
#define FIND(name) cl->name = (__typeof__(cl->name))dlsym(library, "cl" #name);
#define REQUIRE(name) is_whole &= cl->name != NULL;
    OPENCL_FUNCTIONS(FIND)
    OPENCL_LATER_FUNCTIONS(FIND)
    OPENCL_FUNCTIONS(REQUIRE)
    return is_whole || fail(failure, STATUS_UNAVAILABLE, "libOpenCL.so.1 lacks a function that is needed");
}

bool opencl_succeeded(cl_int error, const char *call, Failure *failure)
{
    static const struct {
        cl_int error;
        Status status;
        const char *text;
    } known[] = {
        {CL_DEVICE_NOT_AVAILABLE, STATUS_UNAVAILABLE, "the device is not available"},
        {CL_COMPILER_NOT_AVAILABLE, STATUS_UNAVAILABLE, "the driver has no compiler"},
        {CL_MEM_OBJECT_ALLOCATION_FAILURE, STATUS_UNAVAILABLE, "out of memory"},
        {CL_INVALID_BUFFER_SIZE, STATUS_UNAVAILABLE, "the buffer is too large"},
        {CL_OUT_OF_HOST_MEMORY, STATUS_UNAVAILABLE, "the host is out of memory"},
        {CL_OUT_OF_RESOURCES, STATUS_FAILED, "the device is out of resources, or has faulted"},
        {CL_INVALID_WORK_GROUP_SIZE, STATUS_FAILED, "the work group is too large"},
    };
    if (error == CL_SUCCESS)
        return true;
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        if (known[i].error == error)
            return fail(failure, known[i].status, "%s: %s", call, known[i].text);
    return fail(failure, STATUS_FAILED, "%s: OpenCL error %d", call, error);
}
