/* Reads SCRIPT, and describes the devices that it asks for. */
#include "tests/gpu/script.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/size.h"
#include "gpu/cuda/nvidia.h"
#include "gpu/pci.h"

double scripted(const char *name, double usual)
{
    const char *script = getenv("SCRIPT"), *word = script ? strstr(script, name) : NULL;
    return word && word[strlen(name)] == '=' ? strtod(word + strlen(name) + 1, NULL) : usual;
}

bool script_count_cuda(int *count, Failure *failure)
{
    *count = (int)scripted("devices", 1);
    if (scripted("mismatch", 0) != 0)
        return fail(failure, STATUS_FAILED, "cudaGetDeviceCount: the driver is too old");
    return scripted("driver", 1) != 0 || fail(failure, STATUS_UNAVAILABLE, "no NVIDIA driver is installed");
}

bool script_describe_cuda(int index, DeviceInfo *info, Failure *failure)
{
    *info = (DeviceInfo){.model = "Scripted device",
                         .pci_folder = "pci",
                         .capability = (int)scripted("capability", 90),
                         .multiprocessors = MULTIPROCESSORS,
                         .memory_bus_bits = (int)scripted("bus", 128),
                         .fp64_ratio = (int)scripted("ratio", 2),
                         .clock_hz = 1e9,
                         .memory_clock_hz = 1e9,
                         .memory_bytes = 64 * MIB,
                         .cache_bytes = L2_BYTES,
                         .shared_bytes = L1_BYTES,
                         .maps_host_memory = scripted("mapped", 1) != 0,
                         .manages_memory = scripted("managed", 1) != 0,
                         .prefetches = scripted("prefetch", 1) != 0};
    if (index == (int)scripted("other", -1))
        strcpy(info->model, "Another model");
    strcpy(info->driver, "CUDA");
    snprintf(info->pci_address, sizeof info->pci_address, "0000:%02x:00.0", 0x1a + (index & 63));
    uuid_print(info->uuid, sizeof info->uuid, "GPU-",
               (const unsigned char[16]){0xab, [15] = (unsigned char)index});
    nvidia_complete(info);
    if (index == (int)scripted("fallen", -1))
        return fail(failure, STATUS_FAILED, "cudaGetDeviceProperties: unknown error");
    return true;
}

bool script_count_opencl(int *count, Failure *failure)
{
    if (scripted("doomed", 0) != 0)
        raise(SIGKILL);
    *count = (int)(scripted("devices", 1) + scripted("opencl", 0) + scripted("cpus", 0));
    return scripted("opencl", -1) >= 0 || fail(failure, STATUS_UNAVAILABLE, "no OpenCL driver is installed");
}

bool script_describe_opencl(int index, DeviceInfo *info, Failure *failure)
{
    script_describe_cuda(index, info, failure);
    strcpy(info->driver, "OpenCL");
    if (index >= scripted("devices", 1))
        strcpy(info->model, "Scripted OpenCL device");
    info->is_cpu = index >= scripted("devices", 1) + scripted("opencl", 0);
    info->capability = info->memory_bus_bits = info->fp64_ratio = 0;
    info->knows_caches = info->reads_clock = info->prefetches = false;
    info->most_threads = 256;
    info->lanes[PRECISION_FP64] = 0;
    info->most_buffer_bytes = 8 * MIB;
    info->tensor_obstacle = "OpenCL does not reach them";
    return true;
}
