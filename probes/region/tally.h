/* What the region library's recording and its output share. */
#ifndef RAFTER_REGION_TALLY_H
#define RAFTER_REGION_TALLY_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *name;
    double flops, bytes, seconds;
    uint64_t calls;
    uint64_t unmatched; /* ends without a begin */
    int unfinished;     /* begun and not ended */
    int threads;
} Tally;

/* Merges the threads' tallies by name, in place, and writes the file. It warns on standard error, since a
 * program that is exiting can be told in no other way. */
void rafter_region_write_tallies(Tally *tallies, size_t count);

#endif
