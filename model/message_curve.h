/* Message times read off the measured curve, for where the segments miss it. */
#ifndef RAFTER_MODEL_MESSAGE_CURVE_H
#define RAFTER_MODEL_MESSAGE_CURVE_H

#include "model/machine.h"

/* Segments are good enough when they miss the sizes, each left out in turn, by no more than this. */
#define MOST_MEDIAN_ERROR 0.05
#define MOST_WORST_ERROR 0.25

bool message_errors_are_small(double median, double worst);

/* The curve that predictions for `stem` follow. NULL where they follow the segments: those are good enough,
 * there is no curve, or --set changed the parameters. */
const Curve *message_curve(const Machine *machine, const char *stem, const char *qualifiers);

/* A straight line between the neighbouring sizes. Below the smallest size its time holds, and above the
 * largest its rate. */
double message_curve_seconds(const Curve *times, double bytes);

/* The messages that the bandwidths of `stem` count at once: a ring's are per node, sent plus received. */
double message_count(const char *stem, int ranks);

#endif
