/* The blocks that have been translated. Each has a counter in every thread, at its number. */
#ifndef RAFTER_PROBES_PROFILE_X86_BLOCKS_H
#define RAFTER_PROBES_PROFILE_X86_BLOCKS_H

#include "probes/profile/modules.h"
#include "probes/profile/x86/instruction.h"

typedef struct {
    uint64_t start;
    Location location;
    uint64_t jump; /* where its last instruction may branch to, or 0 */
    uint16_t bytes;
    Ending ending;
    /* A loop of one block is counted by a register that it steps, and so runs untouched. */
    Register stepped;
    int32_t step; /* by how much one execution moves the counter */
    Weight weight;
} Block;

extern Block *blocks;

bool blocks_start(void);

/* Under the lock. */
bool blocks_have_room(uint32_t count);
uint32_t blocks_add(Mapping mapping, uint64_t start);

void weight_add(Weight *sum, const Weight *part);
void blocks_add_misses(uint32_t block, const Misses *misses);

/* Under the lock: writes the sums of all threads' counters into the records. */
void blocks_publish(void);

void blocks_after_fork(void);

#endif
