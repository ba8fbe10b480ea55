/* The timed loops of the cores suite: threads that pass cache lines, on purpose and by accident. */
#ifndef RAFTER_DRIVERS_CPU_CORES_LINES_H
#define RAFTER_DRIVERS_CPU_CORES_LINES_H

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

/* A line's address decides which slice of the cache keeps track of it, and so how far a request travels. A
 * sample therefore goes through several lines, far enough apart that no prefetcher joins them. */
enum { PASSED_LINES = 8, PASSES_PER_ITERATION = 2 * PASSED_LINES, LINE_SPACING = 4096 + 256 };
enum { LINES_BYTES = 16 * 4096, MOST_SHARERS = 8 };

/* Two threads call it, as sides 0 and 1. The memory must hold zeros, and does so again afterwards. Side 0
 * returns the seconds. */
double lines_pass(char *memory, int side, uint64_t iterations);

void lines_add_plainly(volatile uint64_t *counter, uint64_t iterations);
void lines_add_atomically(_Atomic uint64_t *counter, uint64_t iterations);

#endif
