/* The counters of blocks, lanes and loops. */
#include "probes/profile/x86/instrument.h"

#include "probes/profile/x86/context.h"

enum { MASK_REGISTERS = 8, CACHE_LINE = 64, PLAIN_BYTES = 176, ACCESS_BYTES = 192 };

/* The block that counts a mask register's lanes, for as long as the register keeps its value. */
typedef struct {
    uint32_t block;
    uint8_t lanes; /* 0 for none */
} MaskCount;

static uint32_t counter_of(uint32_t block)
{
    return SLOT(counters) + block * (uint32_t)sizeof(uint64_t);
}

size_t instrument_bytes(const Instruction *instruction)
{
    size_t accesses = instruction->index_bytes                     ? instruction->lanes.count
                      : instruction->lanes.rule == LANES_BY_REPEAT ? 2
                                                                   : 1;
    return PLAIN_BYTES + (instruction->access ? accesses * ACCESS_BYTES : 0);
}

void instrument_mark(Draft *draft, int position, bool is_exact)
{
    uint64_t within =
        position < draft->count ? draft->instructions[position].at - blocks[draft->block].start : 0;
    zone_mark(draft->zone, (Mark){0, draft->block, (uint16_t)within, is_exact, (uint8_t)draft->borrowed});
}

static void give_back(Draft *draft)
{
    if (draft->borrowed != NO_REGISTER)
        emit_slot(&draft->zone->hot, LOAD, draft->borrowed, SLOT(scratch.borrowed));
    draft->borrowed = NO_REGISTER;
}

static bool uses(const Draft *draft, int position, Register any)
{
    return draft->instructions[position].registers_used >> any & 1;
}

/* Of those that may be borrowed, the ones that stay unused for longest from `position` on. */
static unsigned idle_registers(const Draft *draft, int position, bool *to_the_end)
{
    unsigned idle = 0xffff & ~(1U << RAX | 1U << RCX | 1U << RSP);
    for (; position < draft->count && idle & ~(unsigned)draft->instructions[position].registers_used;
         position++)
        idle &= ~(unsigned)draft->instructions[position].registers_used;
    *to_the_end = position == draft->count;
    return idle;
}

Register draft_borrow(Draft *draft, int position)
{
    if (draft->borrowed != NO_REGISTER && uses(draft, position, draft->borrowed))
        give_back(draft);
    if (draft->borrowed == NO_REGISTER) {
        bool to_the_end = false;
        draft->borrowed = (Register)(31 - __builtin_clz(idle_registers(draft, position, &to_the_end)));
        emit_slot(&draft->zone->hot, STORE, draft->borrowed, SLOT(scratch.borrowed));
    }
    return draft->borrowed;
}

/* pushf would write into the red zone, and is slow. */
void draft_save_flags(Draft *draft, int position)
{
    if (!draft->live_flags[position])
        return;
    emit_slot(&draft->zone->hot, STORE, RAX, SLOT(scratch.rax));
    EMIT(&draft->zone->hot, 0x9f, 0x0f, 0x90, 0xc0); /* lahf; seto al */
}

void draft_restore_flags(Draft *draft, int position)
{
    if (!draft->live_flags[position])
        return;
    EMIT(&draft->zone->hot, 0x04, 0x7f, 0x9e); /* add al, 127; sahf */
    emit_slot(&draft->zone->hot, LOAD, RAX, SLOT(scratch.rax));
}

static void emit_mask_to_rcx(Code *code, const Lanes *lanes)
{
    uint8_t operands = (uint8_t)(0xc8 | (lanes->selector & 7));
    if (lanes->rule == LANES_BY_SIGNS) /* vmovmskps or vmovmskpd, of ymm */
        EMIT(code, 0xc4, lanes->selector & 8 ? 0xc1 : 0xe1, lanes->element_bytes == 8 ? 0x7d : 0x7c, 0x50,
             operands);
    else if (lanes->count <= 16)
        EMIT(code, 0xc5, 0xf8, 0x93, operands); /* kmovw */
    else
        EMIT(code, 0xc4, 0xe1, lanes->count == 32 ? 0x7b : 0xfb, 0x93, operands); /* kmovd or kmovq */
    if (lanes->count < 16) {
        EMIT(code, 0x81, 0xe1); /* and ecx */
        emit_32(code, (1U << lanes->count) - 1);
    }
}

/* `position` says which flags are live. */
static uint32_t count_lanes(Draft *draft, const Instruction *instruction, int position)
{
    Code *hot = &draft->zone->hot;
    uint32_t block = blocks_add(draft->mapping, instruction->at);
    blocks[draft->block].weight.of[WEIGHT_ADDED_CYCLES] += LANES_CYCLES;
    emit_slot(hot, STORE, RCX, SLOT(scratch.rcx));
    draft_save_flags(draft, position);
    if (instruction->lanes.rule == LANES_BY_REPEAT) {
        emit_slot(hot, LOAD, RCX, SLOT(scratch.start));
        emit_slot(hot, SUBTRACT, RCX, SLOT(scratch.rcx));
    } else {
        emit_mask_to_rcx(hot, &instruction->lanes);
        if (instruction->index_bytes)
            emit_slot(hot, STORE, RCX, SLOT(scratch.mask));
        EMIT(hot, 0xf3, 0x48, 0x0f, 0xb8, 0xc9); /* popcnt rcx, rcx */
    }
    emit_slot(hot, ADD_TO, RCX, counter_of(block));
    draft_restore_flags(draft, position);
    emit_slot(hot, LOAD, RCX, SLOT(scratch.rcx));
    return block;
}

static void count_masked(Draft *draft, int position, MaskCount *masks)
{
    const Instruction *instruction = &draft->instructions[position];
    const Lanes *lanes = &instruction->lanes;
    MaskCount alone = {0, 0}, *mask = lanes->rule == LANES_BY_MASK && !instruction->index_bytes
                                          ? &masks[lanes->selector]
                                          : &alone;
    if (mask->lanes != lanes->count)
        *mask = (MaskCount){count_lanes(draft, instruction, position), lanes->count};
    weight_add(&blocks[mask->block].weight, &lanes->each);
}

static void copy(Draft *draft, int position, MaskCount *masks)
{
    const Instruction *instruction = &draft->instructions[position];
    Code *hot = &draft->zone->hot;
    LaneRule rule = instruction->lanes.rule;
    if (rule == LANES_BY_MASK || rule == LANES_BY_SIGNS)
        count_masked(draft, position, masks);
    if (draft->has_cache_model && instruction->access)
        instrument_access(draft, position);
    if (draft->borrowed != NO_REGISTER && uses(draft, position, draft->borrowed))
        give_back(draft);
    if (rule == LANES_BY_REPEAT)
        emit_slot(hot, STORE, RCX, SLOT(scratch.start));
    instrument_mark(draft, position, true);
    uint8_t *displacement = hot->at + instruction->relative_at;
    emit_bytes(hot, (const void *)instruction->at, instruction->length);
    /* A constant may follow the displacement, which counts from the instruction's end. */
    if (instruction->relative_target)
        aim(displacement, (const void *)(instruction->relative_target - (uint64_t)(hot->at - displacement) +
                                         sizeof(uint32_t)));
    if (rule == LANES_BY_REPEAT)
        weight_add(&blocks[count_lanes(draft, instruction, position + 1)].weight, &instruction->lanes.each);
    for (int mask = 0; mask < MASK_REGISTERS; mask++)
        if (instruction->masks_written >> mask & 1)
            masks[mask].lanes = 0;
}

static int plain_count(const Draft *draft)
{
    return draft->count - (draft->instructions[draft->count - 1].flow != FLOW_NEXT);
}

void instrument_block(Draft *draft)
{
    Code *hot = &draft->zone->hot;
    MaskCount masks[MASK_REGISTERS] = {{0, 0}};
    int plain = plain_count(draft), counted_at = 0;
    while (counted_at < draft->count && draft->live_flags[counted_at] & ~FLAG_CARRY)
        counted_at++;
    blocks[draft->block].weight.of[WEIGHT_ADDED_CYCLES] += COUNTER_CYCLES;
    instrument_mark(draft, 0, false);
    if (counted_at == draft->count) {
        Register spare = draft_borrow(draft, 0);
        emit_slot(hot, LOAD, spare, counter_of(draft->block));
        emit_memory(hot, LOAD_ADDRESS, spare, address_of_sum(spare, NO_REGISTER, 1));
        emit_slot(hot, STORE, spare, counter_of(draft->block));
    }
    for (int position = 0; position < draft->count; position++) {
        if (position == counted_at)
            emit_increment(hot, counter_of(draft->block));
        /* Between a comparison and its branch, this would keep the processor from fusing them. */
        if (position == plain - 1 && !draft->instructions[position].access)
            give_back(draft);
        if (position < plain)
            copy(draft, position, masks);
    }
    give_back(draft);
}

Register instrument_find_stepped(const Draft *draft, int32_t *step)
{
    unsigned written = 0, rewritten = 1U << RSP | 1U << NO_REGISTER;
    for (const Instruction *one = draft->instructions; one < draft->instructions + draft->count; one++) {
        if (one->lanes.rule == LANES_BY_REPEAT)
            return NO_REGISTER;
        rewritten |= written & one->registers_written;
        written |= one->registers_written;
    }
    for (const Instruction *one = draft->instructions; one < draft->instructions + draft->count; one++)
        if (!(rewritten >> one->stepped & 1)) {
            *step = one->step;
            return one->stepped;
        }
    return NO_REGISTER;
}

/* Adds how far the register has moved to the counter. */
static void count_turns(Draft *draft, uint16_t live_flags)
{
    Code *hot = &draft->zone->hot;
    Register stepped = blocks[draft->block].stepped;
    if (!live_flags) {
        emit_slot(hot, SUBTRACT, stepped, SLOT(scratch.start));
        emit_slot(hot, ADD_TO, stepped, counter_of(draft->block));
        emit_slot(hot, ADD, stepped, SLOT(scratch.start));
        return;
    }
    Register moved = stepped == RAX ? RDX : RAX, sum = stepped == RCX ? RDX : RCX;
    emit_slot(hot, STORE, moved, SLOT(scratch.rax));
    emit_slot(hot, STORE, sum, SLOT(scratch.rcx));
    emit_slot(hot, LOAD, moved, SLOT(scratch.start));
    emit_not(hot, moved);
    emit_memory(hot, LOAD_ADDRESS, moved, address_of_sum(moved, stepped, 1));
    emit_slot(hot, LOAD, sum, counter_of(draft->block));
    emit_memory(hot, LOAD_ADDRESS, sum, address_of_sum(sum, moved, 0));
    emit_slot(hot, STORE, sum, counter_of(draft->block));
    emit_slot(hot, LOAD, moved, SLOT(scratch.rax));
    emit_slot(hot, LOAD, sum, SLOT(scratch.rcx));
}

uint8_t *instrument_loop(Draft *draft, uint16_t flags_after)
{
    enum { SLOT_MOVE_BYTES = 9 };
    Code *hot = &draft->zone->hot;
    MaskCount masks[MASK_REGISTERS] = {{0, 0}};
    const Block *block = &blocks[draft->block];
    bool keeps_register = false;
    idle_registers(draft, 0, &keeps_register);
    keeps_register &= draft->has_cache_model;
    /* The loop keeps its place within a cache line, on which its speed depends. */
    hot->at += (block->start - (uint64_t)hot->at - (keeps_register ? 2U : 1U) * SLOT_MOVE_BYTES) % CACHE_LINE;
    uint8_t *entry = hot->at;
    instrument_mark(draft, 0, false);
    emit_slot(hot, STORE, block->stepped, SLOT(scratch.start));
    if (keeps_register)
        draft_borrow(draft, 0);
    const uint8_t *top = hot->at;
    for (int position = 0; position < draft->count - 1; position++)
        copy(draft, position, masks);
    if (!keeps_register)
        give_back(draft);
    instrument_mark(draft, draft->count - 1, true);
    emit_jump_back(hot, (Condition)(draft->instructions[draft->count - 1].opcode & 0xf), top);
    give_back(draft);
    count_turns(draft, flags_after);
    return entry;
}
