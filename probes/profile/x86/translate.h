/* Turns a trace of the program's code into a copy that counts itself. A trace has one entry, and follows
 * branches that are not taken.
 *
 * The original is never written to, and calls push its return addresses. Exceptions, longjmp and backtraces
 * therefore work, and a thread can go back to the original at any instruction. */
#ifndef RAFTER_PROBES_PROFILE_X86_TRANSLATE_H
#define RAFTER_PROBES_PROFILE_X86_TRANSLATE_H

#include "probes/profile/x86/blocks.h"
#include "probes/profile/x86/zones.h"

typedef struct {
    Decoder *decode;
    bool has_cache_model;
} Translator;

/* At most this many blocks come of one trace. */
enum { TRACE_BLOCKS = 4096 };

/* Under the lock. Returns the copy's entry. */
uint8_t *translate(const Translator *translator, Mapping mapping, uint64_t head, Zone *zone);

#endif
