/* Fits message times to T = L + n/B, as one line or in segments. */
#ifndef RAFTER_MESSAGE_FIT_H
#define RAFTER_MESSAGE_FIT_H

#include "model/segments.h"

enum { LEAST_SEGMENT_SIZES = 3 };

typedef struct {
    Segments segments;
    /* Relative errors at sizes that were left out, one at a time, of a whole new fit. */
    double median_error, worst_error;
    bool is_one_line; /* it was allowed no more */
} MessageFit;

/* `times` holds seconds by bytes, with each size once. The fit minimizes relative error under L >= 0 and
 * 0 < B < infinity, and uses as many of `most_segments` as the data support: pass 1 for a single line. A
 * segment begins at its smallest size. False with fewer than LEAST_SEGMENT_SIZES positive times. */
bool message_fit(const Curve *times, int most_segments, MessageFit *fit);

/* The same errors for message_curve_seconds. The curve has at least LEAST_SEGMENT_SIZES sizes. */
void message_curve_errors(const Curve *times, double *median, double *worst);

/* The smallest message that moves at half of the last segment's bandwidth. */
double message_half_bandwidth_size(const Segments *segments);

#endif
