/* Which roofs a chart draws. */
#ifndef RAFTER_PLOTS_ROOFLINE_SHOWN_ROOFS_H
#define RAFTER_PLOTS_ROOFLINE_SHOWN_ROOFS_H

#include "plots/roofline/canvas.h"

/* Fills canvas->shown with at least a level and a ceiling of each machine. Fails for a name that none has. */
bool shown_roofs_choose(Canvas *canvas, GError **error);

/* The intensity sweep's marks. */
bool shown_roofs_has_sweep(const Canvas *canvas);

typedef struct {
    double least, most;
} Span;

/* Of those of `roofs` that are drawn. */
Span shown_roofs_span(const Canvas *canvas, const GArray *roofs);

#endif
