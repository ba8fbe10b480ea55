/* The device operations on OpenCL 1.2 or later. */
#include <stdlib.h>

#include "common/clock.h"
#include "gpu/opencl/state.h"
#include "gpu/pci.h"

/* Fewer threads in a work group would leave some kernels without a launch shape. */
enum { LEAST_THREADS = 256 };

static bool describe(int index, DeviceInfo *info, Failure *failure)
{
    Device device = {0};
    bool ok = opencl_find(&device, index, failure);
    *info = device.info;
    return ok;
}

static void forget_events(Device *device)
{
    if (device->first)
        device->cl.ReleaseEvent(device->first);
    if (device->last)
        device->cl.ReleaseEvent(device->last);
    device->first = device->last = NULL;
    device->is_timing = false;
}

static void close_device(Device *device)
{
    forget_events(device);
    for (GpuKernel kernel = 0; kernel < GPU_KERNELS; kernel++)
        if (device->kernels[kernel])
            device->cl.ReleaseKernel(device->kernels[kernel]);
    if (device->program)
        device->cl.ReleaseProgram(device->program);
    if (device->queue)
        device->cl.ReleaseCommandQueue(device->queue);
    if (device->aside)
        device->cl.ReleaseCommandQueue(device->aside);
    if (device->context)
        device->cl.ReleaseContext(device->context);
    free(device);
}

static bool create_queue(Device *device, cl_command_queue *queue, Failure *failure)
{
    cl_int error = CL_SUCCESS;
    *queue = device->cl.CreateCommandQueue(device->context, device->id, CL_QUEUE_PROFILING_ENABLE, &error);
    return opencl_succeeded(error, "clCreateCommandQueue", failure);
}

static bool create_context(Device *device, Failure *failure)
{
    if (device->info.most_threads < LEAST_THREADS)
        return fail(failure, STATUS_UNAVAILABLE, "its work groups hold only %u threads, and %d are needed",
                    device->info.most_threads, LEAST_THREADS);
    /* Only AMD's kernel driver has this file. */
    if (!device->info.bypasses_pci)
        device->taken_bytes = (uint64_t)pci_number(device->info.pci_folder, "mem_info_vram_used");
    cl_int error = CL_SUCCESS;
    device->context = device->cl.CreateContext(NULL, 1, &device->id, NULL, NULL, &error);
    if (opencl_succeeded(error, "clCreateContext", failure))
        return true;
    /* Drivers have no common error for a device that is busy or forbidden. */
    failure->status = STATUS_UNAVAILABLE;
    return false;
}

static Device *open_device(int index, Failure *failure)
{
    Device *device = calloc(1, sizeof *device);
    if (!device)
        abort();
    if (opencl_find(device, index, failure) && create_context(device, failure) &&
        create_queue(device, &device->queue, failure) && create_queue(device, &device->aside, failure) &&
        opencl_build(device, failure))
        return device;
    close_device(device);
    return NULL;
}

static Tenants tenants(Device *device)
{
    return (Tenants){.used_bytes = device->taken_bytes};
}

/* Where the next command's event goes: NULL unless the timer runs and the command may be its first or last.
 */
static cl_event *event_for(Device *device, bool may_be_last)
{
    if (!device->is_timing || (device->first && !may_be_last))
        return NULL;
    if (device->last)
        device->cl.ReleaseEvent(device->last);
    device->last = NULL;
    return device->first ? &device->last : &device->first;
}

static bool launch_kernel(Device *device, const KernelLaunch *launch, uint64_t times, Failure *failure)
{
    size_t grid[] = {(size_t)launch->blocks * launch->threads, launch->layers},
           group[] = {launch->threads, 1};
    if (times > 0 && !opencl_set_arguments(device, launch, failure))
        return false;
    for (; times > 0; times--)
        if (!CALL(EnqueueNDRangeKernel, device->queue, device->kernels[launch->kernel], 2, NULL, grid, group,
                  0, NULL, event_for(device, times == 1)))
            return false;
    return true;
}

static bool copy_memory(Device *device, const Copy *copy, Failure *failure)
{
    cl_command_queue queue = copy->is_aside ? device->aside : device->queue;
    Place to = copy->to, from = copy->from;
    cl_event *event = event_for(device, true);
    device->aside_is_busy = device->aside_is_busy || copy->is_aside;
    if (copy->direction == COPY_TO_DEVICE)
        return CALL(EnqueueWriteBuffer, queue, to.buffer->handle, CL_FALSE, to.offset, copy->bytes,
                    (const char *)from.buffer->host + from.offset, 0, NULL, event);
    if (copy->direction == COPY_TO_HOST)
        return CALL(EnqueueReadBuffer, queue, from.buffer->handle, CL_FALSE, from.offset, copy->bytes,
                    (char *)to.buffer->host + to.offset, 0, NULL, event);
    return CALL(EnqueueCopyBuffer, queue, from.buffer->handle, to.buffer->handle, from.offset, to.offset,
                copy->bytes, 0, NULL, event);
}

/* A driver may hold a queue's work back until it is flushed, and the two would then not overlap. */
static bool wait_for_work(Device *device, Failure *failure)
{
    if (!device->aside_is_busy)
        return CALL(Finish, device->queue);
    device->aside_is_busy = false;
    return CALL(Flush, device->aside) && CALL(Finish, device->queue) && CALL(Finish, device->aside);
}

static bool start_timer(Device *device, Failure *failure)
{
    forget_events(device);
    device->is_timing = true;
    return true;
}

static bool stop_timer(Device *device, double *seconds, Failure *failure)
{
    cl_ulong start = 0, end = 0;
    bool ok =
        wait_for_work(device, failure) &&
        CALL(GetEventProfilingInfo, device->first, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL) &&
        CALL(GetEventProfilingInfo, device->last ? device->last : device->first, CL_PROFILING_COMMAND_END,
             sizeof end, &end, NULL);
    forget_events(device);
    *seconds = 1e-9 * (double)(end - start);
    return ok && (end >= start || fail(failure, STATUS_FAILED, "the driver's timer ran backwards"));
}

static double wall_seconds(Device *device)
{
    return clock_seconds();
}

const DeviceOperations opencl_operations = {
    .copy_call = "clEnqueueCopyBuffer",
    .count = opencl_count,
    .describe = describe,
    .open = open_device,
    .close = close_device,
    .tenants = tenants,
    .free_bytes = opencl_free_bytes,
    .allocate = opencl_allocate,
    .release = opencl_release,
    .hand_over = opencl_hand_over,
    .launch = launch_kernel,
    .copy = copy_memory,
    .prefetch = opencl_prefetch,
    .wait = wait_for_work,
    .start_timer = start_timer,
    .stop_timer = stop_timer,
    .wall_seconds = wall_seconds,
};
