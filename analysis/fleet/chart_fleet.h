/* Charts of many nodes or machines. */
#ifndef RAFTER_ANALYSIS_CHART_FLEET_H
#define RAFTER_ANALYSIS_CHART_FLEET_H

#include "fit/fleet.h"
#include "plots/chart.h"

/* An array of Chart pointers that owns them: the distributions of each group's figures. Their size does not
 * grow with the number of nodes. `left_out` counts the groups that found no room. */
GPtrArray *charts_of_fleet(const Fleet *fleet, guint *left_out);

/* Appends a chart for each headline figure that several of the machines have, with a row for each machine. */
void charts_side_by_side(const Machine *const *machines, guint count, GPtrArray *charts);

#endif
