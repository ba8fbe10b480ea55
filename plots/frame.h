/* A frame whose place is known to the pixel, with as many ticks as its size has room for. */
#ifndef RAFTER_PLOTS_FRAME_H
#define RAFTER_PLOTS_FRAME_H

#include "plots/axis.h"
#include "plots/typeset.h"

typedef struct {
    Axis x, y;
    const GArray *x_ticks, *y_ticks; /* of AxisTick, for names or cells; NULL for the axis's own */
} Frame;

/* What is left of `outer` beside the ticks and the axes' names. */
Area frame_inside(const Chart *chart, const Frame *frame, Area outer);

/* False when nothing could be read in it. */
bool frame_has_room(Area inside);

/* Sets the margins, ranges, ticks and names, and returns the inside. */
Area frame_draw(Chart *chart, const Frame *frame, Area outer);

/* A colour bar across the top of `outer`, which needs frame_colour_bar_height. */
void frame_draw_colour_bar(Chart *chart, const Axis *colours, Area outer);
double frame_colour_bar_height(const Chart *chart);

#endif
