/* The figures that a reader looks for first. */
#ifndef RAFTER_PLOTS_HEADLINE_H
#define RAFTER_PLOTS_HEADLINE_H

#include "plots/summary.h"

/* Adds their table, and returns it. */
Table *headline_add(Summary *summary);

/* After summary_end: keeps the first few warnings, and says what else the whole summary holds. */
void headline_shorten(Summary *summary);

#endif
