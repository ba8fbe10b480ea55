/* Cuts a trace into blocks, and rewrites the instructions that change the flow. */
#include "probes/profile/x86/translate.h"

#include "probes/profile/x86/context.h"
#include "probes/profile/x86/exits.h"
#include "probes/profile/x86/instrument.h"

enum { MOST_RUNS = 12, LOOK_AHEAD = 12, ENDING_BYTES = 512, ENTRY_ALIGNMENT = 16 };

typedef struct {
    const Translator *translator;
    Draft *draft;
    uint64_t head, next;
    uint8_t *entry;
    size_t room;
} Trace;

typedef enum { RUN_GOES_ON, RUN_STOPS, RUN_LEAVES } RunEnd;

static bool decode(const Trace *trace, uint64_t at, Instruction *instruction)
{
    const Draft *draft = trace->draft;
    if (at < draft->mapping.start || !trace->translator->decode(at, draft->mapping.end, instruction))
        return false;
    return !instruction->relative_target || is_in_reach(draft->zone->hot.at, instruction->relative_target);
}

/* Hand-written code passes flags through calls and returns, so the calling convention is not trusted. */
static uint16_t flags_live_at(const Trace *trace, uint64_t at)
{
    uint16_t live = 0, open = ALL_FLAGS;
    Instruction instruction;
    for (int i = 0; open && i < LOOK_AHEAD && decode(trace, at, &instruction); i++) {
        live |= open & instruction.flags_read;
        open &= (uint16_t)~instruction.flags_set;
        if (instruction.flow == FLOW_NEXT)
            at += instruction.length;
        else if (instruction.target && (instruction.flow == FLOW_JUMP || instruction.flow == FLOW_CALL))
            at = instruction.target;
        else
            break;
    }
    return live | open;
}

static void find_live_flags(const Trace *trace)
{
    Draft *draft = trace->draft;
    const Instruction *last = &draft->instructions[draft->count - 1];
    uint16_t live = ALL_FLAGS;
    if (last->flow == FLOW_NEXT)
        live = flags_live_at(trace, trace->next);
    else if (last->target && (last->flow == FLOW_JUMP || last->flow == FLOW_CALL))
        live = flags_live_at(trace, last->target);
    draft->live_flags[draft->count] = live;
    for (int i = draft->count; i-- > 0;)
        draft->live_flags[i] = live =
            (live & (uint16_t)~draft->instructions[i].flags_set) | draft->instructions[i].flags_read;
}

/* Fills the draft up to the next change of flow. A loop that starts within it is left for a trace of its own.
 */
static RunEnd decode_run(Trace *trace)
{
    Draft *draft = trace->draft;
    for (draft->count = 0; draft->count < MOST_INSTRUCTIONS;) {
        Instruction *instruction = &draft->instructions[draft->count];
        if (!decode(trace, trace->next, instruction))
            return RUN_LEAVES;
        if (instrument_bytes(instruction) + 2 * ENDING_BYTES > trace->room)
            return RUN_STOPS;
        trace->room -= instrument_bytes(instruction) + (instruction->flow == FLOW_NEXT ? 0 : ENDING_BYTES);
        trace->next += instruction->length;
        draft->count++;
        for (int i = 0;
             instruction->flow == FLOW_BRANCH && instruction->target != trace->head && i < draft->count; i++)
            if (draft->instructions[i].at == instruction->target) {
                draft->count = i;
                trace->next = instruction->target;
                return RUN_STOPS;
            }
        if (instruction->flow != FLOW_NEXT)
            return RUN_GOES_ON;
    }
    return RUN_STOPS;
}

static void emit_branch(const Trace *trace, Condition condition, uint64_t target)
{
    Zone *zone = trace->draft->zone;
    if (target == trace->head) {
        emit_jump_back(&zone->hot, condition, trace->entry);
        return;
    }
    uint8_t *displacement = emit_jump(&zone->hot, condition, zone->cold.at);
    emit_exit(&zone->cold, (Exit){EXIT_BRANCH, trace->draft->mapping.module, target, displacement, NULL});
}

/* Code for a short jump to pass over. */
static uint8_t *begin_skip(Code *code, uint8_t opcode)
{
    EMIT(code, opcode, 0);
    return code->at;
}

static void end_skip(const Code *code, uint8_t *start)
{
    start[-1] = (uint8_t)(code->at - start);
}

enum { SHORT_JUMP = 0xeb, IF_RCX_ZERO = 0xe3 };

static void emit_count_branch(const Trace *trace, const Instruction *instruction)
{
    Code *hot = &trace->draft->zone->hot;
    EMIT(hot, instruction->opcode, 2);
    uint8_t *skip = begin_skip(hot, SHORT_JUMP);
    emit_branch(trace, ALWAYS, instruction->target);
    end_skip(hot, skip);
}

static void emit_push_return(Zone *zone, uint64_t address)
{
    EMIT(&zone->hot, 0xff, 0x35, 0, 0, 0, 0); /* push */
    aim(zone->hot.at - sizeof(uint32_t), zone->cold.at);
    emit_64(&zone->cold, address);
}

static void emit_indirect(const Trace *trace, const Instruction *instruction)
{
    Draft *draft = trace->draft;
    Code *hot = &draft->zone->hot;
    emit_slot(hot, STORE, RCX, SLOT(scratch.rcx));
    /* A bad pointer faults here. */
    instrument_mark(draft, draft->count - 1, true);
    if (instruction->flow == FLOW_RETURN)
        EMIT(hot, 0x59); /* pop rcx */
    else if (instruction->through != NO_REGISTER)
        emit_registers(hot, LOAD, RCX, instruction->through);
    else if (instruction->relative_target)
        emit_relative(hot, LOAD, RCX, (const void *)instruction->relative_target);
    else
        emit_memory(hot, LOAD, RCX, instruction->address);
    if (instruction->flow == FLOW_CALL)
        emit_push_return(draft->zone, trace->next);
    emit_lookup(hot);
    blocks[draft->block].weight.of[WEIGHT_ADDED_CYCLES] += INDIRECT_CYCLES;
}

/* A system call overwrites rcx and r11, so they are free before it. A thread that waits in one is interrupted
 * at it or just after it. */
static void emit_system_call(const Trace *trace, const Instruction *instruction)
{
    Draft *draft = trace->draft;
    Code *hot = &draft->zone->hot, *cold = &draft->zone->cold;
    emit_slot(hot, LOAD, RCX, SLOT(watched_calls));
    EMIT(hot, 0x44, 0x0f, 0xb7, 0xd8);       /* movzx r11d, ax */
    EMIT(hot, 0x42, 0x0f, 0xb6, 0x0c, 0x19); /* movzx ecx, byte [rcx + r11] */
    uint8_t *skip = begin_skip(hot, IF_RCX_ZERO);
    emit_jump(hot, ALWAYS, cold->at);
    end_skip(hot, skip);
    Exit *exit = emit_exit(cold, (Exit){EXIT_SYSCALL, NULL, instruction->at, hot->at, NULL});
    instrument_mark(draft, draft->count - 1, true);
    EMIT(hot, 0x0f, 0x05);
    zone_mark(draft->zone, (Mark){0, draft->block, blocks[draft->block].bytes, true, NO_REGISTER});
    EMIT(hot, 0x90);

    const uint8_t *native = cold->at;
    emit_64(cold, trace->next);
    exit->spawning = cold->at;
    EMIT(cold, 0x0f, 0x05);
    emit_registers(cold, LOAD, RCX, RAX);
    skip = begin_skip(cold, IF_RCX_ZERO);
    emit_jump(cold, ALWAYS, hot->at);
    end_skip(cold, skip);
    emit_jump_through(cold, native);
}

static void emit_ending(const Trace *trace, const Instruction *last)
{
    Draft *draft = trace->draft;
    if (last->flow == FLOW_SYSCALL) {
        emit_system_call(trace, last);
    } else if (last->flow != FLOW_NEXT && !last->target) {
        emit_indirect(trace, last);
    } else if (last->flow != FLOW_NEXT) {
        instrument_mark(draft, draft->count - 1, true);
        if (last->flow == FLOW_CALL)
            emit_push_return(draft->zone, trace->next);
        if (last->flow == FLOW_COUNT_BRANCH)
            emit_count_branch(trace, last);
        else
            emit_branch(trace, last->flow == FLOW_BRANCH ? (Condition)(last->opcode & 0xf) : ALWAYS,
                        last->target);
    }
}

static Block *describe(const Trace *trace)
{
    Draft *draft = trace->draft;
    const Instruction *last = &draft->instructions[draft->count - 1];
    draft->block = blocks_add(draft->mapping, draft->instructions[0].at);
    Block *block = &blocks[draft->block];
    block->bytes = (uint16_t)(trace->next - block->start);
    block->jump = last->flow == FLOW_CALL ? 0 : last->target;
    if (last->flow == FLOW_RETURN || last->flow == FLOW_JUMP)
        block->ending = last->flow == FLOW_JUMP && !last->target ? ENDING_SWITCHES : ENDING_STOPS;
    for (int i = 0; i < draft->count; i++)
        weight_add(&block->weight, &draft->instructions[i].weight);
    return block;
}

/* Returns whether the flow can go past its end. */
static bool emit_run(Trace *trace)
{
    Draft *draft = trace->draft;
    const Instruction *last = &draft->instructions[draft->count - 1];
    Block *block = describe(trace);
    find_live_flags(trace);
    if (block->start == trace->head && last->flow == FLOW_BRANCH && last->target == trace->head)
        block->stepped = instrument_find_stepped(draft, &block->step);
    if (block->stepped != NO_REGISTER) {
        trace->entry = instrument_loop(draft, flags_live_at(trace, trace->next));
        return true;
    }
    instrument_block(draft);
    emit_ending(trace, last);
    return block->ending == ENDING_GOES_ON && last->flow != FLOW_CALL;
}

uint8_t *translate(const Translator *translator, Mapping mapping, uint64_t head, Zone *zone)
{
    /* Too large for a stack that signal handlers share. */
    static Draft draft;
    draft.zone = zone;
    draft.mapping = mapping;
    draft.has_cache_model = translator->has_cache_model;
    draft.borrowed = NO_REGISTER;
    zone->hot.at += -(uint64_t)zone->hot.at % ENTRY_ALIGNMENT;
    Trace trace = {translator, &draft, head, head, zone->hot.at, TRACE_ROOM - ENDING_BYTES};
    RunEnd end = RUN_GOES_ON;
    for (int runs = 0; end == RUN_GOES_ON && runs < MOST_RUNS; runs++) {
        end = decode_run(&trace);
        if (draft.count > 0 && !emit_run(&trace))
            return trace.entry;
    }
    if (end == RUN_LEAVES)
        emit_exit(&zone->hot, (Exit){.kind = EXIT_LEAVE, .target = trace.next});
    else
        emit_branch(&trace, ALWAYS, trace.next);
    return trace.entry;
}
