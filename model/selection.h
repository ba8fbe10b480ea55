/* Which of a machine's figures are watched across nodes and over time, and how they rank. */
#ifndef RAFTER_MODEL_SELECTION_H
#define RAFTER_MODEL_SELECTION_H

#include "model/machine.h"

/* True for a rate or a time of which more or less is better. */
bool figure_is_ranked(const Figure *figure);

/* True for a figure of the short summary, and for one node's own value of it. */
bool figure_is_headline(const Machine *machine, const Figure *figure);

/* True for a ranked figure whose key matches a pattern, with or without its @node. NULL patterns pick the
 * headline figures. */
bool figure_is_watched(const Machine *machine, const Figure *figure, char *const *patterns);

/* The logarithm of a rate, or of a time's inverse, so that more is better. NAN for a figure that is NULL, or
 * whose value is missing, 0 or infinite. */
double figure_merit(const Figure *figure);

/* True when it has a merit and is not unresolved. */
bool figure_is_usable(const Figure *figure);

/* The value that has this merit. */
double merit_value(double merit, Unit unit);

/* "L2 bandwidth" for a headline figure, and the key for any other. Neither names a node. */
Text figure_name(const Figure *figure);

#endif
