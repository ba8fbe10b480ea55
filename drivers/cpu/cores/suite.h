/* The cores suite's part of the CPU worker. */
#ifndef RAFTER_DRIVERS_CPU_CORES_SUITE_H
#define RAFTER_DRIVERS_CPU_CORES_SUITE_H

#include "drivers/cpu/cores/pairs.h"
#include "drivers/cpu/cores/settings.h"
#include "drivers/cpu/suite.h"

enum { CORES_LEAST_VISITS = 4, CORES_SAMPLES_PER_VISIT = 2 };

typedef struct {
    const Node *node;
    const CpuSettings *settings;
    const Team *team;
    int ring[MOST_PAIRED_CPUS]; /* seats, in the topology's order */
    Pairs pairs;
    double seconds;
} CoresPlan;

/* `state` is a CoresPlan. */
bool cores_measure(const void *state, Writer *writer, Failure *failure);

#endif
