/* The names of application points. */
#ifndef RAFTER_PLOTS_ROOFLINE_MARK_NAMES_H
#define RAFTER_PLOTS_ROOFLINE_MARK_NAMES_H

#include "plots/roofline/marks_place.h"

/* Leaves room for each name beside its last mark. */
void mark_names_fit_axis(Canvas *canvas);

/* The key says how many were left without one. */
void mark_names_draw(Canvas *canvas, const GArray *marks);

#endif
