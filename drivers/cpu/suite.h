/* What a suite gives the CPU worker. It defines NAME_stages in its folder, and has a row in main.c. */
#ifndef RAFTER_DRIVERS_CPU_SUITE_H
#define RAFTER_DRIVERS_CPU_SUITE_H

#include "drivers/cpu/plan.h"
#include "drivers/harness/worker_main.h"

typedef struct {
    WorkerSuite worker; /* its settings begin with CpuSettings */
    Planner *plan;
} CpuSuite;

/* A suite that runs no kernels, and so plans and measures by itself. Its functions share a zeroed `state`. */
typedef struct {
    WorkerSuite worker;
    size_t state_bytes;
    /* It opens the node, which the worker closes whatever this returns. */
    bool (*plan)(void *state, Node *node, const CpuSettings *settings, const Team *team, Failure *failure);
    void (*print)(const void *state, FILE *out);
    bool (*measure)(const void *state, Writer *writer, Failure *failure);
} UnstagedSuite;

#endif
