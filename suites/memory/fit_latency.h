/* Each level's load-to-use time. */
#ifndef RAFTER_SUITES_MEMORY_FIT_LATENCY_H
#define RAFTER_SUITES_MEMORY_FIT_LATENCY_H

#include "fit/series.h"

void fit_latency(Machine *machine, const SeriesList *series);

#endif
