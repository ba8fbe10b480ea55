/* A flow with no symmetry, so that a population which streams the wrong way shows. */
#ifndef RAFTER_TESTS_SWIRL_H
#define RAFTER_TESTS_SWIRL_H

#include <math.h>

#include "drivers/lbm/lattice.h"

static inline Flow swirl(const double position[AXES])
{
    double x = 2 * M_PI * position[0], y = 2 * M_PI * position[1], z = 2 * M_PI * position[2];
    return (Flow){
        .density = 1 + 0.02 * sin(x + 2 * y + z + 0.3),
        .velocity = {0.01 + 0.03 * sin(y + z + 1), -0.02 + 0.03 * cos(x - z + 2), 0.03 + 0.02 * sin(x + y)}};
}

#endif
