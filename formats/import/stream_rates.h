/* One run of STREAM or BabelStream, and its figures. Both count named bytes. */
#ifndef RAFTER_STREAM_RATES_H
#define RAFTER_STREAM_RATES_H

#include "formats/import/results.h"

enum { STREAM_KERNELS = 6 };

typedef struct {
    const char *tool;
    int threads;                  /* 0 when it does not say */
    double working_set;           /* likewise */
    double rates[STREAM_KERNELS]; /* in B/s; 0 for a kernel that did not run */
    guint line;                   /* of the first rate; 0 before it */
} StreamRates;

/* The kernel's place in `rates`, or -1. `name` may end in a colon. */
int stream_kernel(const char *name);

bool stream_rates_add(Import *import, const StreamRates *run, const char *device, GError **error);

#endif
