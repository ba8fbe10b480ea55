/* The levels of a working-set sweep on any device. */
#ifndef RAFTER_FIT_LEVELS_H
#define RAFTER_FIT_LEVELS_H

#include "fit/series.h"

/* Below this part in huge pages, TLB misses show in a test. */
#define LEAST_HUGE_SHARE 0.5

/* From TEST_BANDWIDTH: DEVICE.LEVEL.bandwidth, .capacity and .KERNEL.bandwidth, with the curves
 * DEVICE.sweep.KERNEL and DEVICE.LEVEL.plateau. */
void fit_levels(Machine *machine, const SeriesList *series);

#endif
