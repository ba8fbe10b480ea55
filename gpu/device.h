/* All that the GPU worker asks of a device. Each back end fills one DeviceOperations. */
#ifndef RAFTER_GPU_DEVICE_H
#define RAFTER_GPU_DEVICE_H

#include "common/failure.h"
#include "gpu/description.h"
#include "gpu/kernels.h"

/* Each back end has its own. */
typedef struct Device Device;

/* 0 where the driver does not tell. */
typedef struct {
    int other_processes;
    uint64_t used_bytes; /* by all processes */
} Tenants;

typedef enum { MEMORY_DEVICE, MEMORY_PAGEABLE, MEMORY_PINNED, MEMORY_MAPPED, MEMORY_MANAGED } MemoryKind;

typedef struct {
    MemoryKind kind;
    uint64_t bytes;
    void *host;          /* NULL for MEMORY_DEVICE; it may change when the host gets the buffer back */
    void *handle;        /* the back end's name for the memory, which need not be an address */
    bool is_handed_over; /* kept by a back end that has `hand_over` */
} DeviceBuffer;

typedef struct {
    const DeviceBuffer *buffer; /* NULL for a place that is not used */
    uint64_t offset;
} Place;

typedef enum { COPY_TO_DEVICE, COPY_TO_HOST, COPY_WITHIN_DEVICE } Direction;

/* Its device side is MEMORY_DEVICE, and its host side pageable or page-locked. */
typedef struct {
    Place to, from;
    uint64_t bytes;
    Direction direction;
    bool is_aside; /* in a second stream, which runs beside all other work */
} Copy;

typedef struct {
    GpuKernel kernel;
    uint32_t blocks, layers, threads; /* the grid's two dimensions, and the block's one */
    KernelArguments arguments;
    Place to, from, report;
} KernelLaunch;

/* c = transpose(a) * b, for square matrices in column order. */
typedef struct {
    TensorType type;
    int order;
    Place a, b, c;
} Product;

/* A failure names the call. Its status is STATUS_UNAVAILABLE when something is missing or memory is short,
 * and the device is then still usable. A back end that was not built has only `count`, which fails. */
typedef struct {
    const char *copy_call; /* what copies within a device */
    bool (*count)(int *count, Failure *failure);
    bool (*describe)(int index, DeviceInfo *info, Failure *failure);
    Device *(*open)(int index, Failure *failure);
    void (*close)(Device *device);
    Tenants (*tenants)(Device *device);

    bool (*free_bytes)(Device *device, uint64_t *bytes, Failure *failure);
    /* Completes a buffer whose kind and size are set. Release accepts one for which that failed. */
    bool (*allocate)(Device *device, DeviceBuffer *buffer, Failure *failure);
    void (*release)(Device *device, DeviceBuffer *buffer);
    /* Passes a mapped or managed buffer, which begins as the host's, to the side that uses it next. NULL
     * where both sides may always use it. */
    bool (*hand_over)(Device *device, DeviceBuffer *buffer, Direction direction, Failure *failure);

    /* These enqueue their work, in order. Those for what a device lacks are not called. */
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

extern const DeviceOperations cuda_operations, opencl_operations;

#endif
