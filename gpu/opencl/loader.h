/* OpenCL's functions. Its loader is opened at run time, so that the worker starts on nodes without one. */
#ifndef RAFTER_GPU_OPENCL_LOADER_H
#define RAFTER_GPU_OPENCL_LOADER_H

#define CL_TARGET_OPENCL_VERSION 210
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>

#include "common/failure.h"

/* clang-format off */
#define OPENCL_FUNCTIONS(X) \
    X(GetPlatformIDs) X(GetPlatformInfo) X(GetDeviceIDs) X(GetDeviceInfo) X(CreateContext) X(ReleaseContext) \
    X(CreateCommandQueue) X(ReleaseCommandQueue) X(Flush) X(Finish) X(CreateProgramWithSource) X(BuildProgram) \
    X(GetProgramBuildInfo) X(ReleaseProgram) X(CreateKernel) X(ReleaseKernel) X(SetKernelArg) \
    X(EnqueueNDRangeKernel) X(CreateBuffer) X(ReleaseMemObject) X(EnqueueMapBuffer) X(EnqueueUnmapMemObject) \
    X(EnqueueReadBuffer) X(EnqueueWriteBuffer) X(EnqueueCopyBuffer) X(GetEventProfilingInfo) X(ReleaseEvent)
/* NULL with a loader that is older than they are. */
#define OPENCL_LATER_FUNCTIONS(X) \
    X(SVMAlloc) X(SVMFree) X(EnqueueSVMMap) X(EnqueueSVMUnmap) X(SetKernelArgSVMPointer) X(EnqueueSVMMigrateMem)

#define OPENCL_MEMBER(name) __typeof__(cl##name) *name; /* NOLINT(bugprone-macro-parentheses) */
typedef struct {
    OPENCL_FUNCTIONS(OPENCL_MEMBER)
    OPENCL_LATER_FUNCTIONS(OPENCL_MEMBER)
} OpenCl;
/* clang-format on */

/* Fails with STATUS_UNAVAILABLE. The library stays loaded. */
bool opencl_load(OpenCl *cl, Failure *failure);

/* False, with a failure that names the call, unless `error` is CL_SUCCESS. */
bool opencl_succeeded(cl_int error, const char *call, Failure *failure);

/* For functions that have `device` and `failure`. */
#define CALL(name, ...) opencl_succeeded(device->cl.name(__VA_ARGS__), "cl" #name, failure)

#endif
