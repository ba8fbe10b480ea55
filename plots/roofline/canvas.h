/* A roofline chart while it is drawn: what its lines and its points share. */
#ifndef RAFTER_DRAWING_H
#define RAFTER_DRAWING_H

#include "model/points.h"
#include "plots/labels.h"

typedef struct {
    Mix mix;
    int threads;
} DrawnMix;

typedef struct {
    const Roofline *const *rooflines;
    guint count;
    const Points *points;
    const DrawnMix *mix; /* or NULL */
    Chart *chart;
    Axis x, y;
    Labels labels;
    GString *plot; /* gnuplot's plot command so far */
    int key_entries;
    double key_width; /* of the longest entry, in pixels */
} Canvas;

/* Starts a data block that is plotted with the style in `format`. A `title` puts it in the key. */
G_GNUC_PRINTF(4, 5)
void canvas_block(Canvas *canvas, const char *comment, const char *title, const char *format, ...);
void canvas_row(Canvas *canvas, Point point);

/* The colour of one of the first roofline's levels. */
const char *canvas_level_colour(const Canvas *canvas, const Roof *level);

#endif
