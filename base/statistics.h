/* Order statistics over arrays of doubles. */
#ifndef RAFTER_STATISTICS_H
#define RAFTER_STATISTICS_H

#include <glib.h>

GArray *numbers_new(void);
void numbers_add(GArray *numbers, double value);
void numbers_sort(GArray *numbers);

/* Interpolates between neighbours. Sorts `numbers`; NAN when it is empty. */
double numbers_quantile(GArray *numbers, double fraction);
double numbers_median(GArray *numbers);

#endif
