/* A loop that takes a known number of core cycles. */
#ifndef RAFTER_CYCLES_H
#define RAFTER_CYCLES_H

#include <stdint.h>

enum { CYCLES_PER_ROUND = 1024 };

/* Runs rounds * CYCLES_PER_ROUND dependent integer adds, and returns how many it ran. */
uint64_t cycles_spin(uint64_t rounds);

#endif
