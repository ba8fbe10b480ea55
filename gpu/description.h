/* A device as its back end describes it. The rest of the worker knows no vendor. */
#ifndef RAFTER_GPU_DESCRIPTION_H
#define RAFTER_GPU_DESCRIPTION_H

#include <stdbool.h>
#include <stdint.h>

typedef enum { PRECISION_FP64, PRECISION_FP32, PRECISION_FP16, PRECISIONS } Precision;
typedef enum { TENSOR_FP64, TENSOR_TF32, TENSOR_FP16, TENSOR_TYPES } TensorType;

/* What is unknown is 0 or empty. */
typedef struct {
    char model[256];
    char driver[128];               /* the software that reaches it, in words */
    char pci_address[16], uuid[48]; /* as the vendor's tools print them */
    char pci_folder[256];           /* in sysfs; it need not exist */
    bool is_cpu;
    bool bypasses_pci; /* it shares the host's memory, or has a coherent link to it */

    /* For the record, and for the limits that the fit draws from it. */
    int capability; /* NVIDIA's, such as 90 */
    int multiprocessors, memory_bus_bits;
    int fp64_ratio; /* FP32's rate over FP64's */
    int driver_version, runtime_version;
    double clock_hz, memory_clock_hz;
    uint64_t memory_bytes;
    uint64_t shared_bytes; /* per multiprocessor; 0 if it has no such memory of its own */

    /* One multiprocessor's L1, and the last cache. Unless `knows_caches`, they are only bounds from above,
     * which size the sweep. */
    uint64_t l1_bytes, cache_bytes;
    bool knows_caches;

    /* What its kernels are like. */
    uint32_t most_threads;      /* in a block */
    uint32_t vector_bytes;      /* of one load; a multiple of 16 */
    uint32_t lanes[PRECISIONS]; /* the numbers in each chain of arithmetic; 0 for a precision that it lacks */
    bool reads_clock;           /* they fill in their report's cycles and nanoseconds */
    bool has_tensor[TENSOR_TYPES];
    const char *tensor_obstacle, *tf32_obstacle; /* constant texts on why products cannot be measured */

    uint64_t most_buffer_bytes;
    bool maps_host_memory, manages_memory, prefetches;
} DeviceInfo;

#endif
