/* The NUMA matrices, and the cost of serial initialisation. */
#ifndef RAFTER_SUITES_MEMORY_FIT_NUMA_H
#define RAFTER_SUITES_MEMORY_FIT_NUMA_H

#include "fit/series.h"

void fit_numa(Machine *machine, const SeriesList *series);

#endif
