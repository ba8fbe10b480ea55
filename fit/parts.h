/* Parts of a run, and the ranges that follow from fitting each of them. */
#ifndef RAFTER_FIT_PARTS_H
#define RAFTER_FIT_PARTS_H

#include "fit/series.h"

/* Fits some series to a machine. */
typedef void PartFit(Machine *machine, const SeriesList *series);

/* Fits the series, then each part of their timings on its own. Every figure that the fit adds gets a range
 * from how it varies over the parts, and is noisy where that is wide. */
void fit_with_ranges(Machine *machine, const SeriesList *series, PartFit *fit);

/* One series' time per iteration, judged in the same way. Its texts belong to `machine` and the series. */
Figure time_with_range(Machine *machine, Series *series);

#endif
