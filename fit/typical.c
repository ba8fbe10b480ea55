/* Moves a ceiling's figure from its best sample to its median. */
#include "fit/typical.h"

void typical_scale(Figure *figure, double factor)
{
    figure->value *= factor;
    figure->low *= factor;
    figure->high *= factor;
}

static Figure at_median(Figure figure)
{
    typical_scale(&figure, figure.median / figure.value);
    figure.best = figure.median = figure.spread = figure.per_cycle = 0;
    figure.kernel = NULL;
    return figure;
}

Figure typical_of_list(Machine *machine, const SeriesList *list)
{
    return at_median(ceiling_of_list(machine, list, MEASURE_LATENCY));
}

Figure typical_of(Machine *machine, Series *series)
{
    return at_median(ceiling_of(machine, series, MEASURE_LATENCY));
}
