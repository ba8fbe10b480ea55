/* A roofline chart while it is drawn: what its lines and its points share. */
#ifndef RAFTER_DRAWING_H
#define RAFTER_DRAWING_H

#include "model/points.h"
#include "plots/labels.h"

typedef struct {
    const Roofline *const *rooflines;
    guint count;
    const Points *points;
    Chart *chart;
    Axis x, y;
    Labels labels;
    GString *plot; /* gnuplot's plot command so far */
    int key_entries;
    double key_width; /* of the longest entry, in pixels */
} Drawing;

/* Starts a data block that is plotted with the style in `format`. A `title` puts it in the key. */
G_GNUC_PRINTF(4, 5)
void drawing_block(Drawing *drawing, const char *comment, const char *title, const char *format, ...);
void drawing_row(Drawing *drawing, Point point);

/* The colour of one of the first roofline's levels. */
const char *drawing_level_colour(const Drawing *drawing, const Roof *level);

/* The steps for application points, in the order in which they are due. */
void drawing_fit_points(Drawing *drawing);
void drawing_avoid_points(Drawing *drawing);
void drawing_add_points(Drawing *drawing);

#endif
