/* Tells arithmetic by its mnemonic: an operation, then "p" or "s" for packed or scalar, then the precision.
 */
#include "probes/profile/decoder/weigh.h"

#include <string.h>

/* A tile's shape is set at run time. Libraries nearly always use whole ones: 16 rows of 64 bytes. */
enum { TILE_BYTES = 1024, TILE_FLOPS = 2 * 16 * 16 * 32 };

typedef struct {
    const char *stem;
    unsigned flops; /* per lane */
    bool is_fused, is_division, is_complex;
} Operation;

/* The first whose stem fits counts. Comparisons, minima, conversions and signs are no flops. */
static const Operation operations[] = {
    {"fmaddc", 8, true, false, true},  {"fcmaddc", 8, true, false, true}, {"fmulc", 6, true, false, true},
    {"fcmulc", 6, true, false, true},  {"fmadd", 2, true, false, false},  {"fmsub", 2, true, false, false},
    {"fnmadd", 2, true, false, false}, {"fnmsub", 2, true, false, false}, {"dpbf16", 4, true, false, false},
    {"add", 1, false, false, false},   {"sub", 1, false, false, false},   {"mul", 1, false, false, false},
    {"hadd", 1, false, false, false},  {"hsub", 1, false, false, false},  {"div", 1, false, true, false},
    {"sqrt", 1, false, true, false},   {"rcp", 1, false, false, false},   {"rsqrt", 1, false, false, false},
    {NULL, 0, false, false, false},
};

typedef struct {
    int slot; /* in a Weight */
    unsigned lanes, flops_per_lane;
    bool is_fused, is_division;
} Arithmetic;

static bool starts_with(const char *text, const char *stem)
{
    return strncmp(text, stem, strlen(stem)) == 0;
}

static Width width_of(unsigned bits)
{
    return bits == 512 ? WIDTH_512 : bits == 256 ? WIDTH_256 : WIDTH_128;
}

static Arithmetic x87_arithmetic(const char *name)
{
    const char *operation = name + 1 + (name[1] == 'i');
    bool is_division = starts_with(operation, "div") || starts_with(operation, "sqrt");
    bool counts = is_division || starts_with(operation, "add") || starts_with(operation, "sub") ||
                  starts_with(operation, "mul");
    return (Arithmetic){weight_of_flops(PRECISION_X87, WIDTH_SCALAR), counts, 1, false, is_division};
}

/* dpps and dppd multiply the lanes that their constant's upper half picks, and add those up. */
static unsigned dot_product_flops(const Decoded *decoded, unsigned lanes)
{
    unsigned products =
        (unsigned)__builtin_popcountll(decoded->it.raw.imm[0].value.u >> 4 & ((1U << lanes) - 1));
    return products ? 2 * products - 1 : 0;
}

static Arithmetic arithmetic_of(const Decoded *decoded, const char *name)
{
    if (decoded->it.meta.category == ZYDIS_CATEGORY_X87_ALU)
        return x87_arithmetic(name);
    if (starts_with(name, "tdpbf16") || starts_with(name, "tdpfp16"))
        return (Arithmetic){weight_of_flops(name[3] == 'b' ? PRECISION_BF16 : PRECISION_FP16, WIDTH_512), 1,
                            TILE_FLOPS, true, false};
    name += name[0] == 'v';
    size_t length = strlen(name);
    const char *type = length > 3 && strchr("ps", name[length - 2]) ? strchr("dsh", name[length - 1]) : NULL;
    if (!type || decoded->operands[0].type != ZYDIS_OPERAND_TYPE_REGISTER)
        return (Arithmetic){0};
    Precision precision = *type == 'd' ? PRECISION_FP64 : *type == 's' ? PRECISION_FP32 : PRECISION_FP16;
    unsigned bits = ZydisRegisterGetWidth(ZYDIS_MACHINE_MODE_LONG_64, decoded->operands[0].reg.value),
             element_bits = 64U >> precision;
    bool is_scalar = name[length - 2] == 's';
    Width width = is_scalar ? WIDTH_SCALAR : width_of(bits);
    if (starts_with(name, "dpp"))
        return (Arithmetic){weight_of_flops(precision, width), bits / 128,
                            dot_product_flops(decoded, 128 / element_bits), false, false};
    const Operation *operation = operations;
    while (operation->stem && !starts_with(name, operation->stem))
        operation++;
    if (!operation->stem)
        return (Arithmetic){0};
    unsigned lanes = is_scalar ? 1 : bits / element_bits / (operation->is_complex ? 2 : 1);
    return (Arithmetic){weight_of_flops(starts_with(name, "dpbf16") ? PRECISION_BF16 : precision, width),
                        lanes, operation->flops, operation->is_fused, operation->is_division};
}

bool operand_moves_data(const Decoded *decoded, const ZydisDecodedOperand *operand)
{
    if (operand->type != ZYDIS_OPERAND_TYPE_MEMORY ||
        (operand->mem.type != ZYDIS_MEMOP_TYPE_MEM && operand->mem.type != ZYDIS_MEMOP_TYPE_VSIB))
        return false;
    const char *name = ZydisMnemonicGetString(decoded->it.mnemonic);
    return !(starts_with(name, "nop") || starts_with(name, "prefetch") || starts_with(name, "clflush") ||
             starts_with(name, "clwb") || starts_with(name, "cldemote") || starts_with(name, "vgatherpf") ||
             starts_with(name, "vscatterpf"));
}

static const ZydisDecodedOperand *memory_operand(const Decoded *decoded)
{
    for (const ZydisDecodedOperand *operand = decoded->operands;
         operand < decoded->operands + decoded->it.operand_count; operand++)
        if (operand_moves_data(decoded, operand))
            return operand;
    return NULL;
}

/* The mnemonic has the index's size after "gather" or "scatter", and the operand is one element. */
static void find_gather(const Decoded *decoded, const ZydisDecodedOperand *memory, const char *name,
                        Instruction *instruction)
{
    instruction->index_bytes = strstr(name, "erd") ? 4 : 8;
    instruction->index_vector = (uint8_t)ZydisRegisterGetId(memory->mem.index);
    unsigned element_bytes = memory->size / 8U,
             indices = ZydisRegisterGetWidth(ZYDIS_MACHINE_MODE_LONG_64, memory->mem.index) / 8U /
                       instruction->index_bytes,
             elements = decoded->it.avx.vector_length / 8U / element_bytes;
    bool has_mask = decoded->it.encoding == ZYDIS_INSTRUCTION_ENCODING_EVEX;
    ZydisRegister selector = has_mask ? decoded->it.avx.mask.reg : decoded->operands[2].reg.value;
    instruction->lanes = (Lanes){has_mask ? LANES_BY_MASK : LANES_BY_SIGNS,
                                 (uint8_t)ZydisRegisterGetId(selector),
                                 (uint8_t)(indices < elements ? indices : elements),
                                 (uint8_t)element_bytes,
                                 {{0}}};
}

/* A masked shuffle or broadcast loads its whole operand, so only moves and arithmetic go by lanes. */
static void find_lanes(const Decoded *decoded, const char *name, Arithmetic arithmetic,
                       Instruction *instruction)
{
    const ZydisDecodedInstruction *it = &decoded->it;
    const ZydisDecodedOperand *memory = memory_operand(decoded);
    Lanes *lanes = &instruction->lanes;
    bool is_masked = it->encoding == ZYDIS_INSTRUCTION_ENCODING_EVEX && it->avx.mask.reg > ZYDIS_REGISTER_K0;
    bool is_move = (starts_with(name, "vmov") && !strstr(name, "dup")) || starts_with(name, "vpmov") ||
                   strstr(name, "compress") || strstr(name, "expand");
    if (memory && memory->mem.type == ZYDIS_MEMOP_TYPE_VSIB) {
        find_gather(decoded, memory, name, instruction);
    } else if (memory && it->meta.category == ZYDIS_CATEGORY_STRINGOP &&
               it->attributes & (ZYDIS_ATTRIB_HAS_REP | ZYDIS_ATTRIB_HAS_REPE | ZYDIS_ATTRIB_HAS_REPNE)) {
        *lanes = (Lanes){LANES_BY_REPEAT, 0, 1, (uint8_t)(memory->size / 8), {{0}}};
    } else if (memory && (starts_with(name, "vmaskmovp") || starts_with(name, "vpmaskmov"))) {
        unsigned bytes = strcmp(name, "vmaskmovpd") == 0 || strcmp(name, "vpmaskmovq") == 0 ? 8 : 4;
        *lanes = (Lanes){LANES_BY_SIGNS,
                         (uint8_t)ZydisRegisterGetId(decoded->operands[1].reg.value),
                         (uint8_t)(memory->size / 8U / bytes),
                         (uint8_t)bytes,
                         {{0}}};
    } else if (is_masked && (arithmetic.lanes || (memory && is_move))) {
        unsigned count = arithmetic.lanes ? arithmetic.lanes : memory->element_count;
        bool loads_by_lane = memory && it->avx.broadcast.mode == ZYDIS_BROADCAST_MODE_INVALID;
        *lanes = (Lanes){LANES_BY_MASK,
                         (uint8_t)ZydisRegisterGetId(it->avx.mask.reg),
                         (uint8_t)count,
                         (uint8_t)(loads_by_lane ? memory->size / 8U / count : 0),
                         {{0}}};
    }
}

static void weigh_memory(const ZydisDecodedOperand *operand, const char *name, Instruction *instruction)
{
    Lanes *lanes = &instruction->lanes;
    Weight *moved = lanes->element_bytes ? &lanes->each : &instruction->weight;
    Weight *issued = instruction->index_bytes ? &lanes->each : &instruction->weight;
    bool is_tile = starts_with(name, "tileload") || starts_with(name, "tilestore");
    uint32_t bytes = lanes->element_bytes ? lanes->element_bytes : is_tile ? TILE_BYTES : operand->size / 8U;
    instruction->weight.of[WEIGHT_GUESSES] += is_tile;
    if (operand->actions & ZYDIS_OPERAND_ACTION_MASK_READ) {
        moved->of[WEIGHT_LOADED] += bytes;
        issued->of[WEIGHT_LOADS]++;
    }
    if (operand->actions & ZYDIS_OPERAND_ACTION_MASK_WRITE) {
        moved->of[WEIGHT_STORED] += bytes;
        moved->of[WEIGHT_STREAMED] += strstr(name, "movnt") ? bytes : 0;
        issued->of[WEIGHT_STORES]++;
    }
}

void weigh(const Decoded *decoded, Instruction *instruction)
{
    const char *name = ZydisMnemonicGetString(decoded->it.mnemonic);
    Arithmetic arithmetic = arithmetic_of(decoded, name);
    find_lanes(decoded, name, arithmetic, instruction);
    Weight *weight = &instruction->weight;
    weight->of[WEIGHT_INSTRUCTIONS] = 1;
    if (arithmetic.lanes) {
        bool by_lane = instruction->lanes.rule != LANES_ALL;
        Weight *worked = by_lane ? &instruction->lanes.each : weight;
        worked->of[arithmetic.slot] = arithmetic.flops_per_lane * (by_lane ? 1 : arithmetic.lanes);
        worked->of[WEIGHT_FMA_FLOPS] = arithmetic.is_fused ? worked->of[arithmetic.slot] : 0;
        weight->of[WEIGHT_ARITHMETIC] = 1;
        weight->of[WEIGHT_DIVISIONS] = arithmetic.is_division;
        weight->of[WEIGHT_GUESSES] = arithmetic.flops_per_lane == TILE_FLOPS;
    }
    for (int i = 0; i < decoded->it.operand_count; i++)
        if (operand_moves_data(decoded, &decoded->operands[i]))
            weigh_memory(&decoded->operands[i], name, instruction);
}
