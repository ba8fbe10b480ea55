/* The memory study of one device. */
#ifndef RAFTER_SUITES_GPU_FIT_GPU_STUDY_H
#define RAFTER_SUITES_GPU_FIT_GPU_STUDY_H

#include "fit/series.h"

/* Unmeasured cells count. */
void fit_gpu_study(Machine *machine, const char *device, const SeriesList *series);

#endif
