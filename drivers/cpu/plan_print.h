/* A plan as --dry-run shows it. */
#ifndef RAFTER_DRIVERS_CPU_PLAN_PRINT_H
#define RAFTER_DRIVERS_CPU_PLAN_PRINT_H

#include "drivers/cpu/plan.h"

void plan_print(const Plan *plan, const Team *team, FILE *out);

#endif
