/* The instructions that the kernels must get exactly. All but the FP16 ones exist on sm_35. */
#ifndef RAFTER_GPU_CUDA_PRIMITIVES_CUH
#define RAFTER_GPU_CUDA_PRIMITIVES_CUH

#include <stdint.h>

#define INLINE static __device__ __forceinline__

/* The read-only path, which is the only one that Kepler caches in the multiprocessor. */
INLINE uint4 load_through_l1(const uint4 *address)
{
    return __ldg(address);
}

INLINE uint4 load_past_l1(const uint4 *address)
{
    return __ldcg(address);
}

/* Volatile, or the assembler would keep the value in registers. */
INLINE uint4 load_shared(const uint4 *address)
{
    uint4 value;
    asm volatile("{ .reg .u64 a; cvta.to.shared.u64 a, %4; ld.volatile.shared.v4.u32 {%0, %1, %2, %3}, [a]; }"
                 : "=r"(value.x), "=r"(value.y), "=r"(value.z), "=r"(value.w)
                 : "l"(address)
                 : "memory");
    return value;
}

INLINE uint64_t read_nanoseconds()
{
    uint64_t now;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
    return now;
}

/* The forms with a rounding mode are never fused or reordered. */
struct Fp64 {
    typedef double Value;
    template <typename Source> INLINE Value of(Source x)
    {
        return x;
    }
    INLINE Value fma(Value x, Value y, Value z)
    {
        return __fma_rn(x, y, z);
    }
    INLINE Value multiply(Value x, Value y)
    {
        return __dmul_rn(x, y);
    }
    INLINE Value add(Value x, Value y)
    {
        return __dadd_rn(x, y);
    }
    INLINE uint32_t whole(Value x)
    {
        return (uint32_t)__double2int_rz(x);
    }
};

struct Fp32 {
    typedef float Value;
    template <typename Source> INLINE Value of(Source x)
    {
        return (float)x;
    }
    INLINE Value fma(Value x, Value y, Value z)
    {
        return __fmaf_rn(x, y, z);
    }
    INLINE Value multiply(Value x, Value y)
    {
        return __fmul_rn(x, y);
    }
    INLINE Value add(Value x, Value y)
    {
        return __fadd_rn(x, y);
    }
    INLINE uint32_t whole(Value x)
    {
        return (uint32_t)__float2int_rz(x);
    }
};

#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 530
#include <cuda_fp16.h>

/* Two numbers in a register. `whole` is their sum. */
struct Fp16 {
    typedef uint32_t Value;
    template <typename Source> INLINE Value of(Source x)
    {
        return __half_as_ushort(__float2half((float)x)) * 0x10001U;
    }
    INLINE Value fma(Value x, Value y, Value z)
    {
        asm("fma.rn.f16x2 %0, %0, %1, %2;" : "+r"(x) : "r"(y), "r"(z));
        return x;
    }
    INLINE Value multiply(Value x, Value y)
    {
        asm("mul.rn.f16x2 %0, %0, %1;" : "+r"(x) : "r"(y));
        return x;
    }
    INLINE Value add(Value x, Value y)
    {
        asm("add.rn.f16x2 %0, %0, %1;" : "+r"(x) : "r"(y));
        return x;
    }
    INLINE uint32_t whole(Value x)
    {
        return (uint32_t)(__half2int_rz(__ushort_as_half((unsigned short)x)) +
                          __half2int_rz(__ushort_as_half((unsigned short)(x >> 16))));
    }
};
#else
/* Never launched on such a device. It computes one number where two are expected, so a check would fail. */
struct Fp16 : Fp32 {
};
#endif

#endif
