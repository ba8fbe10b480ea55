/* A pointer chase through every cache line of a region, in an order that no prefetcher can follow. */
#ifndef RAFTER_CHASE_H
#define RAFTER_CHASE_H

#include <stddef.h>
#include <stdint.h>

enum { CHASE_LOADS_PER_ROUND = 64 };

typedef struct ChaseLine {
    _Alignas(64) struct ChaseLine *next;
    struct ChaseLine *resume; /* in the first line only: where the last run stopped */
} ChaseLine;

/* Links the lines into one random cycle. */
void chase_link(ChaseLine *lines, size_t count, uint64_t seed);

/* Reads a word of each line, in the order of their addresses. */
void chase_sweep(const ChaseLine *lines, size_t count);

/* Makes rounds * CHASE_LOADS_PER_ROUND dependent loads, going on from where the last run stopped. */
void chase_run(ChaseLine *lines, uint64_t rounds);

#endif
