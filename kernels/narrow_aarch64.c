/* The narrow types' loops for NEON and SVE: FP16 multiply-adds, and the dot-product and matrix instructions.
 */
#include <sys/auxv.h>
#include <sys/prctl.h>

#include "kernels/narrow.h"

/* Older headers lack these: PR_SVE_GET_VL with its mask, and the bits of AT_HWCAP and AT_HWCAP2. */
enum { GET_SVE_LENGTH = 51, SVE_LENGTH_MASK = 0xffff };
enum { HAS_NEON_FP16 = 10, HAS_NEON_DOT = 20, HAS_SVE = 22 };
enum { HAS_SVE_I8MM = 9, HAS_SVE_BF16 = 12, HAS_NEON_I8MM = 13, HAS_NEON_BF16 = 14 };

/* `sve_bits` is 0 for NEON. */
static bool has(unsigned long word, int bit, int sve_bits)
{
    return (getauxval(word) >> bit & 1) &&
           (!sve_bits || (prctl(GET_SVE_LENGTH) & SVE_LENGTH_MASK) * 8 == sve_bits);
}

/* clang-format off */
#define NARROW_INPUTS
#define CLOBBERS "v0", "v1", "v2", "v3", "v4", "v5", "v6", "v7", "v8", "v9", "v10", "v11", "v12", "v13", "v14", "v15", \
    "v16", "v17", "v18", "v19", "v20", "v21", "v22", "v23", "v30", "v31"
#define NEXT_PASS "subs %[passes], %[passes], #1\nb.ne 1b\n"

/* Clang takes NEON away unless .arch names it, and knows some extensions only as part of a version. */
#define NEON_LOOP(architecture, mnemonic, c, ab) \
    ".arch " architecture "\nldr q30, [%[a]]\nldr q31, [%[b]]\n" \
    NARROW_EACH(CHAINS_24, "movi v\\i\\().2d, #0") \
    NARROW_PASS(CHAINS_24, mnemonic " v\\i\\()." c ", v30." ab ", v31." ab) NEXT_PASS \
    NARROW_EACH(CHAINS_24, "str q\\i, [%[results], #\\i*16]")
#define SVE_LOOP(architecture, mnemonic, c, ab) \
    ".arch " architecture "\nptrue p0.b\nldr z30, [%[a]]\nldr z31, [%[b]]\n" \
    NARROW_EACH(CHAINS_24, "dup z\\i\\().b, #0") \
    NARROW_PASS(CHAINS_24, mnemonic " z\\i\\()." c ", z30." ab ", z31." ab) NEXT_PASS \
    NARROW_EACH(CHAINS_24, "str z\\i, [%[results], #\\i, mul vl]")

NARROW_LOOP(neon_fp16, ASSEMBLES_neon_fp16, NEON_LOOP("armv8.2-a+simd+fp16", "fmla", "8h", "8h"), CLOBBERS)
NARROW_LOOP(neon_bfdot, ASSEMBLES_neon_bfdot, NEON_LOOP("armv8.6-a+simd", "bfdot", "4s", "8h"), CLOBBERS)
NARROW_LOOP(neon_bfmmla, ASSEMBLES_neon_bfmmla, NEON_LOOP("armv8.6-a+simd", "bfmmla", "4s", "8h"), CLOBBERS)
NARROW_LOOP(neon_sdot, ASSEMBLES_neon_sdot, NEON_LOOP("armv8.4-a+simd", "sdot", "4s", "16b"), CLOBBERS)
NARROW_LOOP(neon_smmla, ASSEMBLES_neon_smmla, NEON_LOOP("armv8.6-a+simd", "smmla", "4s", "16b"), CLOBBERS)
NARROW_LOOP(sve_fp16, ASSEMBLES_sve_fp16, SVE_LOOP("armv8.2-a+sve", "fmla", "h, p0/m", "h"), CLOBBERS)
NARROW_LOOP(sve_bfdot, ASSEMBLES_sve_bfdot, SVE_LOOP("armv8.6-a+sve", "bfdot", "s", "h"), CLOBBERS)
NARROW_LOOP(sve_bfmmla, ASSEMBLES_sve_bfmmla, SVE_LOOP("armv8.6-a+sve", "bfmmla", "s", "h"), CLOBBERS)
NARROW_LOOP(sve_sdot, ASSEMBLES_sve_sdot, SVE_LOOP("armv8.2-a+sve", "sdot", "s", "b"), CLOBBERS)
NARROW_LOOP(sve_smmla, ASSEMBLES_sve_smmla, SVE_LOOP("armv8.6-a+sve", "smmla", "s", "b"), CLOBBERS)

/* X(name, loop, mnemonic, operand, result, word and bit of the capability, SVE's bits, shape) */
#define SVE_SETS(X, bits) \
    X(sve##bits##_bfdot, sve_bfdot, "bfdot", BF16, FP32, AT_HWCAP2, HAS_SVE_BF16, bits, (bits) / 32, 1, 1, 2, 2) \
    X(sve##bits##_bfmmla, sve_bfmmla, "bfmmla", BF16, FP32, AT_HWCAP2, HAS_SVE_BF16, bits, (bits) / 128, 2, 2, 4, 4) \
    X(sve##bits##_fp16, sve_fp16, "fmla", FP16, FP16, AT_HWCAP, HAS_SVE, bits, (bits) / 16, 1, 1, 1, 1) \
    X(sve##bits##_sdot, sve_sdot, "sdot", INT8, INT32, AT_HWCAP, HAS_SVE, bits, (bits) / 32, 1, 1, 4, 4) \
    X(sve##bits##_smmla, sve_smmla, "smmla", INT8, INT32, AT_HWCAP2, HAS_SVE_I8MM, bits, (bits) / 128, 2, 2, 8, 8)
#define SETS(X) \
    X(neon_bfdot, neon_bfdot, "bfdot", BF16, FP32, AT_HWCAP2, HAS_NEON_BF16, 0, 4, 1, 1, 2, 2) \
    X(neon_bfmmla, neon_bfmmla, "bfmmla", BF16, FP32, AT_HWCAP2, HAS_NEON_BF16, 0, 1, 2, 2, 4, 4) \
    X(neon_fp16, neon_fp16, "fmla", FP16, FP16, AT_HWCAP, HAS_NEON_FP16, 0, 8, 1, 1, 1, 1) \
    X(neon_sdot, neon_sdot, "sdot", INT8, INT32, AT_HWCAP, HAS_NEON_DOT, 0, 4, 1, 1, 4, 4) \
    X(neon_smmla, neon_smmla, "smmla", INT8, INT32, AT_HWCAP2, HAS_NEON_I8MM, 0, 1, 2, 2, 8, 8) \
    SVE_SETS(X, 128) SVE_SETS(X, 256) SVE_SETS(X, 512)
/* clang-format on */

#define DEFINE(name, loop, mnemonic, operand, result, word, bit, sve_bits, ...)                              \
    static bool has_##name(void)                                                                             \
    {                                                                                                        \
        return has(word, bit, sve_bits);                                                                     \
    }                                                                                                        \
    NARROW_SET(name, NARROW_IF_BUILT(loop, ASSEMBLES_##loop), mnemonic, operand, result, 24, has_##name,     \
               NULL, __VA_ARGS__)
SETS(DEFINE)

#define ADDRESS(name, ...) &set_##name,
const KernelSet *const narrow_sets[] = {SETS(ADDRESS) NULL};
