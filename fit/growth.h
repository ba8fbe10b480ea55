/* Classes how a time grows with the number of ranks. */
#ifndef RAFTER_GROWTH_H
#define RAFTER_GROWTH_H

#include "model/machine.h"

/* The values of the keys mpi.COLLECTIVE.growth. */
typedef enum { GROWTH_CONSTANT, GROWTH_LOGARITHMIC, GROWTH_LINEAR, GROWTH_UNRESOLVED } Growth;

/* `times` holds seconds by rank count. `text` is set to the class's name, or to why there is none. */
Growth growth_of(const Curve *times, const char **text);

/* Of such a key's value. */
const char *growth_name(double value);

#endif
