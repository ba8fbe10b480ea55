/* Makes OpenCL's CPU device pass for a small GPU, so that the kernels run in the form that GPUs get. Linked
 * with --wrap=opencl_load. With DISGUISE=poor it also lacks FP64 and shared virtual memory. */
#include <stdlib.h>
#include <string.h>

#include "gpu/opencl/loader.h"

enum { PCI_BUS_INFO_KHR = 0x410f };

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming) */
bool __real_opencl_load(OpenCl *cl, Failure *failure);
bool __wrap_opencl_load(OpenCl *cl, Failure *failure);

static OpenCl real;

static cl_int answer_with(const void *value, size_t bytes, void *answer, size_t *answer_bytes)
{
    memcpy(answer, value, bytes);
    if (answer_bytes)
        *answer_bytes = bytes;
    return CL_SUCCESS;
}

static cl_int disguised_info(cl_device_id id, cl_device_info what, size_t room, void *answer, size_t *bytes)
{
    const char *disguise = getenv("DISGUISE");
    bool is_poor = disguise && strcmp(disguise, "poor") == 0;
    if (what == CL_DEVICE_TYPE)
        return answer_with(&(cl_device_type){CL_DEVICE_TYPE_GPU}, 8, answer, bytes);
    if (what == CL_DEVICE_MAX_COMPUTE_UNITS)
        return answer_with(&(cl_uint){1}, 4, answer, bytes);
    if (what == CL_DEVICE_LOCAL_MEM_TYPE)
        return answer_with(&(cl_uint){CL_LOCAL}, 4, answer, bytes);
    if (what == CL_DEVICE_MAX_MEM_ALLOC_SIZE)
        return answer_with(&(cl_ulong){6 << 20}, 8, answer, bytes);
    if (what == PCI_BUS_INFO_KHR)
        return answer_with((cl_uint[]){0xfffe, 0xc1, 2, 1}, 16, answer, bytes);
    if (is_poor && what == CL_DEVICE_EXTENSIONS)
        return answer_with("", 1, answer, bytes);
    if (is_poor && what == CL_DEVICE_SVM_CAPABILITIES)
        return CL_INVALID_VALUE;
    return real.GetDeviceInfo(id, what, room, answer, bytes);
}

bool __wrap_opencl_load(OpenCl *cl, Failure *failure)
{
    if (!__real_opencl_load(&real, failure))
        return false;
    *cl = real;
    cl->GetDeviceInfo = disguised_info;
    return true;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming) */
