/* The Nsight Compute metrics that a roofline needs, by their names and units. */
#ifndef RAFTER_NSIGHT_METRICS_H
#define RAFTER_NSIGHT_METRICS_H

#include <stdbool.h>

/* Instructions come as add, mul and fma for FP64, FP32, FP16 and Blackwell's pairs of FP32. */
enum { NSIGHT_PRECISIONS = 3, NSIGHT_OPERATIONS = 3, NSIGHT_LEVELS = 3 };
enum { NSIGHT_FP64, NSIGHT_FP32, NSIGHT_FP16, NSIGHT_FP32_PAIRS, NSIGHT_FAMILIES };

typedef enum {
    METRIC_CYCLES,
    METRIC_CLOCK,
    METRIC_DURATION,
    METRIC_TENSOR,
    METRIC_TENSOR_HFMA,
    METRIC_BYTES, /* L1, L2, DRAM */
    METRIC_DRAM_READ = METRIC_BYTES + NSIGHT_LEVELS,
    METRIC_DRAM_WRITTEN,
    METRIC_INSTRUCTIONS,
    /* From here on a metric has many names, and only tells whether the tensor cores worked. */
    METRIC_TENSOR_ACTIVITY = METRIC_INSTRUCTIONS + NSIGHT_FAMILIES * NSIGHT_OPERATIONS,
    METRIC_MATRIX_OPERATIONS,
    METRICS
} Metric;

/* The earlier, the more exact. */
typedef enum { FORM_TOTAL, FORM_PER_SECOND, FORM_PER_CYCLE, FORMS } MetricForm;

typedef struct {
    Metric metric; /* METRICS for one that a roofline does not need */
    MetricForm form;
    int rank;         /* of the names for one metric, the lowest rank holds */
    const char *unit; /* what it counts, without a prefix and the form's divisor */
    double factor;    /* from that unit to the metric's: a sector has 32 bytes */
} MetricName;

/* Also reads "Label (name)". */
MetricName nsight_metric_named(const char *name);

/* From a value in `unit` to the metric's base unit. NAN for what is no unit of that metric. */
double nsight_metric_scale(const MetricName *name, const char *unit);

/* What to give to ncu's --metrics. */
#define NSIGHT_METRICS                                                                                       \
    "sm__cycles_elapsed.avg,sm__cycles_elapsed.avg.per_second,dram__bytes.sum,lts__t_bytes.sum,"             \
    "l1tex__t_bytes.sum,regex:sm__inst_executed_pipe_tensor(_op_hmma_type_hfma2)?.sum,"                      \
    "regex:sm__sass_thread_inst_executed_op_[dfh](add|mul|fma)2?_pred_on.sum"

#endif
