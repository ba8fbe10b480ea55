/* What translated code hands to the cache model. */
#ifndef RAFTER_PROBES_PROFILE_X86_TRACED_H
#define RAFTER_PROBES_PROFILE_X86_TRACED_H

#include "probes/profile/x86/instruction.h"

/* A line is followed if its number times the golden ratio, in 32 bits, is below 2^26. That picks lines evenly
 * from any array, which a random choice of so few would not, and the product names the line. */
#define LINE_MULTIPLIER 0x9e3779b1U
enum { LINE_BITS = 6, TAG_BITS = 26 };

/* Translated code writes these. A site is the block's number and the bits below. */
typedef struct {
    uint64_t value;    /* a line's tag, or a range's address */
    uint64_t elements; /* of a range */
    uint32_t site;
} Traced;
enum { SITE_RANGE = 4, SITE_SIZE_SHIFT = 3, SITE_BLOCK_SHIFT = 5 };

typedef struct {
    uint32_t *lines[PROFILE_MOST_CACHES];
} ThreadCaches;

#endif
