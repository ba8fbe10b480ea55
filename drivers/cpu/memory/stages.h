/* The parts of the memory suite. Each adds its stages to the plan. */
#ifndef RAFTER_DRIVERS_CPU_MEMORY_STAGES_H
#define RAFTER_DRIVERS_CPU_MEMORY_STAGES_H

#include "drivers/cpu/plan.h"

void plan_stream(Plan *plan);
void plan_many_streams(Plan *plan);
void plan_latency(Plan *plan);
void plan_scaling(Plan *plan);
void plan_numa(Plan *plan);
void plan_intensity(Plan *plan);
void plan_locality(Plan *plan);

#endif
