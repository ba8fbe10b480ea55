/* The CPU's compute ceilings: cpu.clock and cpu.PRECISION.CEILING. */
#ifndef RAFTER_SUITES_ROOFS_FIT_COMPUTE_H
#define RAFTER_SUITES_ROOFS_FIT_COMPUTE_H

#include "fit/series.h"

void fit_compute(Machine *machine, const SeriesList *series);

/* The peaks of BF16, FP16 and INT8. */
void fit_narrow(Machine *machine, const SeriesList *series);

#endif
