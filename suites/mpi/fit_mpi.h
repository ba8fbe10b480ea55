/* Message times and collectives. */
#ifndef RAFTER_SUITES_MPI_FIT_MPI_H
#define RAFTER_SUITES_MPI_FIT_MPI_H

#include "fit/series.h"

void fit_mpi(Machine *machine, const SeriesList *series);

#endif
