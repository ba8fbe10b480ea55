/* Figures that are only valid when their working set lies in DRAM. */
#ifndef RAFTER_DRAM_H
#define RAFTER_DRAM_H

#include "fit/ceiling.h"

/* The sum of the caches that the series' threads reach; 0 when none is reported. */
double series_cache_bytes(const Series *series);

bool series_reaches_dram(const Series *series);

/* ceiling_of, but unresolved and without a value when the working set was too small. */
Figure dram_figure(Machine *machine, Series *series, Measure measure);

#endif
