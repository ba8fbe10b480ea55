/* The device operations on the CUDA runtime. Nothing here changes a device's clocks or settings. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/clock.h"
#include "gpu/cuda/blas.h"
#include "gpu/cuda/nvidia.h"
#include "gpu/cuda/nvml.h"
#include "gpu/pci.h"

/* About 50 us: long enough for the host to enqueue the timed work behind it. */
enum { DELAY_CYCLES = 100000, PAGE_BYTES = 4096 };

struct Device {
    int index;
    cudaStream_t stream, aside;
    bool is_current, aside_is_busy;
    cudaEvent_t start, stop;
    Blas blas;
};

static bool succeeded(cudaError_t error, const char *call, Failure *failure)
{
    if (error == cudaSuccess)
        return true;
    /* Otherwise cuBLAS could later take this error for its own. */
    cudaGetLastError();
    bool is_missing = error == cudaErrorMemoryAllocation || error == cudaErrorDevicesUnavailable;
    return fail(failure, is_missing ? STATUS_UNAVAILABLE : STATUS_FAILED, "%s: %s", call,
                cudaGetErrorString(error));
}

#define CALL(function, ...) succeeded(function(__VA_ARGS__), #function, failure)

static bool count_devices(int *count, Failure *failure)
{
    int driver = 0;
    if (cudaDriverGetVersion(&driver) == cudaSuccess && driver == 0)
        return fail(failure, STATUS_UNAVAILABLE, "no NVIDIA driver is installed");
    *count = 0;
    cudaError_t error = cudaGetDeviceCount(count);
    return error == cudaErrorNoDevice || succeeded(error, "cudaGetDeviceCount", failure);
}

/* 0 for an attribute that the driver does not know. */
static int attribute(enum cudaDeviceAttr which, int index)
{
    int value = 0;
    return cudaDeviceGetAttribute(&value, which, index) == cudaSuccess ? value : 0;
}

static bool describe(int index, DeviceInfo *info, Failure *failure)
{
    struct cudaDeviceProp properties;
    char address[sizeof info->pci_address];
    if (!CALL(cudaGetDeviceProperties, &properties, index) ||
        !CALL(cudaDeviceGetPCIBusId, address, sizeof address, index))
        return false;
    *info = (DeviceInfo){
        .capability = 10 * properties.major + properties.minor,
        .multiprocessors = properties.multiProcessorCount,
        .memory_bus_bits = attribute(cudaDevAttrGlobalMemoryBusWidth, index),
        .fp64_ratio = attribute(cudaDevAttrSingleToDoublePrecisionPerfRatio, index),
        .clock_hz = 1e3 * attribute(cudaDevAttrClockRate, index),
        .memory_clock_hz = 1e3 * attribute(cudaDevAttrMemoryClockRate, index),
        .memory_bytes = properties.totalGlobalMem,
        .cache_bytes = (uint64_t)properties.l2CacheSize,
        .shared_bytes = properties.sharedMemPerMultiprocessor,
        .maps_host_memory = properties.canMapHostMemory,
        .manages_memory = properties.managedMemory,
        .prefetches = properties.concurrentManagedAccess,
        .bypasses_pci = properties.integrated || properties.pageableMemoryAccessUsesHostPageTables,
    };
    for (char *letter = address; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    snprintf(info->model, sizeof info->model, "%s", properties.name);
    snprintf(info->driver, sizeof info->driver, "CUDA %d.%d", CUDART_VERSION / 1000,
             CUDART_VERSION % 1000 / 10);
    snprintf(info->pci_address, sizeof info->pci_address, "%s", address);
    uuid_print(info->uuid, sizeof info->uuid, "GPU-", (const unsigned char *)properties.uuid.bytes);
    snprintf(info->pci_folder, sizeof info->pci_folder, "/sys/bus/pci/devices/%s", address);
    nvidia_complete(info);
    return CALL(cudaDriverGetVersion, &info->driver_version) &&
           CALL(cudaRuntimeGetVersion, &info->runtime_version);
}

static void close_device(Device *device)
{
    blas_close(&device->blas);
    if (device->start)
        cudaEventDestroy(device->start);
    if (device->stop)
        cudaEventDestroy(device->stop);
    if (device->stream)
        cudaStreamDestroy(device->stream);
    if (device->aside)
        cudaStreamDestroy(device->aside);
    /* This ends our own context only. Before Pascal, a process that has contexts on two devices that are not
     * peers gets its managed memory on the host, and the study would report zero-copy under another name. */
    if (device->is_current)
        cudaDeviceReset();
    free(device);
}

/* Code for an older device runs on a newer one through its PTX, but may lack the FP16 kernels. */
static bool has_kernels(int index, Failure *failure)
{
    struct cudaFuncAttributes kernel;
    int capability = 10 * attribute(cudaDevAttrComputeCapabilityMajor, index) +
                     attribute(cudaDevAttrComputeCapabilityMinor, index);
    cudaError_t error = cudaFuncGetAttributes(&kernel, (const void *)kernel_function(GPU_FMA_FP16));
    if (error == cudaSuccess &&
        (capability < NVIDIA_FP16_CAPABILITY || kernel.ptxVersion >= NVIDIA_FP16_CAPABILITY))
        return true;
    cudaGetLastError();
    return nvidia_lacks_kernels(capability, CUDART_VERSION,
                                error == cudaSuccess ? "the kernels are for a device without FP16"
                                                     : cudaGetErrorString(error),
                                failure);
}

static Device *open_device(int index, Failure *failure)
{
    Device *device = calloc(1, sizeof *device);
    if (!device)
        abort();
    device->index = index;
    device->is_current = CALL(cudaSetDevice, index);
    if (device->is_current && CALL(cudaStreamCreateWithFlags, &device->stream, cudaStreamNonBlocking) &&
        CALL(cudaStreamCreateWithFlags, &device->aside, cudaStreamNonBlocking) &&
        CALL(cudaEventCreate, &device->start) && CALL(cudaEventCreate, &device->stop) &&
        has_kernels(index, failure))
        return device;
    close_device(device);
    return NULL;
}

/* A MIG instance has its units to itself, and what a device shares with the host is never all free. */
static Tenants tenants(Device *device)
{
    DeviceInfo info;
    Failure unreported;
    size_t available = 0, total = 0;
    if (!describe(device->index, &info, &unreported) || cudaMemGetInfo(&available, &total) != cudaSuccess)
        return (Tenants){0};
    int processes = strstr(info.model, "MIG") ? 0 : nvml_count_processes(info.uuid);
    return (Tenants){processes > 1 ? processes - 1 : 0, info.bypasses_pci ? 0 : total - available};
}

static bool free_bytes(Device *device, uint64_t *bytes, Failure *failure)
{
    size_t available = 0, total = 0;
    bool ok = CALL(cudaMemGetInfo, &available, &total);
    *bytes = available;
    return ok;
}

static bool allocate(Device *device, DeviceBuffer *buffer, Failure *failure)
{
    switch (buffer->kind) {
    case MEMORY_DEVICE:
        return CALL(cudaMalloc, &buffer->handle, buffer->bytes);
    case MEMORY_PAGEABLE:
        return posix_memalign(&buffer->host, PAGE_BYTES, buffer->bytes) == 0 ||
               fail(failure, STATUS_UNAVAILABLE, "the host is out of memory");
    case MEMORY_PINNED:
        return CALL(cudaHostAlloc, &buffer->host, buffer->bytes, cudaHostAllocDefault);
    case MEMORY_MAPPED:
        return CALL(cudaHostAlloc, &buffer->host, buffer->bytes, cudaHostAllocMapped) &&
               CALL(cudaHostGetDevicePointer, &buffer->handle, buffer->host, 0);
    case MEMORY_MANAGED:
        if (!CALL(cudaMallocManaged, &buffer->handle, buffer->bytes, cudaMemAttachGlobal))
            return false;
        buffer->host = buffer->handle;
    }
    return true;
}

static void release(Device *device, DeviceBuffer *buffer)
{
    if (buffer->kind == MEMORY_PAGEABLE)
        free(buffer->host);
    else if (buffer->kind == MEMORY_DEVICE || buffer->kind == MEMORY_MANAGED)
        cudaFree(buffer->handle);
    else if (buffer->host)
        cudaFreeHost(buffer->host);
    buffer->host = buffer->handle = NULL;
}

static bool launch_kernel(Device *device, const KernelLaunch *launch, uint64_t times, Failure *failure)
{
    CudaArguments arguments = nvidia_arguments(launch);
    void *parameters[] = {&arguments};
    dim3 grid = {launch->blocks, launch->layers, 1}, block = {launch->threads, 1, 1};
    const void *function = (const void *)kernel_function(launch->kernel);
    for (; times > 0; times--)
        if (!CALL(cudaLaunchKernel, function, grid, block, parameters, 0, device->stream))
            return false;
    return true;
}

static bool copy_memory(Device *device, const Copy *copy, Failure *failure)
{
    static const enum cudaMemcpyKind kinds[] = {[COPY_TO_DEVICE] = cudaMemcpyHostToDevice,
                                                [COPY_TO_HOST] = cudaMemcpyDeviceToHost,
                                                [COPY_WITHIN_DEVICE] = cudaMemcpyDeviceToDevice};
    device->aside_is_busy = device->aside_is_busy || copy->is_aside;
    return CALL(cudaMemcpyAsync, nvidia_address(copy->to), nvidia_address(copy->from), copy->bytes,
                kinds[copy->direction], copy->is_aside ? device->aside : device->stream);
}

static bool prefetch(Device *device, const DeviceBuffer *buffer, Direction direction, Failure *failure)
{
    bool to_host = direction == COPY_TO_HOST;
#if CUDART_VERSION >= 13000
    struct cudaMemLocation place = {.type = to_host ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice,
                                    .id = to_host ? 0 : device->index};
    return CALL(cudaMemPrefetchAsync, buffer->handle, buffer->bytes, place, 0, device->stream);
#else
    return CALL(cudaMemPrefetchAsync, buffer->handle, buffer->bytes,
                to_host ? cudaCpuDeviceId : device->index, device->stream);
#endif
}

static bool multiply(Device *device, const Product *product, Failure *failure)
{
    return blas_multiply(&device->blas, device->stream, product, failure);
}

static bool wait_for_work(Device *device, Failure *failure)
{
    bool aside_was_busy = device->aside_is_busy;
    device->aside_is_busy = false;
    return CALL(cudaStreamSynchronize, device->stream) &&
           (!aside_was_busy || CALL(cudaStreamSynchronize, device->aside));
}

/* On an idle device the first event would be stamped while the host is still enqueuing the work. */
static bool start_timer(Device *device, Failure *failure)
{
    KernelLaunch delay = {
        .kernel = GPU_DELAY, .blocks = 1, .layers = 1, .threads = 1, .arguments.count = DELAY_CYCLES};
    return launch_kernel(device, &delay, 1, failure) && CALL(cudaEventRecord, device->start, device->stream);
}

static bool stop_timer(Device *device, double *seconds, Failure *failure)
{
    float milliseconds = 0;
    bool ok = CALL(cudaEventRecord, device->stop, device->stream) &&
              CALL(cudaEventSynchronize, device->stop) &&
              CALL(cudaEventElapsedTime, &milliseconds, device->start, device->stop);
    *seconds = milliseconds * 1e-3;
    return ok;
}

static double wall_seconds(Device *device)
{
    return clock_seconds();
}

const DeviceOperations cuda_operations = {
    .copy_call = "cudaMemcpy",
    .count = count_devices,
    .describe = describe,
    .open = open_device,
    .close = close_device,
    .tenants = tenants,
    .free_bytes = free_bytes,
    .allocate = allocate,
    .release = release,
    .launch = launch_kernel,
    .copy = copy_memory,
    .prefetch = prefetch,
    .multiply = multiply,
    .wait = wait_for_work,
    .start_timer = start_timer,
    .stop_timer = stop_timer,
    .wall_seconds = wall_seconds,
};
