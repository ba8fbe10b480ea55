/* Stands in for CUDA's built-ins and gpu/cuda/primitives.cuh, so that a host compiler takes
 * gpu/cuda/kernels.cu. */
#include "tests/gpu/emulator.h"

#include <string.h>

#define RAFTER_GPU_CUDA_PRIMITIVES_CUH
#define INLINE static inline
#define __global__
#define __device__
#define __forceinline__ inline
#define __launch_bounds__(threads)
#define __shared__ static

struct alignas(16) uint4 {
    uint32_t x, y, z, w;
};

static struct {
    uint32_t x;
} threadIdx, blockIdx, blockDim, gridDim;

INLINE uint4 make_uint4(uint32_t x, uint32_t y, uint32_t z, uint32_t w)
{
    return uint4{x, y, z, w};
}
INLINE uint4 load_through_l1(const uint4 *address)
{
    return *address;
}
INLINE uint4 load_past_l1(const uint4 *address)
{
    return *address;
}
INLINE uint4 load_shared(const uint4 *address)
{
    return *address;
}
INLINE void atomicAdd(uint32_t *address, uint32_t value)
{
    *address += value;
}
INLINE uint64_t read_nanoseconds()
{
    return 0;
}
INLINE long long clock64()
{
    return 0;
}

INLINE double __hiloint2double(int high, int low)
{
    uint64_t bits = (uint64_t)(uint32_t)high << 32 | (uint32_t)low;
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

INLINE int __double2hiint(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (int)(bits >> 32);
}

/* Checked launches multiply by 1 and stay on small whole numbers, so fusing and precision change nothing. */
template <typename Type, uint32_t lanes> struct Arithmetic {
    typedef Type Value;
    INLINE Value of(double x)
    {
        return (Value)x;
    }
    INLINE Value fma(Value x, Value y, Value z)
    {
        return x * y + z;
    }
    INLINE Value multiply(Value x, Value y)
    {
        return x * y;
    }
    INLINE Value add(Value x, Value y)
    {
        return x + y;
    }
    INLINE uint32_t whole(Value x)
    {
        return lanes * (uint32_t)(int)x;
    }
};

typedef Arithmetic<double, 1> Fp64;
typedef Arithmetic<float, 1> Fp32;
typedef Arithmetic<float, 2> Fp16;

#include "gpu/cuda/kernels.cu"

void emulate(GpuKernel kernel, uint32_t blocks, uint32_t layers, uint32_t threads, CudaArguments arguments)
{
    KernelFunction function = kernel_function(kernel);
    gridDim.x = blocks;
    blockDim.x = threads;
    for (uint32_t layer = 0; layer < layers; layer++)
        for (blockIdx.x = 0; blockIdx.x < blocks; blockIdx.x++)
            for (threadIdx.x = 0; threadIdx.x < threads; threadIdx.x++)
                function(arguments);
}
