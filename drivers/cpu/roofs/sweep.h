/* The working-set sweep of one crew. */
#ifndef RAFTER_DRIVERS_CPU_ROOFS_SWEEP_H
#define RAFTER_DRIVERS_CPU_ROOFS_SWEEP_H

#include "drivers/cpu/budget.h"

/* A clean sample needs every core undisturbed at once, so many threads need more tries than one. */
double crew_emphasis(const Crew *crew);

void sweep_add(Plan *plan, Stage *stage, const Crew *crew, uint64_t most_bytes, Detail detail);

#endif
