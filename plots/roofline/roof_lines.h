/* The roofs' lines, each with its label. */
#ifndef RAFTER_PLOTS_ROOFLINE_ROOF_LINES_H
#define RAFTER_PLOTS_ROOFLINE_ROOF_LINES_H

#include "plots/roofline/canvas.h"

/* Leaves room for the ceilings' labels, right of the levels that could cross them. */
void roof_lines_fit_axis(Canvas *canvas);

/* Call it when all marks have their room. False when no roof lies within the axes. */
bool roof_lines_draw(Canvas *canvas);

#endif
