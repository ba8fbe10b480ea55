/* The memory that holds translated code, within reach of the data that the original names relative to itself.
 */
#ifndef RAFTER_PROBES_PROFILE_X86_ZONES_H
#define RAFTER_PROBES_PROFILE_X86_ZONES_H

#include "probes/profile/x86/emit.h"

/* Leads from translated code back to the program's. It holds up to the next. */
typedef struct {
    uint32_t offset; /* in the zone */
    uint32_t block;
    uint16_t within; /* the block */
    /* Just here the registers are the program's own, but for the one that is borrowed. */
    bool is_exact;
    uint8_t borrowed;
} Mark;

typedef struct {
    uint8_t *start, *middle, *end;
    Code hot, cold; /* the usual path below the middle, and all else above */
    Mark *marks;
    _Atomic uint32_t mark_count;
} Zone;

/* What one trace may take of each half. It is also the most marks. */
enum { TRACE_ROOM = 1 << 17 };

/* Under the lock: a zone with that room, near the address. NULL if there can be none. */
Zone *zones_near(uint64_t address);

/* Under the lock, at the hot half's end. */
void zone_mark(Zone *zone, Mark mark);

typedef struct {
    bool is_translated;
    bool is_hot; /* it has a mark */
    Mark mark;
} Position;

Position zones_locate(uint64_t address);

#endif
