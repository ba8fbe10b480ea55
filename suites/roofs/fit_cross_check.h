/* Marks figures of private resources as noisy where one thread and all threads disagree per cycle. */
#ifndef RAFTER_SUITES_ROOFS_FIT_CROSS_CHECK_H
#define RAFTER_SUITES_ROOFS_FIT_CROSS_CHECK_H

#include "fit/series.h"

void fit_cross_check(Machine *machine, const SeriesList *series);

#endif
