/* A model's parameter at a given number of threads or ranks per node, with how it was arrived at. */
#ifndef RAFTER_READING_H
#define RAFTER_READING_H

#include "model/machine.h"

typedef struct {
    Key key; /* the bare key, which --set takes */
    double value;
    Unit unit;
    Text origin; /* "measured with 4 ranks", "interpolated between 2 and 8 threads", "given with --set" */
    bool is_estimate;      /* no figure has the wanted count */
    Verdict verdict;       /* the worst of the figures behind it */
    const Figure *weakest; /* the figure with that verdict */
} Reading;

/* These use a value from --set as it is. Otherwise they take the figure with that count, or interpolate
 * linearly between its neighbours, or beyond the ends hold the nearest. Errors are parameter_require's. */

/* A node's bandwidth with `threads`. Below the fewest measured, each thread keeps the share that it had. */
bool reading_of_bandwidth(const Machine *machine, const char *key, int threads, Reading *reading,
                          GError **error);

/* Latency and bandwidth, with `ranks` per node, of the segment of `stem` that holds a message of `bytes`. */
bool reading_of_segment(const Machine *machine, const char *stem, int ranks, double bytes, Reading *latency,
                        Reading *bandwidth, GError **error);

/* What a figure's value rests on, as a clause: "measured", "given with --set". */
const char *reading_source(const Figure *figure);

#endif
