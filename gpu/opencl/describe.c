/* Lists OpenCL's devices, and describes one from what its driver reports and what can be believed of that. */
#include <stdio.h>
#include <string.h>

#include "common/size.h"
#include "gpu/opencl/state.h"
#include "gpu/pci.h"

enum { MOST_PLATFORMS = 32, MOST_DEVICES = 256, MOST_THREADS = 256, NVIDIA_VENDOR = 0x10de };

/* Queries of extensions, which older headers lack. A driver without one refuses it. */
enum {
    UUID_KHR = 0x106a,
    PCI_BUS_INFO_KHR = 0x410f,
    TOPOLOGY_AMD = 0x4037,
    BOARD_NAME_AMD = 0x4038,
    PCI_BUS_NV = 0x4008,
    PCI_SLOT_NV = 0x4009,
    PCI_DOMAIN_NV = 0x400a
};

/* Drivers report an L1, the sum of them, or one slice as "the cache", so these bounds size the sweep. They
 * hold the largest caches of AMD's MI300 and Intel's Max series. */
#define GPU_L1_BOUND (512 * KIB)
#define GPU_CACHE_BOUND (256 * MIB)
#define CPU_L1_BOUND (64 * KIB)
#define CPU_CACHE_BOUND_PER_THREAD (4 * MIB)
/* Some drivers allow larger buffers only to kernels that are compiled for them. */
#define MOST_BUFFER_BYTES (4 * GIB - MIB)

/* Accelerators are left out: they are FPGAs, or the CPU's emulation of one. */
static int list_devices(const OpenCl *cl, cl_device_id *ids)
{
    cl_platform_id platforms[MOST_PLATFORMS];
    cl_uint platform_count = 0, count = 0;
    if (cl->GetPlatformIDs(MOST_PLATFORMS, platforms, &platform_count) != CL_SUCCESS)
        return 0;
    for (cl_uint i = 0; i < platform_count && i < MOST_PLATFORMS && count < MOST_DEVICES; i++) {
        cl_uint found = 0;
        if (cl->GetDeviceIDs(platforms[i], CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_CPU, MOST_DEVICES - count,
                             ids + count, &found) == CL_SUCCESS)
            count += found;
    }
    return count < MOST_DEVICES ? (int)count : MOST_DEVICES;
}

bool opencl_count(int *count, Failure *failure)
{
    OpenCl cl;
    cl_device_id ids[MOST_DEVICES];
    if (!opencl_load(&cl, failure))
        return false;
    *count = list_devices(&cl, ids);
    return true;
}

static bool ask(const Device *device, cl_device_info what, void *answer, size_t bytes)
{
    return device->cl.GetDeviceInfo(device->id, what, bytes, answer, NULL) == CL_SUCCESS;
}

/* Of 4 or 8 bytes. 0 when the driver does not know. */
static uint64_t number(const Device *device, cl_device_info what)
{
    union {
        uint32_t narrow;
        uint64_t wide;
    } answer = {0};
    size_t bytes = 0;
    if (device->cl.GetDeviceInfo(device->id, what, sizeof answer, &answer, &bytes) != CL_SUCCESS)
        return 0;
    return bytes == sizeof answer.narrow ? answer.narrow : answer.wide;
}

static bool has_extension(const Device *device, const char *name)
{
    char all[16384] = "";
    return ask(device, CL_DEVICE_EXTENSIONS, all, sizeof all) && strstr(all, name);
}

static void describe_names(const Device *device, DeviceInfo *info)
{
    char name[112] = "", board[112] = "", platform_name[64] = "", version[48] = "";
    cl_platform_id platform = NULL;
    ask(device, CL_DEVICE_NAME, name, sizeof name);
    ask(device, CL_DRIVER_VERSION, version, sizeof version);
    if (ask(device, CL_DEVICE_PLATFORM, (void *)&platform, sizeof(cl_platform_id)))
        device->cl.GetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof platform_name, platform_name, NULL);
    /* AMD's name is that of the instruction set. */
    bool has_board = ask(device, BOARD_NAME_AMD, board, sizeof board) && board[0];
    snprintf(info->model, sizeof info->model, "%s%s%s%s", info->is_cpu ? "CPU " : "", board,
             has_board ? " " : "", name);
    snprintf(info->driver, sizeof info->driver, "OpenCL (%s %s)", platform_name, version);
}

typedef struct {
    cl_uint domain, bus, slot, function;
} PciAddress;

static bool find_pci_address(const Device *device, PciAddress *address)
{
    if (ask(device, PCI_BUS_INFO_KHR, address, sizeof *address))
        return true;
    if (number(device, CL_DEVICE_VENDOR_ID) == NVIDIA_VENDOR) {
        cl_uint slot = (cl_uint)number(device, PCI_SLOT_NV);
        *address = (PciAddress){(cl_uint)number(device, PCI_DOMAIN_NV), 0, slot >> 3, slot & 7};
        return ask(device, PCI_BUS_NV, &address->bus, sizeof address->bus);
    }
    struct {
        cl_uint is_pci;
        unsigned char unused[17], bus, slot, function;
    } topology = {0};
    bool is_known = ask(device, TOPOLOGY_AMD, &topology, sizeof topology) && topology.is_pci == 1;
    *address = (PciAddress){0, topology.bus, topology.slot, topology.function};
    return is_known;
}

static void describe_place(const Device *device, DeviceInfo *info)
{
    PciAddress address;
    unsigned char uuid[16];
    if (find_pci_address(device, &address)) {
        snprintf(info->pci_address, sizeof info->pci_address, "%04x:%02x:%02x.%x", address.domain & 0xfffff,
                 address.bus & 0xff, address.slot & 0x1f, address.function & 7);
        snprintf(info->pci_folder, sizeof info->pci_folder, "/sys/bus/pci/devices/%s", info->pci_address);
    }
    if (ask(device, UUID_KHR, uuid, sizeof uuid))
        uuid_print(info->uuid, sizeof info->uuid,
                   number(device, CL_DEVICE_VENDOR_ID) == NVIDIA_VENDOR ? "GPU-" : "", uuid);
}

/* A CPU reaches its peak only on its widest vectors. A GPU does on single numbers, or on pairs where it has
 * packed instructions, as AMD's have even for FP32. */
static void describe_kernels(const Device *device, DeviceInfo *info)
{
    static const cl_device_info widths[PRECISIONS] = {CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE,
                                                      CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT,
                                                      CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF};
    bool has[PRECISIONS] = {has_extension(device, "cl_khr_fp64"), true, has_extension(device, "cl_khr_fp16")};
    for (Precision precision = 0; precision < PRECISIONS; precision++) {
        uint64_t lanes = info->is_cpu                  ? number(device, widths[precision])
                         : precision == PRECISION_FP64 ? 1
                                                       : 2;
        info->lanes[precision] = has[precision] ? (uint32_t)(lanes < 16 ? lanes : 16) : 0;
    }
    uint64_t threads = number(device, CL_DEVICE_MAX_WORK_GROUP_SIZE);
    info->most_threads = threads < MOST_THREADS ? (uint32_t)threads : MOST_THREADS;
    info->vector_bytes = info->is_cpu ? 64 : 16;
    info->tensor_obstacle = "OpenCL does not reach them";
}

static void describe_memory(const Device *device, DeviceInfo *info)
{
    info->memory_bytes = number(device, CL_DEVICE_GLOBAL_MEM_SIZE);
    if (!info->is_cpu && number(device, CL_DEVICE_LOCAL_MEM_TYPE) == CL_LOCAL)
        info->shared_bytes = number(device, CL_DEVICE_LOCAL_MEM_SIZE);
    uint64_t reported = number(device, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE);
    uint64_t bound =
        info->is_cpu ? CPU_CACHE_BOUND_PER_THREAD * (uint64_t)info->multiprocessors : GPU_CACHE_BOUND;
    info->cache_bytes = reported > bound ? reported : bound;
    info->l1_bytes = info->is_cpu ? CPU_L1_BOUND : GPU_L1_BOUND;
    uint64_t most = number(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    info->most_buffer_bytes = most < MOST_BUFFER_BYTES ? most : MOST_BUFFER_BYTES;
    info->bypasses_pci = info->is_cpu || number(device, CL_DEVICE_HOST_UNIFIED_MEMORY);

    char version[256] = "";
    ask(device, CL_DEVICE_VERSION, version, sizeof version);
    info->maps_host_memory = true;
    info->manages_memory = device->cl.SVMAlloc &&
                           (number(device, CL_DEVICE_SVM_CAPABILITIES) & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER);
    info->prefetches =
        info->manages_memory && device->cl.EnqueueSVMMigrateMem && strcmp(version, "OpenCL 2.1") >= 0;
}

bool opencl_find(Device *device, int index, Failure *failure)
{
    cl_device_id ids[MOST_DEVICES];
    cl_device_type type = 0;
    if (!opencl_load(&device->cl, failure))
        return false;
    if (index >= list_devices(&device->cl, ids))
        return fail(failure, STATUS_FAILED, "OpenCL no longer lists the device");
    device->id = ids[index];
    if (!CALL(GetDeviceInfo, device->id, CL_DEVICE_TYPE, sizeof type, &type, NULL))
        return false;
    DeviceInfo *info = &device->info;
    *info = (DeviceInfo){.is_cpu = (type & CL_DEVICE_TYPE_CPU) != 0,
                         .multiprocessors = (int)number(device, CL_DEVICE_MAX_COMPUTE_UNITS),
                         .clock_hz = 1e6 * (double)number(device, CL_DEVICE_MAX_CLOCK_FREQUENCY)};
    describe_names(device, info);
    describe_place(device, info);
    describe_kernels(device, info);
    describe_memory(device, info);
    return true;
}
