/* Heat maps of bandwidth over working set and reuse, side by side on one colour scale. */
#ifndef RAFTER_HEAT_MAP_H
#define RAFTER_HEAT_MAP_H

#include "plots/axis.h"
#include "plots/chart.h"

typedef struct {
    const char *title;
    const char
        *stem; /* the machine's curves "STEM@reuse=K" give bandwidth against working set; NAN is unmeasured */
} HeatPanel;

/* Draws the panels that have curves, up to three in a row, and sizes the chart. False when none has any. */
bool heat_maps_draw(Chart *chart, const Machine *machine, const HeatPanel *panels, int count);

/* The cell around `value` on a logarithmic axis whose cells are centred on `centres`, which holds it and is
 * sorted. */
Point heat_cell_edges(const GArray *centres, double value);

/* Applies an axis that spans the cells at the sorted `centres`, with its ticks in the middle of cells. */
void heat_cell_axis(Chart *chart, const char *name, Axis axis, const GArray *centres);

/* Returns that axis, and adds a AxisTick for each cell to `ticks`. */
Axis heat_cell_ticks(Axis axis, const GArray *centres, GArray *ticks);

#endif
