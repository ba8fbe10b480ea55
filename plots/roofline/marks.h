/* Application points on a roofline. */
#ifndef RAFTER_PLOTS_ROOFLINE_MARKS_H
#define RAFTER_PLOTS_ROOFLINE_MARKS_H

#include "plots/roofline/canvas.h"

/* The steps for application points, in the order in which they are due. */
void marks_fit_axes(Canvas *canvas);
void marks_reserve_room(Canvas *canvas);
void marks_draw(Canvas *canvas);

#endif
