/* Finds room for labels on a log-log chart, so that none covers another label, a line or a mark. */
#ifndef RAFTER_LABELS_H
#define RAFTER_LABELS_H

#include "plots/axis.h"

typedef struct {
    Chart *chart;
    Axis x, y;
    double left, right, bottom, top; /* the frame, in pixels from the canvas's lower left corner */
    GArray *taken;
} Labels;

/* Fixes the chart's margins, which is what makes pixel positions known. Points are in base units throughout.
 */
Labels labels_begin(Chart *chart, Axis x, Axis y);
/* The same, but leaves `reserved` more pixels free at the bottom of the canvas. */
Labels labels_begin_above(Chart *chart, Axis x, Axis y, int reserved);
void labels_end(Labels *labels);

/* In pixels, at CHART_LABEL_SIZE. */
double labels_text_width(const char *text);

void labels_avoid_line(Labels *labels, Point from, Point to);
void labels_avoid_mark(Labels *labels, Point at);
/* For a mark of another size than the usual. `radius` is in pixels. */
void labels_avoid_disc(Labels *labels, Point at, double radius);

/* Writes `text` along the line, as near `from` as there is room, and above it if it can. False when there is
 * none. If the text has to lie on the line, `gap` gets the parts of the line's length at which the caller
 * must break and resume it. */
bool labels_along(Labels *labels, Point from, Point to, const char *text, const char *colour, Point *gap);

/* Writes `text` next to a mark. False when there is no room. */
bool labels_beside(Labels *labels, Point at, const char *text, const char *colour);

/* The same for one mark among many: where a reader could take the text for another's, or there is no room, it
 * goes further away with a thin line to the mark. */
bool labels_name_mark(Labels *labels, Point at, const char *text, const char *colour);

#endif
