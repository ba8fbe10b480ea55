/* Cuts a figure's values over time into stretches that each keep one level. */
#ifndef RAFTER_ANALYSIS_STRETCHES_H
#define RAFTER_ANALYSIS_STRETCHES_H

#include <glib.h>
#include <stdbool.h>

/* A level lasts when this many runs have it. */
enum { LASTING_RUNS = 3 };

/* One run's value, as a logarithm of which more is better. */
typedef struct {
    double merit;
    double reach; /* of its range, likewise */
    guint run;    /* the caller's number for it */
    bool is_odd;  /* stretches_find sets it where the value lies far from its stretch's level */
} Observation;

typedef struct {
    guint first, end; /* positions among the observations */
    double level;     /* a merit */
} Stretch;

/* An array of Stretch that covers the observations, which are in order of time; there must be one. `noise`
 * gets the standard deviation of a run around its level. */
GArray *stretches_find(GArray *observations, double *noise);

#endif
