/* None of these changes a flag. */
#include "probes/profile/x86/exits.h"

#include "probes/profile/x86/context.h"

Exit *emit_exit(Code *code, Exit exit)
{
    emit_slot(code, STORE, RAX, SLOT(scratch.exit_rax));
    emit_relative(code, LOAD_ADDRESS, RAX, code->at);
    uint8_t *displacement = code->at - sizeof(uint32_t);
    EMIT(code, 0x65, 0xff); /* jmp */
    emit_slot_operand(code, 4, SLOT(dispatch));
    code->at += -(uint64_t)code->at % _Alignof(Exit);
    Exit *stored = (Exit *)code->at;
    aim(displacement, stored);
    emit_bytes(code, &exit, sizeof exit);
    return stored;
}

void emit_lookup(Code *code)
{
    emit_slot(code, STORE, RAX, SLOT(scratch.rax));
    emit_slot(code, STORE, RCX, SLOT(scratch.target));
    emit_slot(code, LOAD, RAX, SLOT(landings));
    EMIT(code, 0x0f, 0xb7, 0xc9); /* movzx ecx, cx */
    EMIT(code, 0xff, 0x24, 0xc8); /* jmp [rax + 8 rcx] */
}

void emit_landing(Code *code, uint64_t target, const uint8_t *trace, const uint64_t *next)
{
    emit_slot(code, LOAD, RCX, SLOT(scratch.target));
    EMIT(code, 0x48, 0xb8); /* mov rax */
    emit_64(code, -target);
    emit_memory(code, LOAD_ADDRESS, RCX, address_of_sum(RCX, RAX, 0));
    EMIT(code, 0xe3, 6); /* jrcxz past the next */
    emit_jump_through(code, next);
    emit_slot(code, LOAD, RAX, SLOT(scratch.rax));
    emit_slot(code, LOAD, RCX, SLOT(scratch.rcx));
    emit_jump(code, ALWAYS, trace);
}
