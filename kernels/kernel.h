/* The CPU loops and what each one does per pass. Kernels know nothing of clocks, threads or output. */
#ifndef RAFTER_KERNEL_H
#define RAFTER_KERNEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Every array's address, stride and length in bytes is a multiple of these. */
enum { KERNEL_ALIGNMENT = 64, KERNEL_GRANULE = 512 };

enum { KERNEL_MOST_STREAMS = 32 };

/* The value of `scalar` that keeps every kernel's data finite over any number of passes. */
#define KERNEL_STEADY_SCALAR (-1.0)

/* Array k starts at base + k * stride. Written arrays come first, then those that are only read. */
typedef struct {
    char *base;
    size_t stride;
    size_t array_bytes;
    uint64_t passes; /* at least 1 */
    double scalar;
    int parameter; /* streams family: the stream count; polynomial family: flops per element */
} KernelArguments;

typedef enum { FAMILY_COMPUTE, FAMILY_BANDWIDTH, FAMILY_STREAMS, FAMILY_POLYNOMIAL } KernelFamily;

typedef enum {
    OPERATION_FMA,      /* x = s * s + x */
    OPERATION_MULTIPLY, /* x = x * s */
    OPERATION_DIVIDE,   /* x = (s * CHAIN_NUMERATOR) / x */
    OPERATION_SUM,      /* x = x + s */
    OPERATION_MOVE,     /* written array w = read array w, or s when there is none */
    OPERATION_SCALE,    /* a = s * b */
    OPERATION_ADD,      /* a = b + c */
    OPERATION_TRIAD,    /* a = b + s * c */
    OPERATION_UPDATE,   /* a = s * a, in place */
    OPERATION_AXPY,     /* a = s * a + b, in place */
    OPERATION_HORNER    /* a = s * a + HORNER_COEFFICIENT, repeated, in place */
} KernelOperation;

/* One pass of a compute kernel: `steps` operations dealt round `chains` registers, and after every
 * `add_every`-th of them an addition, dealt round `add_chains` more. */
typedef struct {
    int steps, chains, add_every, add_chains;
} ChainShape;

/* Work done by one pass. Traffic adds the write-allocate reads to the named bytes. */
typedef struct {
    double flops, bytes, traffic;
} KernelCounts;

typedef struct {
    const char *name;
    const char *description;
    /* Compute kernels return the sum of their chains, load kernels the last value read, the rest 0. */
    double (*run)(const KernelArguments *arguments);
    KernelFamily family;
    KernelOperation operation;
    ChainShape shape;
    int reads, writes; /* arrays only read, and arrays written; per stream in the streams family */
    bool non_temporal;
} Kernel;

/* All kernels of one instruction set in one precision. */
typedef struct {
    const char *isa;
    const char *precision;    /* "fp64" or "fp32"; for a narrow set "bf16", "fp16" or "int8" */
    int element_bytes, lanes; /* a narrow set's lanes are the multiply-adds of one instruction */
    bool has_fma;
    const Kernel *kernels;
    size_t count;
    const struct NarrowUnit *narrow; /* NULL for FP64 and FP32 */
} KernelSet;

/* Where lane `lane` of chain `chain` starts: all different, so that no compiler can merge two. */
static inline double chain_start(int chain, int lane)
{
    return 1.1 + chain * 0.37 + lane * 0.013;
}

/* Has a full mantissa, because dividers finish early on round numbers. */
#define CHAIN_NUMERATOR 1.2345678901234567

#define HORNER_COEFFICIENT 1.5

static inline bool operation_is_in_place(KernelOperation operation)
{
    return operation == OPERATION_UPDATE || operation == OPERATION_AXPY || operation == OPERATION_HORNER;
}

/* NULL when the set has no kernel of that name. */
const Kernel *kernel_find(const KernelSet *set, const char *name);

int kernel_arrays(const Kernel *kernel, int parameter);

KernelCounts kernel_counts(const KernelSet *set, const Kernel *kernel, const KernelArguments *arguments);

/* Writes pseudo-random values in [0.5, 1): some hardware compresses or skips constant data. */
void kernel_fill(void *data, size_t bytes, int element_bytes, uint64_t seed);

#endif
