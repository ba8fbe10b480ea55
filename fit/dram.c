/* Holds working sets against the caches. */
#include "fit/dram.h"

#include <math.h>

#include "common/size.h"
#include "fit/staircase.h"

/* Where no cache is reported. */
#define LEAST_DRAM_BYTES (128 * MIB)

double series_cache_bytes(const Series *series)
{
    double bytes = 0;
    for (int level = 0; series->crew && level < series->crew->levels; level++)
        bytes += series->crew->cache_bytes[level];
    return bytes;
}

static double needed_bytes(const Series *series)
{
    double caches = series_cache_bytes(series);
    return caches > 0 ? DRAM_CACHE_MULTIPLE * caches : (double)LEAST_DRAM_BYTES;
}

bool series_reaches_dram(const Series *series)
{
    return series->size >= needed_bytes(series);
}

Figure dram_figure(Machine *machine, Series *series, Measure measure)
{
    Figure figure = ceiling_of(machine, series, measure);
    if (series_reaches_dram(series))
        return figure;
    return (Figure){.value = NAN,
                    .unit = figure.unit,
                    .verdict = VERDICT_UNRESOLVED,
                    .threads = figure.threads,
                    .ranks = figure.ranks,
                    .reason = machine_text(
                        machine, "memory is too small for a valid DRAM test, which needs a working set of %s",
                        quantity_text(needed_bytes(series), UNIT_BYTES).text)};
}
