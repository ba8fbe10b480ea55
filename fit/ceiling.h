/* Turns timings into a figure with its spread and verdict. */
#ifndef RAFTER_CEILING_H
#define RAFTER_CEILING_H

#include "fit/series.h"

typedef enum {
    MEASURE_FLOPS,   /* flop/s */
    MEASURE_BYTES,   /* named B/s */
    MEASURE_LATENCY, /* seconds per operation, or per iteration where the series counts none */
} Measure;

/* The series' best sample, in the measure's unit. */
double ceiling_best(const Series *series, Measure measure);

/* The median over the series of each one's best sample. The list must not be empty, and each series needs
 * timings. The figure has no key yet; its texts belong to `machine` and the series. */
Figure ceiling_of_list(Machine *machine, const SeriesList *list, Measure measure);
Figure ceiling_of(Machine *machine, Series *series, Measure measure);

#endif
