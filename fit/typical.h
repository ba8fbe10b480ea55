/* The usual time of an operation between threads. Its best sample is a lucky order of events, or a moment in
 * which a guest's cores were neighbours, and no program can count on either. */
#ifndef RAFTER_FIT_TYPICAL_H
#define RAFTER_FIT_TYPICAL_H

#include "fit/ceiling.h"

/* The median over the series of each one's median, in seconds per operation, judged as a ceiling is. */
Figure typical_of_list(Machine *machine, const SeriesList *list);
Figure typical_of(Machine *machine, Series *series);

/* Multiplies the value and its range. */
void typical_scale(Figure *figure, double factor);

#endif
