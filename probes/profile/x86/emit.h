/* Writes the few instructions that the translator needs. All operate on 64 bits unless their name says not.
 */
#ifndef RAFTER_PROBES_PROFILE_X86_EMIT_H
#define RAFTER_PROBES_PROFILE_X86_EMIT_H

#include "probes/profile/x86/instruction.h"

typedef struct {
    uint8_t *at;
} Code;

/* Each takes a register and a register or memory. "TO" means that the latter is changed. */
typedef enum {
    ADD_TO = 0x01,
    ADD = 0x03,
    SUBTRACT = 0x2b,
    COMPARE = 0x3b,
    LOAD_SIGNED_32 = 0x63,
    STORE = 0x89,
    LOAD = 0x8b,
    LOAD_ADDRESS = 0x8d,
} Opcode;

/* The low half of a conditional jump's opcode. */
typedef enum { IF_BELOW = 0x2, IF_ZERO = 0x4, ALWAYS = 0x10 } Condition;

void emit_bytes(Code *code, const void *bytes, size_t count);
#define EMIT(code, ...)                                                                                      \
    emit_bytes(code, (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))
void emit_32(Code *code, uint32_t value);
void emit_64(Code *code, uint64_t value);
void emit_padding(Code *code, size_t bytes);

/* The operand at `slot` in the thread's context, after an opcode whose prefixes include gs. */
void emit_slot_operand(Code *code, unsigned field, uint32_t slot);

void emit_slot(Code *code, Opcode opcode, Register with, uint32_t slot);
void emit_memory(Code *code, Opcode opcode, Register with, Address address);
void emit_registers(Code *code, Opcode opcode, Register with, Register other);
void emit_relative(Code *code, Opcode opcode, Register with, const void *target);
void emit_increment(Code *code, uint32_t slot);
void emit_not(Code *code, Register operand);

Address address_of_sum(Register base, Register index, int32_t displacement);

/* Returns its displacement, which can be changed while other threads run it. */
uint8_t *emit_jump(Code *code, Condition condition, const void *target);

/* The same in as few bytes as it takes, for good. */
void emit_jump_back(Code *code, Condition condition, const uint8_t *target);

/* To where the pointer at `pointer` leads. */
void emit_jump_through(Code *code, const void *pointer);

bool is_in_reach(const void *from, uint64_t target);

/* Points the four bytes at `displacement`, with which an instruction ends, at `target`. */
void aim(uint8_t *displacement, const void *target);

#endif
