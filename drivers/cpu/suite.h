/* What a suite gives the CPU worker. It defines NAME_stages in its folder, and has a row in main.c. */
#ifndef RAFTER_DRIVERS_CPU_SUITE_H
#define RAFTER_DRIVERS_CPU_SUITE_H

#include "drivers/cpu/plan.h"
#include "drivers/harness/worker_main.h"

typedef struct {
    WorkerSuite worker; /* its settings begin with CpuSettings */
    Planner *plan;
} CpuSuite;

#endif
