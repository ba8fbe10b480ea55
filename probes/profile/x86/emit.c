/* x86-64's encodings: a REX prefix, an opcode, then ModRM and SIB bytes. */
#include "probes/profile/x86/emit.h"

#include <string.h>

enum { GS = 0x65, FS = 0x64, CACHE_LINE = 64, MARGIN = 1 << 20 };
enum { MOD_NONE = 0, MOD_BYTE = 1, MOD_WORD = 2, MOD_REGISTER = 3, WITH_SIB = 4, NO_BASE = 5, NO_INDEX = 4 };

static uint8_t rex(unsigned field, unsigned index, unsigned base)
{
    return (uint8_t)(0x48 | (field & 8) >> 1 | (index & 8) >> 2 | (base & 8) >> 3);
}

/* ModRM and SIB bytes have the same shape. */
static uint8_t fields(unsigned high, unsigned middle, unsigned low)
{
    return (uint8_t)(high << 6 | (middle & 7) << 3 | (low & 7));
}

void emit_bytes(Code *code, const void *bytes, size_t count)
{
    memcpy(code->at, bytes, count);
    code->at += count;
}

void emit_32(Code *code, uint32_t value)
{
    emit_bytes(code, &value, sizeof value);
}

void emit_64(Code *code, uint64_t value)
{
    emit_bytes(code, &value, sizeof value);
}

void emit_padding(Code *code, size_t bytes)
{
    for (; bytes >= 8; bytes -= 8)
        EMIT(code, 0x0f, 0x1f, 0x84, 0, 0, 0, 0, 0);
    if (bytes >= 4)
        EMIT(code, 0x0f, 0x1f, 0x40, 0);
    for (bytes %= 4; bytes > 0; bytes--)
        EMIT(code, bytes > 1 ? 0x66 : 0x90);
}

void emit_slot_operand(Code *code, unsigned field, uint32_t slot)
{
    EMIT(code, fields(MOD_NONE, field, WITH_SIB), fields(0, NO_INDEX, NO_BASE));
    emit_32(code, slot);
}

void emit_slot(Code *code, Opcode opcode, Register with, uint32_t slot)
{
    EMIT(code, GS, rex(with, 0, 0), (uint8_t)opcode);
    emit_slot_operand(code, with, slot);
}

void emit_increment(Code *code, uint32_t slot)
{
    EMIT(code, GS, rex(0, 0, 0), 0xff);
    emit_slot_operand(code, 0, slot);
}

void emit_not(Code *code, Register operand)
{
    EMIT(code, rex(0, 0, operand), 0xf7, fields(MOD_REGISTER, 2, operand));
}

Address address_of_sum(Register base, Register index, int32_t displacement)
{
    return (Address){.base = base, .index = index, .displacement = displacement};
}

void emit_memory(Code *code, Opcode opcode, Register with, Address address)
{
    bool has_base = address.base != NO_REGISTER,
         is_short = has_base && address.displacement == (int8_t)address.displacement;
    unsigned base = has_base ? (unsigned)address.base : (unsigned)NO_BASE,
             index = address.index == NO_REGISTER ? (unsigned)NO_INDEX : (unsigned)address.index;
    if (address.is_thread_local)
        EMIT(code, FS);
    EMIT(code, rex(with, index, base), (uint8_t)opcode,
         fields(is_short   ? MOD_BYTE
                : has_base ? MOD_WORD
                           : MOD_NONE,
                with, WITH_SIB),
         fields(address.scale_bits, index, base));
    if (is_short)
        EMIT(code, (uint8_t)address.displacement);
    else
        emit_32(code, (uint32_t)address.displacement);
}

void emit_registers(Code *code, Opcode opcode, Register with, Register other)
{
    EMIT(code, rex(with, 0, other), (uint8_t)opcode, fields(MOD_REGISTER, with, other));
}

void aim(uint8_t *displacement, const void *target)
{
    /* One store, which x86 does at once within a cache line. */
    typedef uint32_t Unaligned __attribute__((aligned(1), may_alias));
    *(volatile Unaligned *)displacement =
        (uint32_t)((uint64_t)target - (uint64_t)displacement - sizeof(uint32_t));
}

static uint8_t *emit_displacement(Code *code, const void *target)
{
    aim(code->at, target);
    code->at += sizeof(uint32_t);
    return code->at - sizeof(uint32_t);
}

void emit_relative(Code *code, Opcode opcode, Register with, const void *target)
{
    EMIT(code, rex(with, 0, 0), (uint8_t)opcode, fields(MOD_NONE, with, NO_BASE));
    emit_displacement(code, target);
}

uint8_t *emit_jump(Code *code, Condition condition, const void *target)
{
    size_t left = CACHE_LINE - ((uint64_t)code->at + (condition == ALWAYS ? 1 : 2)) % CACHE_LINE;
    if (left < sizeof(uint32_t))
        emit_padding(code, left);
    if (condition == ALWAYS)
        EMIT(code, 0xe9);
    else
        EMIT(code, 0x0f, (uint8_t)(0x80 | condition));
    return emit_displacement(code, target);
}

void emit_jump_back(Code *code, Condition condition, const uint8_t *target)
{
    ptrdiff_t distance = target - (code->at + 2);
    if (distance >= INT8_MIN && distance < 0)
        EMIT(code, condition == ALWAYS ? 0xeb : (uint8_t)(0x70 | condition), (uint8_t)distance);
    else
        emit_jump(code, condition, target);
}

void emit_jump_through(Code *code, const void *pointer)
{
    EMIT(code, 0xff, fields(MOD_NONE, 4, NO_BASE));
    emit_displacement(code, pointer);
}

bool is_in_reach(const void *from, uint64_t target)
{
    int64_t distance = (int64_t)(target - (uint64_t)from);
    return distance > INT32_MIN + MARGIN && distance < INT32_MAX - MARGIN;
}
