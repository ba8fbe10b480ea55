/* What the region library's recording and its output share. */
#ifndef RAFTER_REGION_TALLY_H
#define RAFTER_REGION_TALLY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

/* The last three are the mix. */
enum { WORK_FLOPS, WORK_BYTES, WORK_READ, WORK_WRITTEN, WORK_UPDATED, WORK_KINDS };

typedef struct {
    const char *name;
    double work[WORK_KINDS], seconds;
    uint64_t calls;
    uint64_t unmatched; /* ends without a begin */
    uint64_t cancelled;
    pid_t process;
    int64_t first_began, last_ended; /* on a clock that all processes share */
    double chain_seconds;            /* while merging: with the parts that ran before it */
    int unfinished;                  /* begun and not ended */
    int threads;                     /* that marked it */
    int team;                        /* that did its work; 0 for unknown */
    bool lacks_mix;                  /* in some call */
} Tally;

/* Merges the threads' tallies by name, in place, and writes the file. It warns on standard error, since a
 * program that is exiting can be told in no other way. */
__attribute__((visibility("hidden"))) void rafter_region_write_tallies(Tally *tallies, size_t count);

#endif
