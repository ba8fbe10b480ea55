/* All that the GPU worker asks of a device. A program links one form: the CUDA runtime's, or a test's. */
#ifndef RAFTER_GPU_DEVICE_H
#define RAFTER_GPU_DEVICE_H

#include "common/failure.h"
#include "gpu/kernels.h"

typedef struct Device Device;

typedef struct {
    char model[256];
    char driver[128];               /* the back end's software, in words */
    char pci_address[16], uuid[48]; /* as the vendor's tools print them; empty when unknown */
    char pci_folder[256];           /* in sysfs; it need not exist */
    int major, minor;               /* the compute capability */
    int multiprocessors, memory_bus_bits;
    int fp64_ratio; /* FP32's rate over FP64's */
    int driver_version, runtime_version;
    double clock_hz, memory_clock_hz;
    uint64_t memory_bytes, l2_bytes, shared_bytes; /* the last per multiprocessor */
    bool maps_host_memory, manages_memory, prefetches;
    bool bypasses_pci; /* it shares the host's memory, or has a coherent link to it */
} DeviceInfo;

/* 0 where the driver does not tell. */
typedef struct {
    int other_processes;
    uint64_t used_bytes; /* by all processes */
} Tenants;

typedef enum { MEMORY_DEVICE, MEMORY_PAGEABLE, MEMORY_PINNED, MEMORY_MAPPED, MEMORY_MANAGED } MemoryKind;

/* An address is NULL on a side that cannot reach the memory. */
typedef struct {
    MemoryKind kind;
    uint64_t bytes;
    void *host, *device;
} DeviceBuffer;

typedef enum { COPY_TO_DEVICE, COPY_TO_HOST, COPY_WITHIN_DEVICE } Direction;

typedef struct {
    void *to;
    const void *from;
    uint64_t bytes;
    Direction direction;
    bool is_aside; /* in a second stream, which runs beside all other work */
} Copy;

typedef struct {
    GpuKernel kernel;
    uint32_t blocks, layers, threads; /* the grid's two dimensions, and the block's one */
    KernelArguments arguments;
} KernelLaunch;

typedef enum { TENSOR_FP64, TENSOR_TF32, TENSOR_FP16 } TensorType;

/* c = transpose(a) * b, for square matrices in column order. */
typedef struct {
    TensorType type;
    int order;
    const void *a, *b;
    void *c;
} Product;

/* A failure names the call. Its status is STATUS_UNAVAILABLE when something is missing or memory is short,
 * and the device is then still usable. */
typedef struct {
    bool (*count)(int *count, Failure *failure);
    bool (*describe)(int index, DeviceInfo *info, Failure *failure);
    Device *(*open)(int index, Failure *failure);
    void (*close)(Device *device);
    Tenants (*tenants)(Device *device);

    bool (*free_bytes)(Device *device, uint64_t *bytes, Failure *failure);
    /* Sets the addresses of a buffer whose kind and size are set. Release accepts one without addresses. */
    bool (*allocate)(Device *device, DeviceBuffer *buffer, Failure *failure);
    void (*release)(Device *device, DeviceBuffer *buffer);

    /* These enqueue their work, in order. */
    bool (*launch)(Device *device, const KernelLaunch *launch, uint64_t times, Failure *failure);
    bool (*copy)(Device *device, const Copy *copy, Failure *failure);
    bool (*prefetch)(Device *device, const DeviceBuffer *buffer, Direction direction, Failure *failure);
    bool (*multiply)(Device *device, const Product *product, Failure *failure);
    bool (*wait)(Device *device, Failure *failure);

    /* The device's own time for the work that is enqueued between the two. Stopping waits for it. */
    bool (*start_timer)(Device *device, Failure *failure);
    bool (*stop_timer)(Device *device, double *seconds, Failure *failure);
    double (*wall_seconds)(Device *device);
} DeviceOperations;

extern const DeviceOperations device_operations;

#endif
