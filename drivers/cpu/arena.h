/* A stage's memory: one buffer per seat of this rank. */
#ifndef RAFTER_CPU_ARENA_H
#define RAFTER_CPU_ARENA_H

#include "drivers/cpu/plan.h"
#include "drivers/cpu/pool.h"

typedef struct {
    char *mapping, *data; /* data is aligned to a huge page */
    size_t mapped_bytes, bytes;
    _Alignas(128)
        size_t position; /* its thread writes this while it is timed, so it has a cache line of its own */
} Buffer;

typedef struct {
    Buffer buffers[MOST_SEATS]; /* by seat; empty for other ranks' seats */
    const Stage *stage;
    double placed_share; /* of the pages checked, the part on the stage's memory node */
    double huge_share;   /* of the buffers' bytes, the part in huge pages */
    double huge_before;  /* the process's bytes in huge pages without the buffers */
} Arena;

/* Collective. Maps the buffers and writes every page. The arena starts zeroed and goes through the stages in
 * order. Call arena_close whatever this returns; it keeps the pages that the next stage can take over. */
bool arena_open(Arena *arena, const Stage *stage, Plan *plan, Pool *pool, const Team *team, Failure *failure);
void arena_close(Arena *arena);

#endif
