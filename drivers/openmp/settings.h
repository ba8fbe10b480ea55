/* The OpenMP worker's settings, and the words of its samples. */
#ifndef RAFTER_DRIVERS_OPENMP_SETTINGS_H
#define RAFTER_DRIVERS_OPENMP_SETTINGS_H

#include "common/options.h"
#include "drivers/node/settings.h"

#define OPENMP_SUITE "openmp"

/* The delay alone, on each thread count. */
#define TEST_DELAY "delay"
/* Its kernel is the construct's name, and its operations are the constructs of an iteration. */
#define TEST_CONSTRUCT "construct"
/* How many delays an iteration would last if the construct cost nothing. */
#define PARAMETER_DELAYS "delays"
/* Only a schedule has one. */
#define PARAMETER_CHUNK "chunk"

/* The iterations that each thread has in a schedule's loop, and so the largest chunk. */
enum { SCHEDULED_PER_THREAD = 64 };

typedef struct {
    WorkerSettings worker;
    int placement; /* a Placement */
    int threads;
    double sample_seconds;
} OpenmpSettings;

extern const Option openmp_options[];

#endif
