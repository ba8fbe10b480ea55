/* The narrow types' loops for AVX-VNNI, AVX-512 and AMX. */
#include <cpuid.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "kernels/narrow.h"

enum { EAX, EBX, ECX, EDX };
/* Linux's ARCH_REQ_XCOMP_PERM, and the bits in XCR0 of the tiles' configuration and data. */
enum { REQUEST_PERMISSION = 0x1023, TILE_CONFIGURATION = 17, TILE_DATA = 18 };

static bool leaf_7_has(unsigned subleaf, int word, int bit)
{
    unsigned words[4] = {0};
    return __get_cpuid_count(7, 0, &words[EAX], &words[EBX], &words[ECX], &words[EDX]) &&
           words[EAX] >= subleaf &&
           __get_cpuid_count(7, subleaf, &words[EAX], &words[EBX], &words[ECX], &words[EDX]) &&
           (words[word] >> bit & 1);
}

/* The builtin also checks that the system saves the vector registers. */
#define FEATURE(name, base, subleaf, word, bit)                                                              \
    static bool has_##name(void)                                                                             \
    {                                                                                                        \
        return __builtin_cpu_supports(base) && leaf_7_has(subleaf, word, bit);                               \
    }
FEATURE(avx_vnni, "avx2", 1, EAX, 4)
FEATURE(avx512_vnni, "avx512f", 0, ECX, 11)
FEATURE(avx512_bf16, "avx512f", 1, EAX, 5)
FEATURE(avx512_fp16, "avx512f", 0, EDX, 23)
FEATURE(amx_bf16, "avx", 0, EDX, 22)
FEATURE(amx_int8, "avx", 0, EDX, 25)
FEATURE(amx_fp16, "avx", 1, EAX, 21)

/* The system must save the tiles, and Linux lets a process use them only once it has asked. */
static bool tiles_are_permitted(void)
{
    unsigned saved = 0, upper = 0;
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(upper) : "c"(0));
    return leaf_7_has(0, EDX, 24) && (saved >> TILE_CONFIGURATION & 1) && (saved >> TILE_DATA & 1) &&
           syscall(SYS_arch_prctl, REQUEST_PERMISSION, TILE_DATA) == 0;
}

/* Palette 1, with eight tiles of 16 rows of 64 bytes. */
static _Alignas(64) const struct {
    uint8_t palette, start_row, reserved[14];
    uint16_t row_bytes[16];
    uint8_t rows[16];
} tiles = {1, 0, {0}, {64, 64, 64, 64, 64, 64, 64, 64}, {16, 16, 16, 16, 16, 16, 16, 16}};

/* clang-format off */
#define NARROW_INPUTS , [tiles] "r"(&tiles), [row] "r"((uint64_t)64)
/* The file is built for the baseline, so the compiler keeps nothing in the registers above these. */
#define CLOBBERS "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", "xmm10", "xmm11", \
    "xmm12", "xmm13", "xmm14", "xmm15"
#define NEXT_PASS "dec %[passes]\njnz 1b\n"

/* Without the prefix an assembler gives AVX-VNNI the encoding of AVX-512. */
#define YMM_LOOP(mnemonic) \
    "vmovups (%[a]), %%ymm14\nvmovups (%[b]), %%ymm15\n" \
    NARROW_EACH(CHAINS_14, "vpxor %%ymm\\i, %%ymm\\i, %%ymm\\i") \
    NARROW_PASS(CHAINS_14, "%{vex%} " mnemonic " %%ymm15, %%ymm14, %%ymm\\i") NEXT_PASS \
    NARROW_EACH(CHAINS_14, "vmovups %%ymm\\i, \\i*32(%[results])") "vzeroupper\n"
#define ZMM_LOOP(mnemonic) \
    "vmovups (%[a]), %%zmm30\nvmovups (%[b]), %%zmm31\n" \
    NARROW_EACH(CHAINS_24, "vpxord %%zmm\\i, %%zmm\\i, %%zmm\\i") \
    NARROW_PASS(CHAINS_24, mnemonic " %%zmm31, %%zmm30, %%zmm\\i") NEXT_PASS \
    NARROW_EACH(CHAINS_24, "vmovups %%zmm\\i, \\i*64(%[results])") "vzeroupper\n"
#define TILE_LOOP(mnemonic) \
    "ldtilecfg (%[tiles])\ntileloadd (%[a],%[row],1), %%tmm6\ntileloadd (%[b],%[row],1), %%tmm7\n" \
    NARROW_EACH(CHAINS_6, "tilezero %%tmm\\i") \
    NARROW_PASS(CHAINS_6, mnemonic " %%tmm7, %%tmm6, %%tmm\\i") NEXT_PASS \
    NARROW_EACH(CHAINS_6, "tilestored %%tmm\\i, \\i*1024(%[results],%[row],1)") "tilerelease\n"

/* X(name, loop, mnemonic, operand, result, chains, permission, shape) */
#define SETS(X) \
    X(avx512_bf16, ZMM_LOOP, "vdpbf16ps", BF16, FP32, 24, NULL, 16, 1, 1, 2, 2) \
    X(amx_bf16, TILE_LOOP, "tdpbf16ps", BF16, FP32, 6, tiles_are_permitted, 1, 16, 16, 32, 2) \
    X(avx512_fp16, ZMM_LOOP, "vfmadd231ph", FP16, FP16, 24, NULL, 32, 1, 1, 1, 1) \
    X(amx_fp16, TILE_LOOP, "tdpfp16ps", FP16, FP32, 6, tiles_are_permitted, 1, 16, 16, 32, 2) \
    X(avx_vnni, YMM_LOOP, "vpdpbusd", INT8, INT32, 14, NULL, 8, 1, 1, 4, 4) \
    X(avx512_vnni, ZMM_LOOP, "vpdpbusd", INT8, INT32, 24, NULL, 16, 1, 1, 4, 4) \
    X(amx_int8, TILE_LOOP, "tdpbssd", INT8, INT32, 6, tiles_are_permitted, 1, 16, 16, 64, 4)
/* clang-format on */

#define DEFINE(name, loop, mnemonic, operand, result, chains, permission, ...)                               \
    NARROW_LOOP(name, ASSEMBLES_##name, loop(mnemonic), CLOBBERS)                                            \
    NARROW_SET(name, NARROW_IF_BUILT(name, ASSEMBLES_##name), mnemonic, operand, result, chains, has_##name, \
               permission, __VA_ARGS__)
SETS(DEFINE)

#define ADDRESS(name, ...) &set_##name,
const KernelSet *const narrow_sets[] = {SETS(ADDRESS) NULL};
