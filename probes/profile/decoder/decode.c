/* Describes an instruction's flow, registers, flags and address, from what Zydis finds. */
#include "probes/profile/decoder/weigh.h"

static Register general_register(ZydisRegister any)
{
    ZydisRegister whole = ZydisRegisterGetLargestEnclosing(ZYDIS_MACHINE_MODE_LONG_64, any);
    return whole >= ZYDIS_REGISTER_RAX && whole <= ZYDIS_REGISTER_R15 ? (Register)(whole - ZYDIS_REGISTER_RAX)
                                                                      : NO_REGISTER;
}

static uint16_t register_bit(ZydisRegister any)
{
    return (uint16_t)(1U << general_register(any));
}

/* These depend on where they lie, trap on purpose, or use the segment that holds the thread's counters. */
static bool must_stay(const ZydisDecodedInstruction *it)
{
    switch (it->mnemonic) {
    case ZYDIS_MNEMONIC_XBEGIN:
    case ZYDIS_MNEMONIC_XEND:
    case ZYDIS_MNEMONIC_XABORT:
    case ZYDIS_MNEMONIC_WRGSBASE:
    case ZYDIS_MNEMONIC_SYSENTER:
    case ZYDIS_MNEMONIC_UD2:
    case ZYDIS_MNEMONIC_HLT:
        return true;
    default:
        return it->meta.branch_type == ZYDIS_BRANCH_TYPE_FAR ||
               it->meta.category == ZYDIS_CATEGORY_INTERRUPT || it->meta.category == ZYDIS_CATEGORY_SYSRET ||
               it->attributes & ZYDIS_ATTRIB_HAS_SEGMENT_GS;
    }
}

static bool find_flow(const Decoded *decoded, Instruction *instruction)
{
    const ZydisDecodedInstruction *it = &decoded->it;
    const ZydisDecodedOperand *first = decoded->operands;
    switch (it->meta.category) {
    case ZYDIS_CATEGORY_COND_BR:
        instruction->flow = (it->opcode & 0xf0) == 0xe0 ? FLOW_COUNT_BRANCH : FLOW_BRANCH;
        break;
    case ZYDIS_CATEGORY_UNCOND_BR:
        instruction->flow = FLOW_JUMP;
        break;
    case ZYDIS_CATEGORY_CALL:
        instruction->flow = FLOW_CALL;
        break;
    case ZYDIS_CATEGORY_RET:
        instruction->flow = FLOW_RETURN;
        return it->mnemonic == ZYDIS_MNEMONIC_RET && it->operand_count_visible == 0;
    case ZYDIS_CATEGORY_SYSCALL:
        instruction->flow = FLOW_SYSCALL;
        return true;
    default:
        return true;
    }
    if (first->type == ZYDIS_OPERAND_TYPE_IMMEDIATE)
        instruction->target = instruction->at + it->length + (uint64_t)first->imm.value.s;
    else if (first->type == ZYDIS_OPERAND_TYPE_REGISTER)
        instruction->through = general_register(first->reg.value);
    return it->address_width == 64 || (instruction->target && instruction->flow != FLOW_COUNT_BRANCH);
}

/* A shift by zero and a repeat of nothing leave the flags alone. */
static void find_flags(const ZydisDecodedInstruction *it, Instruction *instruction)
{
    const ZydisAccessedFlags *flags = it->cpu_flags;
    bool may_keep = it->meta.category == ZYDIS_CATEGORY_SHIFT || it->meta.category == ZYDIS_CATEGORY_ROTATE ||
                    it->meta.category == ZYDIS_CATEGORY_STRINGOP ||
                    it->meta.category == ZYDIS_CATEGORY_SYSCALL;
    if (!flags)
        return;
    instruction->flags_read = flags->tested & ALL_FLAGS;
    if (!may_keep)
        instruction->flags_set =
            (flags->modified | flags->set_0 | flags->set_1 | flags->undefined) & ALL_FLAGS;
}

static void find_step(const Decoded *decoded, Instruction *instruction)
{
    const ZydisDecodedOperand *to = &decoded->operands[0], *by = &decoded->operands[1];
    ZydisMnemonic mnemonic = decoded->it.mnemonic;
    if (decoded->it.operand_count == 0 || to->type != ZYDIS_OPERAND_TYPE_REGISTER || to->size != 64)
        return;
    int64_t step = 0;
    if (mnemonic == ZYDIS_MNEMONIC_INC || mnemonic == ZYDIS_MNEMONIC_DEC)
        step = mnemonic == ZYDIS_MNEMONIC_INC ? 1 : -1;
    else if ((mnemonic == ZYDIS_MNEMONIC_ADD || mnemonic == ZYDIS_MNEMONIC_SUB) &&
             by->type == ZYDIS_OPERAND_TYPE_IMMEDIATE)
        step = mnemonic == ZYDIS_MNEMONIC_ADD ? by->imm.value.s : -by->imm.value.s;
    else if (mnemonic == ZYDIS_MNEMONIC_LEA && by->mem.base == to->reg.value &&
             by->mem.index == ZYDIS_REGISTER_NONE)
        step = by->mem.disp.value;
    if (step != 0 && step <= INT32_MAX) {
        instruction->stepped = general_register(to->reg.value);
        instruction->step = (int32_t)step;
    }
}

/* The model takes single variables on the stack, in static data and in thread-local data to be in L1. */
static bool is_worth_tracing(const Decoded *decoded, const ZydisDecodedOperand *operand,
                             const Instruction *instruction)
{
    const Address *address = &instruction->address;
    bool is_indexed = operand->mem.index != ZYDIS_REGISTER_NONE;
    return operand_moves_data(decoded, operand) && decoded->it.address_width == 64 &&
           !address->is_thread_local &&
           (is_indexed || (address->base != NO_REGISTER && address->base != RSP)) &&
           instruction->flow == FLOW_NEXT && !instruction->weight.of[WEIGHT_STREAMED];
}

static void find_address(const Decoded *decoded, const ZydisDecodedOperand *operand, Instruction *instruction)
{
    instruction->address =
        (Address){general_register(operand->mem.base), general_register(operand->mem.index),
                  (uint8_t)(operand->mem.scale ? __builtin_ctz(operand->mem.scale) : 0),
                  operand->mem.segment == ZYDIS_REGISTER_FS, (int32_t)operand->mem.disp.value};
    if (operand->mem.base == ZYDIS_REGISTER_RIP) {
        instruction->relative_target =
            instruction->at + decoded->it.length + (uint64_t)operand->mem.disp.value;
        instruction->relative_at = decoded->it.raw.disp.offset;
    }
    if (is_worth_tracing(decoded, operand, instruction))
        instruction->access = (operand->actions & ZYDIS_OPERAND_ACTION_MASK_READ ? ACCESS_LOAD : 0) |
                              (operand->actions & ZYDIS_OPERAND_ACTION_MASK_WRITE ? ACCESS_STORE : 0);
}

static bool add_operand(const Decoded *decoded, const ZydisDecodedOperand *operand, Instruction *instruction)
{
    if (operand->type == ZYDIS_OPERAND_TYPE_REGISTER) {
        ZydisRegister any = operand->reg.value;
        bool is_written = operand->actions & ZYDIS_OPERAND_ACTION_MASK_WRITE;
        instruction->registers_used |= register_bit(any);
        if (is_written)
            instruction->registers_written |= register_bit(any);
        if (is_written && any >= ZYDIS_REGISTER_K0 && any <= ZYDIS_REGISTER_K7)
            instruction->masks_written |= (uint8_t)(1U << (any - ZYDIS_REGISTER_K0));
        return !is_written || any != ZYDIS_REGISTER_GS;
    }
    if (operand->type != ZYDIS_OPERAND_TYPE_MEMORY)
        return true;
    instruction->registers_used |= register_bit(operand->mem.base) | register_bit(operand->mem.index);
    if (operand->visibility == ZYDIS_OPERAND_VISIBILITY_EXPLICIT)
        find_address(decoded, operand, instruction);
    else /* The string instructions and the stack's step their pointers. */
        instruction->registers_written |= register_bit(operand->mem.base);
    return operand->mem.base != ZYDIS_REGISTER_EIP;
}

bool rafter_decode(uint64_t at, uint64_t end, Instruction *instruction)
{
    ZydisDecoder decoder;
    Decoded decoded;
    ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
    if (at >= end || !ZYAN_SUCCESS(ZydisDecoderDecodeFull(&decoder, (const void *)at, end - at, &decoded.it,
                                                          decoded.operands)))
        return false;
    *instruction = (Instruction){.at = at,
                                 .length = decoded.it.length,
                                 .opcode = decoded.it.opcode,
                                 .through = NO_REGISTER,
                                 .stepped = NO_REGISTER};
    if (must_stay(&decoded.it) || !find_flow(&decoded, instruction))
        return false;
    weigh(&decoded, instruction);
    find_flags(&decoded.it, instruction);
    find_step(&decoded, instruction);
    for (int i = 0; i < decoded.it.operand_count; i++)
        if (!add_operand(&decoded, &decoded.operands[i], instruction))
            return false;
    /* Only movs and stos store, and only they are sure to go the whole way. */
    const Lanes *lanes = &instruction->lanes;
    if (lanes->rule == LANES_BY_REPEAT && lanes->each.of[WEIGHT_STORED])
        instruction->access = ACCESS_STORE | (lanes->each.of[WEIGHT_LOADED] ? ACCESS_LOAD : 0);
    return lanes->rule != LANES_BY_REPEAT || decoded.it.address_width == 64;
}
