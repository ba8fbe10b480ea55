/* The intensity sweep and the locality map. */
#ifndef RAFTER_SUITES_MEMORY_FIT_REUSE_H
#define RAFTER_SUITES_MEMORY_FIT_REUSE_H

#include "fit/series.h"

void fit_reuse(Machine *machine, const SeriesList *series);

#endif
