/* Gives a finished chart of lines, bars or heat maps another style. */
#ifndef RAFTER_PLOTS_RESTYLE_H
#define RAFTER_PLOTS_RESTYLE_H

#include "plots/style.h"

/* Once for a chart; the default style changes nothing. A chart that is not made of panels takes only a size,
 * a title and greys, and gnuplot lays it out. After a failure the chart can only be freed. */
bool chart_restyle(Chart *chart, const ChartStyle *style, GError **error);

#endif
