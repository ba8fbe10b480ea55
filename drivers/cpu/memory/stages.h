/* The parts of the memory suite. Each adds its stages to the plan. */
#ifndef RAFTER_DRIVERS_CPU_MEMORY_STAGES_H
#define RAFTER_DRIVERS_CPU_MEMORY_STAGES_H

#include "drivers/cpu/budget.h"

PlanPart plan_stream;
PlanPart plan_many_streams;
PlanPart plan_stream_count;
PlanPart plan_latency;
PlanPart plan_scaling;
PlanPart plan_numa;
PlanPart plan_initialisation;
PlanPart plan_intensity;
PlanPart plan_locality;

#endif
