/* The GPU kernels. No thread waits for another or reads what another wrote in the same pass. */
#include "gpu/cuda/kernels.h"
#include "gpu/cuda/primitives.cuh"

#define KERNEL extern "C" __global__ void __launch_bounds__(1024)
#define UNROLLED _Pragma("unroll")

enum { WARP = 32 };

/* The comparison keeps the result alive in timed launches, which then almost never write. */
INLINE void consume(const CudaArguments &arguments, uint32_t result)
{
    if (arguments.given.is_checked || result == 0x5a17c3e9U)
        atomicAdd(&arguments.report->checksum, result);
}

KERNEL empty(CudaArguments arguments)
{
}

KERNEL delay(CudaArguments arguments)
{
    long long start = clock64();
    while ((uint64_t)(clock64() - start) < arguments.given.count)
        continue;
}

KERNEL fill(CudaArguments arguments)
{
    uint64_t threads = (uint64_t)gridDim.x * blockDim.x;
#pragma unroll 1
    for (uint64_t i = (uint64_t)blockIdx.x * blockDim.x + threadIdx.x; i < arguments.given.count;
         i += threads)
        ((uint32_t *)arguments.to)[i] = pattern_word(i, arguments.given.mask, arguments.given.bits);
}

template <typename Number, bool is_fused> INLINE void run_chains(const CudaArguments &arguments)
{
    typename Number::Value scale = Number::of(arguments.given.scale),
                           offset = Number::of(arguments.given.offset), x[GPU_CHAINS];
    /* Values that differ by thread cannot move to the units that work once per warp. */
    UNROLLED
    for (int chain = 0; chain < GPU_CHAINS; chain++)
        x[chain] = Number::of(1 + chain + threadIdx.x % 2);
    uint64_t nanoseconds = read_nanoseconds();
    long long cycles = clock64();
#pragma unroll 1
    for (uint32_t pass = arguments.given.passes; pass > 0; pass--) {
        UNROLLED
        for (int step = 0; step < GPU_CHAIN_STEPS; step++) {
            UNROLLED
            for (int chain = 0; chain < GPU_CHAINS; chain++)
                x[chain] = is_fused             ? Number::fma(x[chain], scale, offset)
                           : (step + chain) % 2 ? Number::add(x[chain], offset)
                                                : Number::multiply(x[chain], scale);
        }
    }
    if (blockIdx.x == 0 && threadIdx.x == 0) {
        arguments.report->nanoseconds = read_nanoseconds() - nanoseconds;
        arguments.report->cycles = (uint64_t)(clock64() - cycles);
    }
    uint32_t sum = 0;
    UNROLLED
    for (int chain = 0; chain < GPU_CHAINS; chain++)
        sum += Number::whole(x[chain]);
    consume(arguments, sum);
}

#define CHAIN_KERNEL(name, Number, is_fused)                                                                 \
    KERNEL name(CudaArguments arguments)                                                                     \
    {                                                                                                        \
        run_chains<Number, is_fused>(arguments);                                                             \
    }

CHAIN_KERNEL(fma_fp64, Fp64, true)
CHAIN_KERNEL(fma_fp32, Fp32, true)
CHAIN_KERNEL(fma_fp16, Fp16, true)
CHAIN_KERNEL(mul_add_fp64, Fp64, false)
CHAIN_KERNEL(mul_add_fp32, Fp32, false)
CHAIN_KERNEL(mul_add_fp16, Fp16, false)

/* What a kernel that only reads does with a round's vectors: adds up their words, */
struct WordSum {
    uint32_t sum;
    __device__ __forceinline__ void take(const CudaArguments &, const uint4 *vectors)
    {
        UNROLLED
        for (int k = 0; k < GPU_VECTORS_PER_ROUND; k++)
            sum += vectors[k].x + vectors[k].y + vectors[k].z + vectors[k].w;
    }
    __device__ __forceinline__ uint32_t result() const
    {
        return sum;
    }
};

/* or gives each of their doubles `depth` steps of Horner's rule. */
struct Polynomial {
    double x[2 * GPU_VECTORS_PER_ROUND];
    __device__ __forceinline__ void take(const CudaArguments &arguments, const uint4 *vectors)
    {
        uint32_t left = arguments.given.depth;
#pragma unroll 4
        do {
            UNROLLED
            for (int k = 0; k < GPU_VECTORS_PER_ROUND; k++) {
                uint4 v = vectors[k];
                x[2 * k] = Fp64::fma(x[2 * k], arguments.given.scale, __hiloint2double((int)v.y, (int)v.x));
                x[2 * k + 1] =
                    Fp64::fma(x[2 * k + 1], arguments.given.scale, __hiloint2double((int)v.w, (int)v.z));
            }
        } while (--left > 0);
    }
    /* Adds up the upper words: converting or adding the doubles would occupy the FP64 units. */
    __device__ __forceinline__ uint32_t result() const
    {
        uint32_t sum = 0;
        UNROLLED
        for (int k = 0; k < 2 * GPU_VECTORS_PER_ROUND; k++)
            sum += (uint32_t)__double2hiint(x[k]);
        return sum;
    }
};

/* A thread reads back its own slots, and a warp's lie side by side, so there is no bank conflict. */
KERNEL shared_load(CudaArguments arguments)
{
    __shared__ uint4 slots[GPU_VECTORS_PER_ROUND][GPU_SHARED_THREADS];
    UNROLLED
    for (uint32_t k = 0; k < GPU_VECTORS_PER_ROUND; k++)
        slots[k][threadIdx.x] = make_uint4(1, 2, k, threadIdx.x);
    WordSum reader = {};
#pragma unroll 4
    for (uint32_t round = arguments.given.passes * arguments.given.rounds; round > 0; round--) {
        uint4 vectors[GPU_VECTORS_PER_ROUND];
        UNROLLED
        for (int k = 0; k < GPU_VECTORS_PER_ROUND; k++)
            vectors[k] = load_shared(&slots[k][threadIdx.x]);
        reader.take(arguments, vectors);
    }
    consume(arguments, reader.result());
}

/* In a round a warp covers 2 KiB, so that a thread's loads differ by constants. */
INLINE uint32_t first_vector_in_round()
{
    return threadIdx.x / WARP * WARP * GPU_VECTORS_PER_ROUND + threadIdx.x % WARP;
}

template <typename Reader, int rounds_unrolled> INLINE void read_resident(const CudaArguments &arguments)
{
    uint32_t count = (uint32_t)arguments.given.count, step = blockDim.x * GPU_VECTORS_PER_ROUND % count;
    uint32_t index = first_vector_in_round() % count;
    Reader reader = {};
#pragma unroll rounds_unrolled
    for (uint32_t round = arguments.given.passes * arguments.given.rounds; round > 0; round--) {
        const uint4 *from = (const uint4 *)arguments.from + index;
        uint4 vectors[GPU_VECTORS_PER_ROUND];
        UNROLLED
        for (int k = 0; k < GPU_VECTORS_PER_ROUND; k++)
            vectors[k] = load_through_l1(from + k * WARP);
        reader.take(arguments, vectors);
        index += step;
        index -= index >= count ? count : 0;
    }
    consume(arguments, reader.result());
}

KERNEL resident_load(CudaArguments arguments)
{
    read_resident<WordSum, 2>(arguments);
}

KERNEL resident_polynomial(CudaArguments arguments)
{
    read_resident<Polynomial, 1>(arguments);
}

/* Blocks start in the order of their tiles, pass after pass, so no block can stay on a tile that is cached.
 * `use` gets each round's vectors and the position of the first. */
template <typename Use> INLINE void visit_tile(const CudaArguments &arguments, Use use)
{
    uint32_t step = blockDim.x * GPU_VECTORS_PER_ROUND;
    uint64_t index = (uint64_t)blockIdx.x * (arguments.given.rounds * step) + first_vector_in_round();
#pragma unroll 1
    for (uint32_t round = arguments.given.rounds; round > 0; round--, index += step) {
        uint4 vectors[GPU_VECTORS_PER_ROUND];
        UNROLLED
        for (int k = 0; k < GPU_VECTORS_PER_ROUND; k++)
            vectors[k] = load_past_l1((const uint4 *)arguments.from + index + k * WARP);
        use(vectors, index);
    }
}

template <typename Reader> INLINE void read_tile(const CudaArguments &arguments)
{
    Reader reader = {};
    visit_tile(arguments, [&](const uint4 *vectors, uint64_t) { reader.take(arguments, vectors); });
    consume(arguments, reader.result());
}

INLINE void write_tile(const CudaArguments &arguments, uint32_t addend)
{
    visit_tile(arguments, [&](const uint4 *vectors, uint64_t index) {
        UNROLLED
        for (int k = 0; k < GPU_VECTORS_PER_ROUND; k++) {
            uint4 v = vectors[k];
            ((uint4 *)arguments.to + index)[k * WARP] =
                make_uint4(v.x + addend, v.y + addend, v.z + addend, v.w + addend);
        }
    });
}

KERNEL tile_load(CudaArguments arguments)
{
    read_tile<WordSum>(arguments);
}

KERNEL tile_polynomial(CudaArguments arguments)
{
    read_tile<Polynomial>(arguments);
}

KERNEL tile_copy(CudaArguments arguments)
{
    write_tile(arguments, 0);
}

KERNEL tile_update(CudaArguments arguments)
{
    write_tile(arguments, arguments.given.bits);
}

/* One cell per thread, as in a D3Q19 code. */
KERNEL streams_copy(CudaArguments arguments)
{
    uint64_t cell = (uint64_t)blockIdx.x * blockDim.x + threadIdx.x;
    double values[GPU_STREAM_COUNT];
    UNROLLED
    for (uint32_t stream = 0; stream < GPU_STREAM_COUNT; stream++)
        values[stream] = ((const double *)arguments.from)[stream * arguments.given.count + cell];
    UNROLLED
    for (uint32_t stream = 0; stream < GPU_STREAM_COUNT; stream++)
        ((double *)arguments.to)[stream * arguments.given.count + cell] = values[stream];
}

KernelFunction kernel_function(GpuKernel kernel)
{
    static const KernelFunction functions[] = {
        empty,        delay,           fill,         fma_fp64,    fma_fp32,      fma_fp16,
        mul_add_fp64, mul_add_fp32,    mul_add_fp16, shared_load, resident_load, resident_polynomial,
        tile_load,    tile_polynomial, tile_copy,    tile_update, streams_copy};
    static_assert(sizeof functions / sizeof *functions == GPU_KERNELS,
                  "one function per GpuKernel, in order");
    return functions[kernel];
}
