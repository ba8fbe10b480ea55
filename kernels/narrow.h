/* The peak loops of the narrow types. Each repeats one instruction, C += A B, over independent accumulators.
 *
 * They are written in assembly, so that a compiler need not know the instructions. The build asks the
 * assembler for each, and defines ASSEMBLES_NAME as 1 or 0. */
#ifndef RAFTER_KERNELS_NARROW_H
#define RAFTER_KERNELS_NARROW_H

#include "kernels/kernel.h"

/* A loop reads A from the start of its operands and B from NARROW_REGISTER_BYTES on. It starts its chains at
 * zero, and stores them one after the other. */
enum { NARROW_REGISTER_BYTES = 1024, NARROW_RESULT_BYTES = 6 * NARROW_REGISTER_BYTES };

typedef enum { NARROW_BF16, NARROW_FP16, NARROW_INT8, NARROW_INT32, NARROW_FP32 } NarrowType;

/* One instruction does `segments` products, each of `rows` by `depth` with `depth` by `columns`. A and C are
 * stored by rows. B holds `run` consecutive elements of a column together, then those of the next column. */
typedef struct {
    int segments, rows, columns, depth, run;
} NarrowShape;

typedef struct NarrowUnit {
    NarrowType operand, result;
    NarrowShape shape;
    void (*loop)(const void *operands, void *results, uint64_t passes); /* NULL if it did not assemble */
    bool (*is_in_processor)(void);
    bool (*is_permitted)(void); /* by the operating system; NULL where the first test covers that */
} NarrowUnit;

/* This architecture's sets, assembled or not, ending with NULL. Within a precision the more capable comes
 * later. */
extern const KernelSet *const narrow_sets[];

/* Runs a loop on fixed operands that are normal numbers in every type. A sum stops growing once its terms
 * round away, so it stays finite. */
double narrow_run(const NarrowUnit *unit, const KernelArguments *arguments);

/* True when every element of every chain is exactly what scalar code gets from the same operands. */
bool narrow_agrees(const KernelSet *set, const Kernel *kernel);

#define NARROW_PRECISION_BF16 "bf16", 2
#define NARROW_PRECISION_FP16 "fp16", 2
#define NARROW_PRECISION_INT8 "int8", 1
#define NARROW_LANES(segments, rows, columns, depth, run) ((segments) * (rows) * (columns) * (depth))
#define NARROW_QUOTE_(text) #text
#define NARROW_QUOTE(text) NARROW_QUOTE_(text)

/* Defines set_NAME. A pass goes round the chains NARROW_ROUNDS times. The last arguments are a NarrowShape.
 */
#define NARROW_ROUNDS 4
#define NARROW_SET(name, loop, mnemonic, operand, result, chains, is_in_processor, is_permitted, ...)        \
    static const NarrowUnit unit_##name = {NARROW_##operand, NARROW_##result, {__VA_ARGS__}, loop,           \
                                           is_in_processor,  is_permitted};                                  \
    static double run_##name(const KernelArguments *arguments)                                               \
    {                                                                                                        \
        return narrow_run(&unit_##name, arguments);                                                          \
    }                                                                                                        \
    static const Kernel kernel_##name = {"fma",                                                              \
                                         mnemonic,                                                           \
                                         run_##name,                                                         \
                                         FAMILY_COMPUTE,                                                     \
                                         OPERATION_FMA,                                                      \
                                         {NARROW_ROUNDS * (chains), chains, 1, 0},                           \
                                         0,                                                                  \
                                         0,                                                                  \
                                         false};                                                             \
    static const KernelSet set_##name = {#name,                                                              \
                                         NARROW_PRECISION_##operand,                                         \
                                         NARROW_LANES(__VA_ARGS__),                                          \
                                         true,                                                               \
                                         &kernel_##name,                                                     \
                                         1,                                                                  \
                                         &unit_##name};

/* Defines loop_NAME. `text` is left out where `assembles` is 0, and NARROW_IF_BUILT then gives NULL. */
#define NARROW_LOOP(name, assembles, text, ...)                                                              \
    static void loop_##name(const void *operands, void *results, uint64_t passes)                            \
    {                                                                                                        \
        __asm__ volatile(".if " NARROW_QUOTE(assembles) "\n" text ".endif\n"                                 \
                         : [results] "+&r"(results), [passes] "+&r"(passes)                                  \
                         : [a] "r"(operands), [b] "r"((const char *)operands + NARROW_REGISTER_BYTES)        \
                                                  NARROW_INPUTS                                              \
                         : "memory", "cc", __VA_ARGS__);                                                     \
    }
#define NARROW_IF_BUILT(name, assembles) ((assembles) ? loop_##name : NULL)

/* Repeats `text` with \i as each of the chains' registers. */
#define NARROW_EACH(chains, text) ".irp i," chains "\n" text "\n.endr\n"
/* The NARROW_ROUNDS are written out, because Clang's .rept spoils the \() in a text. */
#define NARROW_PASS(chains, text)                                                                            \
    ".p2align 6\n1:\n" NARROW_EACH(chains "," chains "," chains "," chains, text)
#define CHAINS_6 "0,1,2,3,4,5"
#define CHAINS_14 CHAINS_6 ",6,7,8,9,10,11,12,13"
#define CHAINS_24 CHAINS_14 ",14,15,16,17,18,19,20,21,22,23"

#endif
