/* A small made-up device with known rates and a clock of its own. It runs the real kernels on the host,
 * except under the timer, where only its clock moves. It works out each launch's cost for itself, so a wrong
 * count in the worker shows as a wrong figure, and it aborts on what would harm a real device.
 */
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/size.h"
#include "gpu/cuda/nvidia.h"
#include "tests/gpu/emulator.h"
#include "tests/gpu/script.h"

/* The clock under load lies below the reported 1 GHz. */
#define CLOCK 0.9e9
#define SHARED_RATE 220e9
#define L1_RATE 200e9
#define L2_RATE 80e9
#define DRAM_RATE 30e9
#define PINNED_RATE 4e9
#define PAGEABLE_RATE 1e9
#define MAPPED_RATE 6e9
#define FAULT_RATE 0.5e9
#define PREFETCH_RATE 3e9
#define LAUNCH_SECONDS 2e-6
#define WAIT_SECONDS 4e-6

/* As with CUDA, a fault leaves every device unusable for the rest of the process. */
static bool has_faulted;

struct Device {
    int index;
    double now, timer_started;
    bool is_timing, managed_is_on_device;
    uint64_t used, launches;
    DeviceInfo info;
};

/* True when the word gives this enumerator. */
static bool is_scripted(const char *name, unsigned value)
{
    return scripted(name, -1) == value;
}

static void require(bool holds, const char *what)
{
    if (holds)
        return;
    fprintf(stderr, "scripted device: %s\n", what);
    abort();
}

static bool can_open(int index, Failure *failure)
{
    if (has_faulted)
        return fail(failure, STATUS_FAILED, "cudaSetDevice: unspecified launch failure");
    if (scripted("toolkit", 0) > 0)
        return nvidia_lacks_kernels((int)scripted("capability", 90), (int)scripted("toolkit", 0),
                                    "no kernel image", failure);
    return index != (int)scripted("busy", -1) ||
           fail(failure, STATUS_UNAVAILABLE, "cudaSetDevice: the device is busy");
}

static Device *open_described(int index, bool (*describe)(int, DeviceInfo *, Failure *), Failure *failure)
{
    Device *device = calloc(1, sizeof *device);
    require(device && describe(index, &device->info, failure), "a device that cannot be described is opened");
    device->index = index;
    return device;
}

static Device *open_cuda(int index, Failure *failure)
{
    return can_open(index, failure) ? open_described(index, script_describe_cuda, failure) : NULL;
}

static Device *open_opencl(int index, Failure *failure)
{
    return open_described(index, script_describe_opencl, failure);
}

/* With "late", the other processes come only once the device is being measured. */
static Tenants tenants(Device *device)
{
    bool have_come = scripted("late", 0) == 0 || device->launches > 0;
    return (Tenants){have_come ? (int)scripted("tenants", 0) : 0, (uint64_t)scripted("taken", 500) * MIB};
}

static void close_device(Device *device)
{
    require(device->used == 0, "memory is still allocated");
    if (scripted("tell", 0) != 0)
        fprintf(stderr, "%g\n", device->now);
    free(device);
}

static bool free_bytes(Device *device, uint64_t *bytes, Failure *failure)
{
    *bytes = (uint64_t)(scripted("free", 64) * MIB) - device->used;
    return true;
}

static uint64_t bytes_on_device(const DeviceBuffer *buffer)
{
    return buffer->kind == MEMORY_DEVICE || buffer->kind == MEMORY_MANAGED ? buffer->bytes : 0;
}

static char *address_of(Place place, uint64_t bytes)
{
    require(place.offset + bytes <= place.buffer->bytes, "a copy goes beyond its buffer");
    return nvidia_address(place);
}

static bool allocate(Device *device, DeviceBuffer *buffer, Failure *failure)
{
    uint64_t available = 0;
    free_bytes(device, &available, failure);
    require(buffer->kind != MEMORY_MANAGED || buffer->bytes <= available, "managed memory is oversubscribed");
    if (bytes_on_device(buffer) > available || (buffer->kind == MEMORY_PINNED && scripted("pinned", 1) == 0))
        return fail(failure, STATUS_UNAVAILABLE, "cudaMalloc: out of memory");
    require(buffer->bytes <= device->info.most_buffer_bytes, "a buffer is too large");
    void *memory = malloc(buffer->bytes);
    buffer->host = buffer->kind == MEMORY_DEVICE ? NULL : memory;
    buffer->handle = buffer->kind == MEMORY_PAGEABLE || buffer->kind == MEMORY_PINNED ? NULL : memory;
    device->used += bytes_on_device(buffer);
    return true;
}

static void release(Device *device, DeviceBuffer *buffer)
{
    if (!buffer->host && !buffer->handle)
        return;
    device->used -= bytes_on_device(buffer);
    free(buffer->host ? buffer->host : buffer->handle);
    *buffer = (DeviceBuffer){0};
}

static bool hand_over(Device *device, DeviceBuffer *buffer, Direction direction, Failure *failure)
{
    require(buffer->is_handed_over == (direction == COPY_TO_HOST), "a buffer is handed over twice");
    buffer->is_handed_over = direction == COPY_TO_DEVICE;
    return true;
}

static double chain_seconds(const KernelLaunch *launch)
{
    static const double slots[] = {2, 1, 1};
    double instructions = (double)launch->blocks * launch->threads * launch->arguments.passes * 512;
    /* FP64, FP32, and FP16, whose instruction handles two numbers. */
    int type = (int)(launch->kernel - GPU_FMA_FP64) % 3;
    return instructions * slots[type] / (MULTIPROCESSORS * FP32_LANES * CLOCK * 0.99);
}

static double memory_seconds(Device *device, const KernelLaunch *launch)
{
    const KernelArguments *arguments = &launch->arguments;
    double threads = (double)launch->blocks * launch->threads, read = threads * arguments->rounds * 64;
    double passes = launch->layers, rate = 0, accesses = launch->kernel >= GPU_COPY ? 2 : 1;
    if (launch->kernel == GPU_STREAMS)
        read = threads * 19 * 8;
    double set = launch->kernel == GPU_COPY || launch->kernel == GPU_STREAMS ? 2 * read : read;
    if (launch->kernel < GPU_LOAD) {
        passes = arguments->passes;
        rate = launch->kernel == GPU_SHARED        ? SHARED_RATE
               : arguments->count * 16 <= L1_BYTES ? L1_RATE
                                                   : L2_RATE;
    } else if (launch->from.buffer && launch->from.buffer->kind == MEMORY_MAPPED) {
        rate = MAPPED_RATE;
    } else {
        rate = (set <= (double)L2_BYTES ? L2_RATE : DRAM_RATE) * (accesses == 2 ? 0.9 : 1);
    }
    double fp64_rate = MULTIPROCESSORS * FP32_LANES * CLOCK * 0.95;
    return passes * fmax(accesses * read / rate, read / 4 * arguments->depth / fp64_rate);
}

/* Only blocks of 256 threads reach the full rates, so the search has something to find. */
static double launch_seconds(Device *device, const KernelLaunch *launch)
{
    if (launch->kernel <= GPU_FILL)
        return launch->kernel == GPU_FILL ? (double)launch->arguments.count * 4 / DRAM_RATE : 0;
    double seconds = launch->kernel < GPU_SHARED ? chain_seconds(launch) : memory_seconds(device, launch);
    return seconds * (launch->threads == 256 ? 1 : 1.3) *
           (device->index == (int)scripted("slow", -1) ? 1.25 : 1);
}

/* Out and back again, unless a prefetch has paid for it. */
static void fault_pages(Device *device, const DeviceBuffer *buffer)
{
    if (buffer && buffer->kind == MEMORY_MANAGED && !device->managed_is_on_device)
        device->now += 2 * (double)buffer->bytes / FAULT_RATE;
}

static bool launch_kernel(Device *device, const KernelLaunch *launch, uint64_t times, Failure *failure)
{
    if (times == 0)
        return true;
    require(launch->blocks > 0 && launch->layers > 0 && launch->layers <= 65535 &&
                launch->threads <= device->info.most_threads,
            "a launch has an invalid shape");
    if (device->index == (int)scripted("hung", -1))
        pause();
    if (device->index == (int)scripted("killed", -1))
        raise(SIGKILL);
    has_faulted = (double)++device->launches > scripted("crash", INFINITY) &&
                  device->index == (int)scripted("faulty", 0);
    if (has_faulted)
        return fail(failure, STATUS_FAILED, "cudaLaunchKernel: unspecified launch failure");
    CudaArguments arguments = nvidia_arguments(launch);
    const DeviceBuffer *buffer = launch->from.buffer;
    require(!buffer || buffer->kind == MEMORY_DEVICE || buffer->is_handed_over || device->info.capability > 0,
            "a kernel uses a buffer that the host still has");
    double seconds = launch_seconds(device, launch);
    device->now += (double)times * (seconds + (device->is_timing ? 0 : LAUNCH_SECONDS));
    fault_pages(device, buffer);
    if (device->is_timing) {
        *arguments.report = (KernelReport){(uint64_t)(seconds * CLOCK), (uint64_t)(seconds * 1e9), 0};
        return true;
    }
    /* Only updates are launched many times for their effect, and one larger step has the same. */
    arguments.given.bits *= (uint32_t)times;
    bool is_broken = is_scripted("broken", launch->kernel) || (buffer && is_scripted("lossy", buffer->kind));
    emulate(launch->kernel, launch->blocks, launch->layers, launch->threads - is_broken, arguments);
    return true;
}

static bool copy_memory(Device *device, const Copy *copy, Failure *failure)
{
    const DeviceBuffer *host = (copy->direction == COPY_TO_HOST ? copy->to : copy->from).buffer;
    double rate = host->kind == MEMORY_PINNED ? PINNED_RATE : PAGEABLE_RATE;
    double seconds = (double)copy->bytes / (copy->direction == COPY_WITHIN_DEVICE ? 0.4 * DRAM_RATE : rate);
    seconds *= copy->bytes > MIB ? scripted("sag", 1) : 1;
    bool is_lost = host->kind == MEMORY_PINNED && is_scripted("lost", copy->direction);
    if (!device->is_timing)
        memcpy(address_of(copy->to, copy->bytes), address_of(copy->from, copy->bytes),
               copy->bytes - (is_lost ? 4 : 0));
    /* Page-locked copies in opposite directions overlap fully. */
    if (!copy->is_aside || rate != PINNED_RATE)
        device->now += seconds;
    return true;
}

static bool prefetch(Device *device, const DeviceBuffer *buffer, Direction direction, Failure *failure)
{
    require(buffer->kind == MEMORY_MANAGED && scripted("prefetch", 1) != 0,
            "this memory cannot be prefetched");
    device->managed_is_on_device = direction == COPY_TO_DEVICE;
    device->now += (double)buffer->bytes / PREFETCH_RATE;
    return true;
}

static double element_of(const Product *product, const void *matrix, int position)
{
    if (product->type != TENSOR_FP16)
        return product->type == TENSOR_FP64 ? ((const double *)matrix)[position]
                                            : ((const float *)matrix)[position];
    int half = ((const uint16_t *)matrix)[position];
    return (half & 0x8000 ? -1 : 1) * (1 + (half & 1023) / 1024.0) * (1 << (half >> 10 & 31)) / 32768;
}

static void set_element(const Product *product, int position, double value)
{
    int exponent = 0;
    double fraction = frexp(fabs(value), &exponent);
    int half =
        fabs(value) < 1e-4 ? 0 : (value < 0) << 15 | (exponent + 14) << 10 | (int)((fraction - 0.5) * 2048);
    if (product->type == TENSOR_FP64)
        ((double *)nvidia_address(product->c))[position] = value;
    else if (product->type == TENSOR_TF32)
        ((float *)nvidia_address(product->c))[position] = (float)value;
    else
        ((uint16_t *)nvidia_address(product->c))[position] = (uint16_t)half;
}

static bool multiply(Device *device, const Product *product, Failure *failure)
{
    static const double rates[] = {[TENSOR_FP64] = 400e9, [TENSOR_TF32] = 3000e9, [TENSOR_FP16] = 6000e9};
    int n = product->order, terms = n - (int)scripted("short", 0);
    if (scripted("blas", 1) == 0)
        return fail(failure, STATUS_UNAVAILABLE, "cuBLAS cannot be loaded");
    device->now += 2 * pow(n, 3) / rates[product->type];
    const void *a = nvidia_address(product->a), *b = nvidia_address(product->b);
    for (int i = 0; !device->is_timing && i < n * n; i++) {
        double sum = 0;
        for (int k = 0; k < terms; k++)
            sum += element_of(product, a, i % n * n + k) * element_of(product, b, i / n * n + k);
        set_element(product, i, sum);
    }
    return true;
}

static bool wait_for_work(Device *device, Failure *failure)
{
    device->now += WAIT_SECONDS;
    return true;
}

static bool start_timer(Device *device, Failure *failure)
{
    device->is_timing = true;
    device->timer_started = device->now;
    return true;
}

static bool stop_timer(Device *device, double *seconds, Failure *failure)
{
    device->is_timing = false;
    *seconds = device->now - device->timer_started;
    return true;
}

static double wall_seconds(Device *device)
{
    return device->now;
}

#define COMMON_OPERATIONS                                                                                    \
    .close = close_device, .tenants = tenants, .free_bytes = free_bytes, .allocate = allocate,               \
    .release = release, .launch = launch_kernel, .copy = copy_memory, .wait = wait_for_work,                 \
    .start_timer = start_timer, .stop_timer = stop_timer, .wall_seconds = wall_seconds

const DeviceOperations cuda_operations = {.copy_call = "cudaMemcpy",
                                          .count = script_count_cuda,
                                          .describe = script_describe_cuda,
                                          .open = open_cuda,
                                          .prefetch = prefetch,
                                          .multiply = multiply,
                                          COMMON_OPERATIONS};
const DeviceOperations opencl_operations = {.copy_call = "clEnqueueCopyBuffer",
                                            .count = script_count_opencl,
                                            .describe = script_describe_opencl,
                                            .open = open_opencl,
                                            .hand_over = hand_over,
                                            COMMON_OPERATIONS};
