/* Chooses message sizes: a first ladder, then more where the times bend. Needs no MPI. */
#ifndef RAFTER_SIZES_H
#define RAFTER_SIZES_H

#include <stdint.h>

/* 0, then the powers of two up to 1 GiB. */
enum { MOST_FIRST_SIZES = 32 };

typedef struct {
    uint64_t bytes;
    double seconds;
} TimedSize;

/* Fills `sizes` with 0, the powers of two below `largest`, and `largest`. Returns how many they are. */
int sizes_first(uint64_t largest, uint64_t sizes[MOST_FIRST_SIZES]);

/* Sorts `timed`, and picks up to `most` new sizes, each halving a gap beside a size whose time departs from
 * the line through its neighbours, or confirming a step that is found. Returns how many it picked. */
int sizes_refine(TimedSize *timed, int count, int most, uint64_t *sizes);

#endif
