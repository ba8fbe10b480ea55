/* Fits a plan to its time: what a stage takes at least, which parts to thin out, and who gets the rest. */
#ifndef RAFTER_DRIVERS_CPU_BUDGET_H
#define RAFTER_DRIVERS_CPU_BUDGET_H

#include "drivers/cpu/plan.h"

/* How much of a part is measured. Each step leaves out more sizes, thread counts or kernels. */
typedef enum { DETAIL_WHOLE, DETAIL_FINE, DETAIL_MEDIUM, DETAIL_COARSE, DETAIL_LEAST } Detail;

/* Adds a few stages. It is tried on scratch plans first. */
typedef void PlanPart(Plan *plan, Detail detail);

/* Adds the parts, which end with NULL, in their order, each in as much detail as the budget allows. */
void budget_add_parts(Plan *plan, PlanPart *const *parts);

/* plan_dram_size, or less where detail must be given up. */
uint64_t budget_dram_size(const Crew *crew, int multiple, uint64_t most_bytes, Detail detail);

/* Sets each stage's seconds. Together they are the budget, or more where the stages cannot be done in it. */
void budget_share_out(Plan *plan);

#endif
