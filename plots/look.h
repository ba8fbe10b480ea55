/* How one set of data is drawn, in the chart and in its key. */
#ifndef RAFTER_PLOTS_LOOK_H
#define RAFTER_PLOTS_LOOK_H

#include "plots/chart.h"

/* In pixels, of a mark of size 1. */
#define LOOK_MARK_RADIUS 4.5

/* gnuplot's point types. The one before each filled shape is its outline. */
enum { MARK_CROSS = 2, MARK_STAR = 3, MARK_RING = 6, MARK_DISC = 7 };

/* Texts are static. Zeros leave a part out. */
typedef struct {
    const char *colour;
    double line_width;
    const char *dashes; /* NULL is solid */
    int mark;
    double mark_size;
    int mark_interval;   /* along a line, in points; 0 marks each */
    double fill;         /* of a box, from 0 to 1 */
    const char *outline; /* a box's colour */
    bool is_arrow;       /* in a key */
} Look;

/* What follows "with" for a line, marks or both. */
Text look_clause(const Look *look);

/* Patterns that stay apart in print; the first is solid. They repeat after CHART_COLOURS. */
const char *look_dashes(int position);

/* Filled shapes first, then open ones. */
int look_mark(int position);

#endif
