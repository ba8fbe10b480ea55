/* Copies a block's instructions, with what counts them and what shows their accesses to the cache model. */
#ifndef RAFTER_PROBES_PROFILE_X86_INSTRUMENT_H
#define RAFTER_PROBES_PROFILE_X86_INSTRUMENT_H

#include "probes/profile/x86/blocks.h"
#include "probes/profile/x86/zones.h"

enum { MOST_INSTRUCTIONS = 256 };

/* What each addition costs on a slow core that hides none of it. */
enum { COUNTER_CYCLES = 6, ACCESS_CYCLES = 6, LANES_CYCLES = 12, INDIRECT_CYCLES = 40 };

/* A block on its way into a zone. */
typedef struct {
    Zone *zone;
    Mapping mapping;
    bool has_cache_model;
    uint32_t block;
    int count;
    Instruction instructions[MOST_INSTRUCTIONS];
    uint16_t live_flags[MOST_INSTRUCTIONS + 1]; /* before each, and after the last */
    Register borrowed;                          /* its value is in the scratch */
} Draft;

/* An upper bound on what the instruction adds to each half of the zone. */
size_t instrument_bytes(const Instruction *instruction);

/* Everything but a last instruction that changes the flow, before which all registers are given back. */
void instrument_block(Draft *draft);

/* A register that counts the turns if the block is a loop, with its step; or NO_REGISTER. */
Register instrument_find_stepped(const Draft *draft, int32_t *step);

/* A whole loop that has one, and the counting after it. Returns its entry. `flags_after` are live at its
 * exit. */
uint8_t *instrument_loop(Draft *draft, uint16_t flags_after);

/* Says that the next code stands for the instruction at `position`. */
void instrument_mark(Draft *draft, int position, bool is_exact);

/* For its parts: a register that the instruction at `position` does not use, and that is not rax or rcx. */
Register draft_borrow(Draft *draft, int position);

/* Code between these may change the flags, and must leave rax alone. */
void draft_save_flags(Draft *draft, int position);
void draft_restore_flags(Draft *draft, int position);

/* Before an instruction with an access. A gather's mask must be in the scratch. */
void instrument_access(Draft *draft, int position);

#endif
