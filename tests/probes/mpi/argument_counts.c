/* Compiles only if each row of the probe's table has as many arguments as the function in an MPI-4 header. */
#include <mpi.h>

#include "probes/mpi/calls.h"

#if MPI_VERSION >= 4
#define ZERO(position) 0
#define ZERO_NONE
#define CALL(name, arguments, shape, form)                                                                   \
    _Static_assert(sizeof MPI_##name(WORDS_##arguments(ZERO)) == sizeof(int), #name);
ALL_CALLS
#endif
