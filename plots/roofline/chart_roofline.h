/* The roofline chart. */
#ifndef RAFTER_CHART_ROOFLINE_H
#define RAFTER_CHART_ROOFLINE_H

#include "plots/chart.h"
#include "plots/roofline/canvas.h"

/* The levels, the peak and the chosen ceiling, each labelled along its line, with the ridge point. */
Chart *chart_roofline(const Roofline *roofline, const char *name);

/* The same for `count` rooflines, from 1 to CHART_COLOURS, with `points` if they are not NULL. Several
 * rooflines get a colour each and fewer lines. The points' levels are those of the first. */
Chart *chart_rooflines(const Roofline *const *rooflines, guint count, const Points *points, const char *name);

typedef struct {
    const Roofline *const *rooflines;
    guint count;
    const Points *points; /* or NULL; the caller has applied the style's kernels */
    const DrawnMix *mix;  /* or NULL; for one roofline, whose CPU has costs on that many threads */
} RooflineContent;

/* NULL for a roof, a range or a size that does not suit the content. */
Chart *chart_styled_rooflines(const RooflineContent *content, const ChartStyle *style, const char *name,
                              GError **error);

#endif
