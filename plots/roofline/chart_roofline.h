/* The roofline chart. */
#ifndef RAFTER_CHART_ROOFLINE_H
#define RAFTER_CHART_ROOFLINE_H

#include "plots/chart.h"
#include "plots/roofline/canvas.h"

/* Every ceiling and level, labelled along its line, with the ridge point. Where the machine has the curves
 * DEVICE.intensity.LEVEL (FP64 flop/s against flop per byte), they are drawn as marks in their level's
 * colour. */
Chart *chart_roofline(const Roofline *roofline, const char *name);

/* The same for `count` rooflines, from 1 to CHART_COLOURS, with `points` if they are not NULL. Several
 * rooflines get a colour each and fewer lines. The points' levels are those of the first. */
Chart *chart_rooflines(const Roofline *const *rooflines, guint count, const Points *points, const char *name);

/* One roofline with the attainable lines of a mix, for which its CPU must have costs on that many threads. */
Chart *chart_attainable(const Roofline *roofline, const Points *points, const DrawnMix *mix,
                        const char *name);

#endif
