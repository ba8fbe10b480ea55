/* What the kernels of every back end and the C side agree on: names, arguments and the counts that unroll the
 * loops. */
#ifndef RAFTER_GPU_KERNELS_H
#define RAFTER_GPU_KERNELS_H

#include <stdint.h>

#ifdef __CUDACC__
#define HOST_AND_DEVICE __host__ __device__
#else
#define HOST_AND_DEVICE
#endif

typedef enum {
    GPU_EMPTY,
    GPU_DELAY, /* spins for `count` cycles; only for a back end's own use */
    GPU_FILL,  /* writes `count` words of the pattern */
    GPU_FMA_FP64,
    GPU_FMA_FP32,
    GPU_FMA_FP16,
    GPU_MUL_ADD_FP64,
    GPU_MUL_ADD_FP32,
    GPU_MUL_ADD_FP16,
    GPU_SHARED,
    /* In a resident kernel every block reads all `count` vectors through its multiprocessor's L1. */
    GPU_RESIDENT_LOAD,
    GPU_RESIDENT_POLYNOMIAL,
    /* From here on each block takes one tile and bypasses L1. The passes are the grid's second dimension. */
    GPU_LOAD,
    GPU_POLYNOMIAL,
    GPU_COPY,
    GPU_UPDATE,  /* adds `bits` to every word */
    GPU_STREAMS, /* copies GPU_STREAM_COUNT arrays of `count` doubles */
    GPU_KERNELS
} GpuKernel;

enum {
    GPU_CHAINS = 8,            /* independent ones per thread */
    GPU_CHAIN_STEPS = 64,      /* instructions per chain and pass: the loop's own three then cost 0.6% */
    GPU_VECTORS_PER_ROUND = 4, /* loads that a thread has in flight */
    GPU_SHARED_THREADS = 256,  /* the most in a block of GPU_SHARED */
    GPU_STREAM_COUNT = 19,
    GPU_MOST_PASSES = 65535 /* the limit of a grid's second dimension */
};

/* In device memory. The clock readings are one thread's, over its loop in a compute kernel. */
typedef struct {
    uint64_t cycles, nanoseconds;
    uint32_t checksum;
} KernelReport;

/* What a kernel gets besides its memory. */
typedef struct {
    uint64_t count;
    double scale, offset; /* a chain's step is x * scale + offset */
    uint32_t passes;
    uint32_t rounds; /* per thread and pass */
    uint32_t depth;  /* a polynomial's FMAs per element */
    uint32_t mask, bits;
    uint32_t is_checked; /* every thread adds its result to the checksum */
} KernelArguments;

/* Pseudo-random under `mask`, and `bits` elsewhere, which keeps floating-point values finite. */
HOST_AND_DEVICE static inline uint32_t pattern_word(uint64_t index, uint32_t mask, uint32_t bits)
{
    uint32_t mixed = (uint32_t)(index + 1) * 0x9e3779b1U;
    mixed = (mixed ^ (mixed >> 15)) * 0x85ebca77U;
    return ((mixed ^ (mixed >> 13)) & mask) | bits;
}

#endif
