/* A roofline chart while it is drawn: what its lines and its points share. */
#ifndef RAFTER_DRAWING_H
#define RAFTER_DRAWING_H

#include "model/points.h"
#include "plots/labels.h"
#include "plots/legend.h"
#include "plots/style.h"

typedef struct {
    Mix mix;
    int threads;
} DrawnMix;

typedef struct {
    const Roofline *const *rooflines;
    guint count;
    const Points *points;
    const DrawnMix *mix; /* or NULL */
    const ChartStyle *style;
    GHashTable *shown; /* the set of the Roofs that are drawn */
    Chart *chart;
    Axis x, y;
    Labels labels;
    Legend *legend;
    GString *plot; /* gnuplot's plot command so far */
    bool has_sign[VERDICT_UNRESOLVED + 1], has_published_sign;
} Canvas;

/* As narrow as a paper's column, so that it must say things briefly. */
bool canvas_is_narrow(const Canvas *canvas);

bool canvas_shows(const Canvas *canvas, const Roof *roof);

/* These widen an axis until a text fits beyond the value, in at most half of the frame. Sizes are in pixels.
 */
void canvas_leave_room_right(Canvas *canvas, double intensity, double width);
void canvas_leave_room_above(Canvas *canvas, double rate, double chart_height);

/* Starts a data block. A `title` puts it in the key. */
void canvas_block(Canvas *canvas, const char *comment, const char *title, Look look);
void canvas_row(Canvas *canvas, Point point);

/* The same for marks that each have their own radius, in pixels. */
void canvas_sized_block(Canvas *canvas, const char *comment, const char *title, Look look);
void canvas_sized_row(Canvas *canvas, Point point, double radius);

/* The colour, dashes and mark of one of the first roofline's levels, or of a machine. The caller gives sizes.
 */
Look canvas_level_look(const Canvas *canvas, const Roof *level);
Look canvas_machine_look(const Canvas *canvas, guint machine);

/* What follows a number of that verdict, often nothing. canvas_explain_signs puts those in use into the key.
 */
const char *canvas_sign(Canvas *canvas, Verdict verdict);
/* " (spec)" for a figure that was not measured here, or a sign where that word is too long. */
Text canvas_source(Canvas *canvas, Source source);
void canvas_explain_signs(Canvas *canvas);

#endif
