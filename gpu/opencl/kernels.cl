/* The OpenCL kernels. They do what gpu/kernels.h says, and program.c defines the names in capitals. */

/* A multiply and an add stay two instructions unless fma() asks for one. */
#pragma OPENCL FP_CONTRACT OFF

#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)
#define UNROLLED _Pragma("unroll")
#define EACH_LOAD UNROLLED for (int k = 0; k < VECTORS_PER_ROUND; k++)

/* Every kernel takes the same arguments. */
#define KERNEL(name)                                                                                      \
    kernel void name(global char *to, ulong to_offset, global const char *from, ulong from_offset,        \
                     global uint *report, ulong count, float scale, float offset, uint passes, uint rounds, \
                     uint depth, uint mask, uint bits, uint is_checked)
#define TO(Type) ((global Type *)(to + to_offset))
#define FROM(Type) ((global const Type *)(from + from_offset))

typedef JOIN(uint, VECTOR_WORDS) Vector;
typedef union {
    Vector all;
    uint each[VECTOR_WORDS];
} Words;

/* The comparison keeps the result alive in timed launches, which then almost never write. */
void consume(global uint *report, uint is_checked, uint result)
{
    if (is_checked || result == 0x5a17c3e9U)
        atomic_add(report + CHECKSUM_WORD, result);
}

/* Adds up every `step`th word, from the last one down. */
#define ADD_WORDS(sum, vector, step)                       \
    do {                                                   \
        Words words = {vector};                            \
        UNROLLED                                           \
        for (int i = VECTOR_WORDS - 1; i >= 0; i -= step)  \
            sum += words.each[i];                          \
    } while (0)

KERNEL(empty)
{
}

/* A group takes runs of 4096 words, so that a CPU, too, writes whole lines. The pattern is pattern_word's. */
KERNEL(fill)
{
    for (ulong run = get_group_id(0) * 4096UL; run < count; run += get_num_groups(0) * 4096UL)
        for (ulong i = run + get_local_id(0); i < min(run + 4096, count); i += get_local_size(0)) {
            uint mixed = (uint)(i + 1) * 0x9e3779b1U;
            mixed = (mixed ^ (mixed >> 15)) * 0x85ebca77U;
            TO(uint)[i] = ((mixed ^ (mixed >> 13)) & mask) | bits;
        }
}

#define FUSED(x, is_odd) fma(x, factor, addend)
#define APART(x, is_odd) ((is_odd) ? x + addend : x * factor)

/* `mask` is 0, but the compiler must take the lanes to differ, or it could compute just one of them. */
#define CHAIN_KERNEL(name, Scalar, Type, lanes, STEP)                                  \
    KERNEL(name)                                                                       \
    {                                                                                  \
        union {                                                                        \
            Type all;                                                                  \
            Scalar each[lanes];                                                        \
        } value;                                                                       \
        Type factor = (Scalar)scale, addend = (Scalar)offset, x[CHAINS];               \
        UNROLLED for (int lane = 0; lane < lanes; lane++)                              \
            value.each[lane] = (Scalar)((uint)get_local_id(0) % 2 + lane * mask);      \
        UNROLLED for (int chain = 0; chain < CHAINS; chain++)                          \
            x[chain] = value.all + (Scalar)(1 + chain);                                \
        for (uint pass = passes; pass > 0; pass--) {                                   \
            UNROLLED for (int step = 0; step < CHAIN_STEPS; step++) {                  \
                UNROLLED for (int chain = 0; chain < CHAINS; chain++)                  \
                    x[chain] = STEP(x[chain], (step + chain) % 2);                     \
            }                                                                          \
        }                                                                              \
        uint sum = 0;                                                                  \
        UNROLLED for (int chain = 0; chain < CHAINS; chain++) {                        \
            value.all = x[chain];                                                      \
            UNROLLED for (int lane = 0; lane < lanes; lane++)                          \
                sum += (uint)(int)value.each[lane];                                    \
        }                                                                              \
        consume(report, is_checked, sum);                                              \
    }

CHAIN_KERNEL(fma_fp32, float, FP32, FP32_LANES, FUSED)
CHAIN_KERNEL(mul_add_fp32, float, FP32, FP32_LANES, APART)

#if FP16_LANES > 0
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
CHAIN_KERNEL(fma_fp16, half, FP16, FP16_LANES, FUSED)
CHAIN_KERNEL(mul_add_fp16, half, FP16, FP16_LANES, APART)
#endif

/* What a kernel that only reads does with a round's `vectors`: SUM adds up their words. */
#define SUM_BEGIN Vector total = 0
#define SUM_TAKE total += (vectors[0] + vectors[1]) + (vectors[2] + vectors[3])
#define SUM_END(sum) ADD_WORDS(sum, total, 1)

#define END_READING(READER) \
    uint sum = 0;           \
    READER##_END(sum);      \
    consume(report, is_checked, sum)

#if HAS_SHARED
/* A thread reads back its own slots, which lie beside its neighbours', so there is no bank conflict. */
KERNEL(shared_load)
{
    volatile local uint4 slots[VECTORS_PER_ROUND][SHARED_THREADS];
    uint thread = get_local_id(0);
    EACH_LOAD slots[k][thread] = (uint4)(1, 2, k, thread);
    SUM_BEGIN;
    _Pragma("unroll 4") for (uint round = passes * rounds; round > 0; round--) {
        Vector vectors[VECTORS_PER_ROUND];
        EACH_LOAD vectors[k] = slots[k][thread];
        SUM_TAKE;
    }
    END_READING(SUM);
}
#endif

/* In a round, WAVE neighbouring threads cover one piece, so that a thread's loads differ by constants. */
#define FIRST_IN_ROUND ((uint)get_local_id(0) / WAVE * WAVE * VECTORS_PER_ROUND + (uint)get_local_id(0) % WAVE)
#define ROUND_STEP ((uint)get_local_size(0) * VECTORS_PER_ROUND)
#define LOAD_ROUND(index)              \
    Vector vectors[VECTORS_PER_ROUND]; \
    EACH_LOAD vectors[k] = (FROM(Vector) + index)[k * WAVE]

/* Groups start far apart. Several may share an L1, where one would otherwise fetch the lines for the rest. */
#define RESIDENT_KERNEL(name, READER)                                                      \
    KERNEL(name)                                                                           \
    {                                                                                      \
        uint end = (uint)count, step = ROUND_STEP % end;                                   \
        uint index = (FIRST_IN_ROUND + (uint)get_group_id(0) * 7919 % rounds * step) % end; \
        READER##_BEGIN;                                                                    \
        _Pragma("unroll 2") for (uint round = passes * rounds; round > 0; round--) {       \
            LOAD_ROUND(index);                                                             \
            READER##_TAKE;                                                                 \
            index += step;                                                                 \
            index -= index >= end ? end : 0;                                               \
        }                                                                                  \
        END_READING(READER);                                                               \
    }

#define EACH_ROUND_OF_TILE                                                                             \
    for (ulong left = rounds, index = (ulong)get_group_id(0) * (rounds * ROUND_STEP) + FIRST_IN_ROUND; \
         left > 0; left--, index += ROUND_STEP)

#define TILE_KERNEL(name, READER) \
    KERNEL(name)                  \
    {                             \
        READER##_BEGIN;           \
        EACH_ROUND_OF_TILE {      \
            LOAD_ROUND(index);    \
            READER##_TAKE;        \
        }                         \
        END_READING(READER);      \
    }

RESIDENT_KERNEL(resident_load, SUM)
TILE_KERNEL(tile_load, SUM)

#if FP64_LANES > 0
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
CHAIN_KERNEL(fma_fp64, double, FP64, FP64_LANES, FUSED)
CHAIN_KERNEL(mul_add_fp64, double, FP64, FP64_LANES, APART)

/* POLYNOMIAL gives each double `depth` steps of Horner's rule. It ends by adding up the upper words, since
 * converting or adding the doubles would occupy the FP64 units. */
typedef JOIN(double, VECTOR_DOUBLES) Doubles;
#define POLYNOMIAL_BEGIN                            \
    Doubles factor = scale, x[VECTORS_PER_ROUND];   \
    EACH_LOAD x[k] = 0
#define POLYNOMIAL_TAKE                                                                  \
    _Pragma("unroll 4") for (uint level = depth; level > 0; level--) {                   \
        EACH_LOAD x[k] = fma(x[k], factor, JOIN(as_double, VECTOR_DOUBLES)(vectors[k])); \
    }
#define POLYNOMIAL_END(sum) EACH_LOAD ADD_WORDS(sum, JOIN(as_uint, VECTOR_WORDS)(x[k]), 2)

RESIDENT_KERNEL(resident_polynomial, POLYNOMIAL)
TILE_KERNEL(tile_polynomial, POLYNOMIAL)
#endif

KERNEL(tile_copy)
{
    EACH_ROUND_OF_TILE {
        LOAD_ROUND(index);
        EACH_LOAD (TO(Vector) + index)[k * WAVE] = vectors[k];
    }
}

KERNEL(tile_update)
{
    EACH_ROUND_OF_TILE {
        LOAD_ROUND(index);
        EACH_LOAD (TO(Vector) + index)[k * WAVE] = vectors[k] + bits;
    }
}

/* One cell per thread, as in a D3Q19 code. Whole numbers of a double's size need no FP64. */
KERNEL(streams_copy)
{
    ulong cell = get_global_id(0), values[STREAM_COUNT];
    UNROLLED for (int stream = 0; stream < STREAM_COUNT; stream++)
        values[stream] = FROM(ulong)[stream * count + cell];
    UNROLLED for (int stream = 0; stream < STREAM_COUNT; stream++)
        TO(ulong)[stream * count + cell] = values[stream];
}
