/* The kernel launches in Nsight Compute's CSV, long or raw. */
#ifndef RAFTER_NSIGHT_H
#define RAFTER_NSIGHT_H

#include "formats/points/points_reader.h"

/* Instructions come as add, mul and fma for each of FP64, FP32 and FP16. */
enum { NSIGHT_PRECISIONS = 3, NSIGHT_OPERATIONS = 3, NSIGHT_LEVELS = 3 };

typedef enum {
    METRIC_CYCLES,
    METRIC_CLOCK,
    METRIC_DURATION,
    METRIC_TENSOR,
    METRIC_BYTES, /* L1, L2, DRAM */
    METRIC_DRAM_READ = METRIC_BYTES + NSIGHT_LEVELS,
    METRIC_DRAM_WRITTEN,
    METRIC_INSTRUCTIONS,
    METRICS = METRIC_INSTRUCTIONS + NSIGHT_PRECISIONS * NSIGHT_OPERATIONS
} Metric;

typedef struct {
    const char *kernel;      /* equal names have equal addresses */
    double metrics[METRICS]; /* in base units; NAN where not collected */
    bool failed;             /* a metric reads "nan" */
} NsightLaunch;

/* An array of NsightLaunch, whose kernels' names go into `names`; or NULL with an error. */
GArray *nsight_launches(const PointsText *file, GStringChunk *names, GError **error);

/* What to give to ncu's --metrics. */
#define NSIGHT_METRICS                                                                                       \
    "sm__cycles_elapsed.avg,sm__cycles_elapsed.avg.per_second,dram__bytes.sum,lts__t_bytes.sum,l1tex__t_"    \
    "bytes.sum,"                                                                                             \
    "sm__inst_executed_pipe_tensor.sum,regex:sm__sass_thread_inst_executed_op_[dfh](add|mul|fma)_pred_on."   \
    "sum"

#endif
