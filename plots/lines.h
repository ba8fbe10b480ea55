/* A panel of curves with a key. A chart holds one, or several in a row. */
#ifndef RAFTER_LINES_H
#define RAFTER_LINES_H

#include "plots/axis.h"

typedef enum { STROKE_MARKED_LINE, STROKE_POINTS, STROKE_LINE, STROKE_DASHED_LINE, STROKE_HEAVY_LINE } Stroke;

typedef struct {
    Chart *chart;
    Axis x, y;
    bool key_below; /* otherwise the key stands to the right */
    GArray *entries, *notes;
} Lines;

/* The axes' ranges grow to hold the curves. A linear axis starts at zero. */
Lines lines_begin(Chart *chart, Axis x, Axis y);

/* Copies the points. A NULL curve is passed over, and a NULL title stays out of the key. `style` picks the
 * colour and the mark; a negative one is black. */
void lines_add(Lines *lines, const Curve *curve, const char *title, Stroke stroke, int style);

/* A text above a level stretch, which starts at `at` and ends where x is `until`. */
void lines_note(Lines *lines, Point at, double until, const char *text);

/* Writes the panel and frees `lines`. Labels and arrows that were set since lines_begin are drawn with it.
 * False, with nothing written, when there was no point to show. */
bool lines_end(Lines *lines, const char *title);

/* Puts the next `count` panels side by side, until chart_end_panels. */
void chart_begin_panels(Chart *chart, int count);
void chart_end_panels(Chart *chart);

#endif
