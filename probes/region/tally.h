/* What the region library's recording and its output share. */
#ifndef RAFTER_REGION_TALLY_H
#define RAFTER_REGION_TALLY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The last three are the mix. */
enum { WORK_FLOPS, WORK_BYTES, WORK_READ, WORK_WRITTEN, WORK_UPDATED, WORK_KINDS };

typedef struct {
    const char *name;
    double work[WORK_KINDS], seconds;
    uint64_t calls;
    uint64_t unmatched; /* ends without a begin */
    int unfinished;     /* begun and not ended */
    int threads;        /* that marked it */
    int team;           /* that did its work; 0 for unknown */
    bool lacks_mix;     /* in some call */
} Tally;

/* Merges the threads' tallies by name, in place, and writes the file. It warns on standard error, since a
 * program that is exiting can be told in no other way. */
void rafter_region_write_tallies(Tally *tallies, size_t count);

#endif
