/* Finds where curves of rate against size step down. */
#ifndef RAFTER_STEPS_H
#define RAFTER_STEPS_H

#include "model/machine.h"

typedef struct {
    double size;    /* where the rate has fallen half way, on a logarithmic scale */
    double drop;    /* the part of the rate that is lost */
    double onset;   /* the size at which the fall begins */
    double clarity; /* how far it stands out, in multiples of the noise */
} Step;

/* The steps, by rising size, that the curves show together. Points that are not positive are passed over.
 * `scatter` gets the typical relative distance of a point from the line through its neighbours. */
GArray *steps_find(const GPtrArray *curves, double *scatter);

#endif
