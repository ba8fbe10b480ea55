/* How far like measurements lie apart, with the odd ones left out. Values and widths are merits: logarithms.
 */
#ifndef RAFTER_FIT_SCATTER_H
#define RAFTER_FIT_SCATTER_H

#include "model/figure.h"

typedef struct {
    double centre; /* the median of the values that belong together */
    double width;  /* their standard deviation */
} Scatter;

/* Up to nearly half of the values may be odd. Sorts them; there must be one. */
Scatter scatter_of(GArray *values);

/* How far a figure's range reaches towards better values, and towards worse. A figure without a range gets
 * the least that a fit gives. */
double scatter_reach_up(const Figure *figure);
double scatter_reach_down(const Figure *figure);

/* A width from few values is often too small by chance, so the usual reach of their ranges adds to it. From
 * many it stands alone: they have shown how well runs agree, whatever each run feared. */
double scatter_cautious_width(double width, double usual_reach, guint count);

/* What a reach has beyond the usual one: the doubt that belongs to this measurement alone. */
double scatter_own_doubt(double reach, double usual_reach);

/* A range reaches about this many standard deviations. */
#define DEVIATIONS_PER_REACH 2.5

#endif
