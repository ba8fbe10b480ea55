/* The kinds of memory in OpenCL. Page-locked and mapped memory are buffers that the driver puts on the host.
 * Managed memory is coarse-grained shared virtual memory: a discrete GPU leaves the fine-grained kind on the
 * host, which would be zero-copy under another name. */
#include <stdlib.h>

#include "drivers/harness/memory_limit.h"
#include "gpu/opencl/state.h"

enum { PAGE_BYTES = 4096 };

/* OpenCL does not say what is free. */
bool opencl_free_bytes(Device *device, uint64_t *bytes, Failure *failure)
{
    uint64_t used = device->own_bytes + device->taken_bytes;
    *bytes = used < device->info.memory_bytes ? device->info.memory_bytes - used : 0;
    uint64_t on_host = device->info.bypasses_pci ? memory_allowed("") : UINT64_MAX;
    *bytes = on_host < *bytes ? on_host : *bytes;
    return true;
}

static uint64_t bytes_on_device(const DeviceBuffer *buffer)
{
    return buffer->kind == MEMORY_DEVICE || buffer->kind == MEMORY_MANAGED ? buffer->bytes : 0;
}

static bool map(Device *device, DeviceBuffer *buffer, Failure *failure)
{
    const cl_map_flags flags = CL_MAP_READ | CL_MAP_WRITE;
    if (buffer->kind == MEMORY_MANAGED) {
        buffer->host = buffer->handle;
        return CALL(EnqueueSVMMap, device->queue, CL_TRUE, flags, buffer->handle, buffer->bytes, 0, NULL,
                    NULL);
    }
    cl_int error = CL_SUCCESS;
    buffer->host = device->cl.EnqueueMapBuffer(device->queue, buffer->handle, CL_TRUE, flags, 0,
                                               buffer->bytes, 0, NULL, NULL, &error);
    return opencl_succeeded(error, "clEnqueueMapBuffer", failure);
}

static bool unmap(Device *device, const DeviceBuffer *buffer, Failure *failure)
{
    if (buffer->kind == MEMORY_MANAGED)
        return CALL(EnqueueSVMUnmap, device->queue, buffer->handle, 0, NULL, NULL);
    return CALL(EnqueueUnmapMemObject, device->queue, buffer->handle, buffer->host, 0, NULL, NULL);
}

bool opencl_hand_over(Device *device, DeviceBuffer *buffer, Direction direction, Failure *failure)
{
    if (!(direction == COPY_TO_DEVICE ? unmap(device, buffer, failure) : map(device, buffer, failure)))
        return false;
    buffer->is_handed_over = direction == COPY_TO_DEVICE;
    return true;
}

bool opencl_allocate(Device *device, DeviceBuffer *buffer, Failure *failure)
{
    if (buffer->kind == MEMORY_PAGEABLE)
        return posix_memalign(&buffer->host, PAGE_BYTES, buffer->bytes) == 0 ||
               fail(failure, STATUS_UNAVAILABLE, "the host is out of memory");
    if (buffer->kind == MEMORY_MANAGED) {
        buffer->handle = device->cl.SVMAlloc(device->context, CL_MEM_READ_WRITE, buffer->bytes, 0);
        if (!buffer->handle)
            return fail(failure, STATUS_UNAVAILABLE, "clSVMAlloc: out of memory");
    } else {
        cl_int error = CL_SUCCESS;
        cl_mem_flags where = buffer->kind == MEMORY_DEVICE ? 0 : CL_MEM_ALLOC_HOST_PTR;
        buffer->handle =
            device->cl.CreateBuffer(device->context, CL_MEM_READ_WRITE | where, buffer->bytes, NULL, &error);
        if (!opencl_succeeded(error, "clCreateBuffer", failure))
            return false;
    }
    device->own_bytes += bytes_on_device(buffer);
    buffer->is_handed_over = true;
    return buffer->kind == MEMORY_DEVICE || opencl_hand_over(device, buffer, COPY_TO_HOST, failure);
}

void opencl_release(Device *device, DeviceBuffer *buffer)
{
    Failure unreported;
    if (buffer->handle && !buffer->is_handed_over)
        unmap(device, buffer, &unreported);
    /* After a failure, commands that use the memory may still be queued. */
    device->cl.Finish(device->queue);
    device->cl.Finish(device->aside);
    if (buffer->kind == MEMORY_PAGEABLE)
        free(buffer->host);
    else if (buffer->handle && buffer->kind == MEMORY_MANAGED)
        device->cl.SVMFree(device->context, buffer->handle);
    else if (buffer->handle)
        device->cl.ReleaseMemObject(buffer->handle);
    device->own_bytes -= buffer->handle ? bytes_on_device(buffer) : 0;
    buffer->host = buffer->handle = NULL;
}

bool opencl_prefetch(Device *device, const DeviceBuffer *buffer, Direction direction, Failure *failure)
{
    const void *start = buffer->handle;
    size_t bytes = buffer->bytes;
    return CALL(EnqueueSVMMigrateMem, device->queue, 1, &start, &bytes,
                direction == COPY_TO_HOST ? CL_MIGRATE_MEM_OBJECT_HOST : 0, 0, NULL, NULL);
}
