/* Peak rate and DRAM bandwidth against thread count. */
#ifndef RAFTER_SUITES_MEMORY_FIT_SCALING_H
#define RAFTER_SUITES_MEMORY_FIT_SCALING_H

#include "fit/series.h"

void fit_scaling(Machine *machine, const SeriesList *series);

#endif
