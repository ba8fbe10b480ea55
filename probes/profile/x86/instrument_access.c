/* Hashes each address, and notes the few that the cache model follows. */
#include "probes/profile/x86/context.h"
#include "probes/profile/x86/exits.h"
#include "probes/profile/x86/instrument.h"

/* Appends an access, has the model run when there are enough, and goes to `back`. It changes the flags. */
static void emit_note(Code *code, uint32_t site, Register value, Register elements, uint8_t *back)
{
    emit_slot(code, STORE, RCX, SLOT(scratch.rcx));
    emit_slot(code, LOAD, RCX, SLOT(next_access));
    emit_memory(code, STORE, value, address_of_sum(RCX, NO_REGISTER, offsetof(Traced, value)));
    if (elements != NO_REGISTER)
        emit_memory(code, STORE, elements, address_of_sum(RCX, NO_REGISTER, offsetof(Traced, elements)));
    EMIT(code, 0xc7, 0x41, offsetof(Traced, site)); /* mov dword [rcx + ...] */
    emit_32(code, site);
    emit_memory(code, LOAD_ADDRESS, RCX, address_of_sum(RCX, NO_REGISTER, sizeof(Traced)));
    emit_slot(code, STORE, RCX, SLOT(next_access));
    emit_slot(code, COMPARE, RCX, SLOT(last_access));
    emit_slot(code, LOAD, RCX, SLOT(scratch.rcx));
    emit_jump(code, IF_BELOW, back);
    emit_exit(code, (Exit){.kind = EXIT_DRAIN, .code = back});
}

static uint32_t site_of(const Draft *draft, unsigned access)
{
    return draft->block << SITE_BLOCK_SHIFT | access;
}

/* `address` holds one. `lane` is the bit of the mask that it depends on, or 0. */
static void emit_test(Draft *draft, Register address, unsigned access, uint32_t lane)
{
    Code *hot = &draft->zone->hot, *cold = &draft->zone->cold;
    uint8_t low = address & 7, extended = address >= R8;
    EMIT(hot, 0x48 | extended, 0xc1, 0xe8 | low, LINE_BITS);                    /* shr */
    EMIT(hot, (uint8_t)(0x40 | 5 * extended), 0x69, (uint8_t)(0xc0 | 9 * low)); /* imul, in 32 bits */
    emit_32(hot, LINE_MULTIPLIER);
    EMIT(hot, 0x40 | extended, 0x81, 0xf8 | low); /* cmp, in 32 bits */
    emit_32(hot, 1U << TAG_BITS);
    emit_jump(hot, IF_BELOW, cold->at);
    if (lane) {
        EMIT(cold, 0x65, 0xf7); /* test dword */
        emit_slot_operand(cold, 0, SLOT(scratch.mask));
        emit_32(cold, lane);
        emit_jump(cold, IF_ZERO, hot->at);
    }
    emit_note(cold, site_of(draft, access), address, NO_REGISTER, hot->at);
}

static void emit_range(Draft *draft, const Instruction *instruction, unsigned access, Register address,
                       Register elements)
{
    unsigned size_bits = (unsigned)__builtin_ctz(instruction->lanes.element_bytes);
    emit_jump(&draft->zone->hot, ALWAYS, draft->zone->cold.at);
    emit_note(&draft->zone->cold, site_of(draft, access) | SITE_RANGE | size_bits << SITE_SIZE_SHIFT, address,
              elements, draft->zone->hot.at);
}

static void emit_store_indices(Code *code, const Instruction *instruction)
{
    unsigned vector = instruction->index_vector, not_8 = ~vector << 4 & 0x80, not_16 = ~vector & 0x10;
    if (instruction->lanes.rule == LANES_BY_MASK)
        EMIT(code, 0x65, 0x62, (uint8_t)(not_8 | not_16 | 0x61), 0xfe, 0x48, 0x7f); /* vmovdqu64 of zmm */
    else
        EMIT(code, 0x65, 0xc5, (uint8_t)(not_8 | 0x7e), 0x7f); /* vmovdqu of ymm */
    emit_slot_operand(code, vector, SLOT(scratch.indices));
}

static void trace_gather(Draft *draft, int position, Register spare)
{
    const Instruction *instruction = &draft->instructions[position];
    Code *hot = &draft->zone->hot;
    Address address = instruction->address;
    address.index = spare;
    emit_store_indices(hot, instruction);
    for (uint32_t lane = 0; lane < instruction->lanes.count; lane++) {
        emit_slot(hot, instruction->index_bytes == 4 ? LOAD_SIGNED_32 : LOAD, spare,
                  SLOT(scratch.indices) + lane * instruction->index_bytes);
        emit_memory(hot, LOAD_ADDRESS, spare, address);
        draft_save_flags(draft, position);
        emit_test(draft, spare, instruction->access, 1U << lane);
        draft_restore_flags(draft, position);
    }
}

void instrument_access(Draft *draft, int position)
{
    const Instruction *instruction = &draft->instructions[position];
    Register spare = draft_borrow(draft, position);
    blocks[draft->block].weight.of[WEIGHT_ADDED_CYCLES] +=
        ACCESS_CYCLES * (instruction->index_bytes ? instruction->lanes.count : 1U);
    if (instruction->index_bytes) {
        trace_gather(draft, position, spare);
        return;
    }
    bool is_range = instruction->lanes.rule == LANES_BY_REPEAT;
    if (is_range)
        emit_registers(&draft->zone->hot, LOAD, spare, RCX);
    else
        emit_memory(&draft->zone->hot, LOAD_ADDRESS, spare, instruction->address);
    draft_save_flags(draft, position);
    if (is_range && instruction->access & ACCESS_LOAD)
        emit_range(draft, instruction, ACCESS_LOAD, RSI, spare);
    if (is_range)
        emit_range(draft, instruction, ACCESS_STORE, RDI, spare);
    else
        emit_test(draft, spare, instruction->access, 0);
    draft_restore_flags(draft, position);
}
