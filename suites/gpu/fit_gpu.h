/* Every figure of the devices "gpu0", "gpu1", ... */
#ifndef RAFTER_SUITES_GPU_FIT_GPU_H
#define RAFTER_SUITES_GPU_FIT_GPU_H

#include "fit/series.h"

void fit_gpu(Machine *machine, const SeriesList *series);
void audit_gpu(Machine *machine, const SeriesList *series);

#endif
