/* STREAM and write-allocate, and the many-stream copies. */
#ifndef RAFTER_SUITES_MEMORY_FIT_STREAMS_H
#define RAFTER_SUITES_MEMORY_FIT_STREAMS_H

#include "fit/series.h"

void fit_stream(Machine *machine, const SeriesList *series);
void fit_many_streams(Machine *machine, const SeriesList *series);

#endif
