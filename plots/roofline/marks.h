/* Application points on a roofline. */
#ifndef RAFTER_PLOTS_ROOFLINE_MARKS_H
#define RAFTER_PLOTS_ROOFLINE_MARKS_H

#include "plots/roofline/marks_place.h"

/* With their names. Call it when the roofs have their labels. */
void marks_draw(Canvas *canvas, const GArray *marks);

#endif
