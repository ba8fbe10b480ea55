/* The attainable rate of one mix in each level, as curves under the roofs. */
#ifndef RAFTER_PLOTS_ROOFLINE_ATTAINABLE_LINES_H
#define RAFTER_PLOTS_ROOFLINE_ATTAINABLE_LINES_H

#include "plots/roofline/canvas.h"

/* For the canvas's mix, on its first roofline. Call it before any label is placed. */
void attainable_lines_draw(Canvas *canvas);

#endif
