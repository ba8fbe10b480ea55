/* Measures, breaks and sets text at known places. All is in pixels from the canvas's lower left corner. */
#ifndef RAFTER_PLOTS_TYPESET_H
#define RAFTER_PLOTS_TYPESET_H

#include "plots/chart.h"

/* From one line of text to the next, in font sizes. */
#define LINE_PITCH 1.25
#define TEXT_COLOUR "#000000"

typedef struct {
    double left, right, bottom, top;
} Area;

typedef enum { ALIGN_LEFT = -1, ALIGN_CENTRE, ALIGN_RIGHT } Align;

typedef struct {
    int size;
    Align align;
    double degrees;
    const char *colour; /* NULL is TEXT_COLOUR */
} Type;

/* In font sizes: a little more than Arial needs. */
double typeset_ems(const char *text);
double typeset_width(const Chart *chart, const char *text, int size);

/* Lines no wider than `width`, broken between words where that is possible. An empty text has none. */
GStrv typeset_wrap(const Chart *chart, const char *text, int size, double width);

/* `at` is at half the text's height. The chart must have its final size. */
void typeset_text(Chart *chart, Point at, Type type, const char *text);

/* What typeset_title takes from the top of `area`. */
double typeset_title_height(const Chart *chart, const char *title, double width);
void typeset_title(Chart *chart, const char *title, Area area);

/* "screen 0.5, 0.25" */
Text typeset_place(const Chart *chart, Point at);

#endif
