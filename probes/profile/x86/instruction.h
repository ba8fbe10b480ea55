/* What the translator needs to know of an x86-64 instruction. The decoder, which alone knows Zydis, fills it
 * in.
 */
#ifndef RAFTER_PROBES_PROFILE_X86_INSTRUCTION_H
#define RAFTER_PROBES_PROFILE_X86_INSTRUCTION_H

#include "common/profile_records.h"
#include "probes/profile/system.h"

/* By their numbers in machine code. */
typedef enum {
    RAX,
    RCX,
    RDX,
    RBX,
    RSP,
    RBP,
    RSI,
    RDI,
    R8,
    R9,
    R10,
    R11,
    R12,
    R13,
    R14,
    R15,
    NO_REGISTER
} Register;

/* The arithmetic flags, by their bits in RFLAGS. */
enum { FLAG_CARRY = 0x1, ALL_FLAGS = 0x8d5 };

typedef enum {
    FLOW_NEXT,
    FLOW_BRANCH,       /* on flags */
    FLOW_COUNT_BRANCH, /* on rcx: loop and jrcxz */
    FLOW_JUMP,
    FLOW_CALL,
    FLOW_RETURN,
    FLOW_SYSCALL
} Flow;

typedef struct {
    Register base, index;
    uint8_t scale_bits;
    bool is_thread_local;
    int32_t displacement;
} Address;

enum { ACCESS_LOAD = 1, ACCESS_STORE = 2 };

/* What decides how much of its work an instruction does. */
typedef enum { LANES_ALL, LANES_BY_MASK, LANES_BY_SIGNS, LANES_BY_REPEAT } LaneRule;

typedef struct {
    LaneRule rule;
    uint8_t selector; /* the mask register, or the vector register whose signs count */
    uint8_t count, element_bytes;
    Weight each;
} Lanes;

typedef struct {
    uint64_t at;
    uint8_t length, opcode;
    Flow flow;
    uint64_t target;  /* of a direct branch, or 0 */
    Register through; /* that holds an indirect branch's target; without one, `address` does */

    Address address;
    uint64_t relative_target; /* the address that it names relative to rip, or 0 */
    uint8_t relative_at;      /* where in the instruction that displacement lies */
    uint8_t access;      /* what the cache model should hear of `address`, or of a repeat's rsi and rdi */
    uint8_t index_bytes; /* of a gather or scatter, whose indices lie in `index_vector`; otherwise 0 */
    uint8_t index_vector;

    uint16_t flags_read, flags_set;
    uint16_t registers_used, registers_written;
    uint8_t masks_written;
    Register stepped; /* to which it adds the constant `step`, in 64 bits */
    int32_t step;

    Weight weight; /* apart from its lanes' */
    Lanes lanes;
} Instruction;

/* False for what cannot be decoded before `end`, and for what must run where it is. */
typedef bool Decoder(uint64_t at, uint64_t end, Instruction *instruction);

EXPORTED Decoder rafter_decode;

#endif
