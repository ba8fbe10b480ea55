/* Compiles kernels.cl for a device, and passes a launch's arguments. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gpu/opencl/state.h"

/* The threads whose loads lie side by side on a GPU: the widest that run in step. */
enum { GPU_WAVE = 64 };
enum { TO_ARGUMENT = 0, FROM_ARGUMENT = 2, REPORT_ARGUMENT = 4 };

static const char *const names[GPU_KERNELS] = {
    [GPU_EMPTY] = "empty",
    [GPU_FILL] = "fill",
    [GPU_FMA_FP64] = "fma_fp64",
    [GPU_FMA_FP32] = "fma_fp32",
    [GPU_FMA_FP16] = "fma_fp16",
    [GPU_MUL_ADD_FP64] = "mul_add_fp64",
    [GPU_MUL_ADD_FP32] = "mul_add_fp32",
    [GPU_MUL_ADD_FP16] = "mul_add_fp16",
    [GPU_SHARED] = "shared_load",
    [GPU_RESIDENT_LOAD] = "resident_load",
    [GPU_RESIDENT_POLYNOMIAL] = "resident_polynomial",
    [GPU_LOAD] = "tile_load",
    [GPU_POLYNOMIAL] = "tile_polynomial",
    [GPU_COPY] = "tile_copy",
    [GPU_UPDATE] = "tile_update",
    [GPU_STREAMS] = "streams_copy",
};

/* Warnings are off because some drivers print them. */
static void write_options(const DeviceInfo *info, FILE *out)
{
    static const struct {
        const char *name, *scalar;
    } types[PRECISIONS] = {{"FP64", "double"}, {"FP32", "float"}, {"FP16", "half"}};
    fprintf(out,
            "-w -DCHAINS=%d -DCHAIN_STEPS=%d -DVECTORS_PER_ROUND=%d -DSHARED_THREADS=%d -DSTREAM_COUNT=%d",
            GPU_CHAINS, GPU_CHAIN_STEPS, GPU_VECTORS_PER_ROUND, GPU_SHARED_THREADS, GPU_STREAM_COUNT);
    fprintf(out, " -DCHECKSUM_WORD=%zu -DVECTOR_WORDS=%u -DVECTOR_DOUBLES=%u -DWAVE=%d -DHAS_SHARED=%d",
            offsetof(KernelReport, checksum) / 4, info->vector_bytes / 4, info->vector_bytes / 8,
            info->is_cpu ? 1 : GPU_WAVE, info->shared_bytes > 0);
    for (Precision precision = 0; precision < PRECISIONS; precision++) {
        const char *name = types[precision].name;
        fprintf(out, " -D%s_LANES=%u -D%s=%s", name, info->lanes[precision], name, types[precision].scalar);
        if (info->lanes[precision] > 1)
            fprintf(out, "%u", info->lanes[precision]);
    }
}

static bool fail_with_log(const Device *device, cl_int error, Failure *failure)
{
    size_t bytes = 0;
    device->cl.GetProgramBuildInfo(device->program, device->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &bytes);
    char *log = calloc(bytes + 1, 1);
    if (!log)
        abort();
    device->cl.GetProgramBuildInfo(device->program, device->id, CL_PROGRAM_BUILD_LOG, bytes, log, NULL);
    const char *line = strstr(log, "error");
    line = line ? line : log;
    fail(failure, STATUS_UNAVAILABLE, "the driver cannot compile the kernels (OpenCL error %d): %.*s", error,
         (int)strcspn(line, "\r\n"), line);
    free(log);
    return false;
}

bool opencl_build(Device *device, Failure *failure)
{
    const char *source = opencl_kernel_source;
    cl_int error = CL_SUCCESS;
    device->program = device->cl.CreateProgramWithSource(device->context, 1, &source, NULL, &error);
    if (!opencl_succeeded(error, "clCreateProgramWithSource", failure))
        return false;
    char options[512] = "";
    FILE *out = fmemopen(options, sizeof options, "w");
    if (!out)
        abort();
    write_options(&device->info, out);
    fclose(out);
    error = device->cl.BuildProgram(device->program, 1, &device->id, options, NULL, NULL);
    if (error != CL_SUCCESS)
        return fail_with_log(device, error, failure);
    for (GpuKernel kernel = 0; kernel < GPU_KERNELS; kernel++) {
        if (!names[kernel])
            continue;
        device->kernels[kernel] = device->cl.CreateKernel(device->program, names[kernel], &error);
        if (error != CL_INVALID_KERNEL_NAME && !opencl_succeeded(error, "clCreateKernel", failure))
            return false;
    }
    return true;
}

static bool set_buffer(Device *device, cl_kernel kernel, cl_uint position, const DeviceBuffer *buffer,
                       Failure *failure)
{
    if (buffer && buffer->kind == MEMORY_MANAGED)
        return CALL(SetKernelArgSVMPointer, kernel, position, buffer->handle);
    cl_mem memory = buffer ? buffer->handle : NULL;
    return CALL(SetKernelArg, kernel, position, sizeof(cl_mem), (const void *)&memory);
}

bool opencl_set_arguments(Device *device, const KernelLaunch *launch, Failure *failure)
{
    cl_kernel kernel = device->kernels[launch->kernel];
    const KernelArguments *given = &launch->arguments;
    float scale = (float)given->scale, offset = (float)given->offset;
    /* In the kernels' order, with gaps for the buffers. */
    const struct {
        const void *value;
        size_t bytes;
    } numbers[] = {
        {NULL, 0},           {&launch->to.offset, 8}, {NULL, 0},          {&launch->from.offset, 8},
        {NULL, 0},           {&given->count, 8},      {&scale, 4},        {&offset, 4},
        {&given->passes, 4}, {&given->rounds, 4},     {&given->depth, 4}, {&given->mask, 4},
        {&given->bits, 4},   {&given->is_checked, 4}};
    for (cl_uint i = 0; i < sizeof numbers / sizeof *numbers; i++)
        if (numbers[i].value && !CALL(SetKernelArg, kernel, i, numbers[i].bytes, numbers[i].value))
            return false;
    return set_buffer(device, kernel, TO_ARGUMENT, launch->to.buffer, failure) &&
           set_buffer(device, kernel, FROM_ARGUMENT, launch->from.buffer, failure) &&
           set_buffer(device, kernel, REPORT_ARGUMENT, launch->report.buffer, failure);
}
