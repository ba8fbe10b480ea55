/* The kernel launches in Nsight Compute's CSV: long, raw or summed up per kernel. */
#ifndef RAFTER_NSIGHT_H
#define RAFTER_NSIGHT_H

#include "formats/points/nsight_metrics.h"
#include "formats/points/points_reader.h"

typedef struct {
    const char *kernel;      /* equal names have equal addresses */
    double metrics[METRICS]; /* in base units; NAN where not collected */
    guint8 forms[METRICS], ranks[METRICS];
    guint32 listed;    /* a bit for each metric that has a cell, even one that reads "n/a" */
    double repeats;    /* the launches of which a summary gives the mean; else 1 */
    double capability; /* 8.0 for an A100; NAN where the table does not say */
    double lanes;      /* the mean number of threads in a block's warps */
    bool failed;       /* a metric reads "nan" */
    bool is_cut;       /* the table ends amid its rows */
    bool is_rough;     /* it has a mean of rates that differ between the launches */
} NsightLaunch;

/* An array of NsightLaunch, whose kernels' names go into `names`; or NULL with an error. */
GArray *nsight_launches(const PointsText *file, GStringChunk *names, GError **error);

#endif
