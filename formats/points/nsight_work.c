/* Turns rates into totals and instructions into flops, and finds the tensor pipe's matrix work. */
#include "formats/points/nsight_work.h"

#include <math.h>

enum { HFMA = METRIC_INSTRUCTIONS + NSIGHT_FP16 * NSIGHT_OPERATIONS + 2, HFMA_FLOPS = 4, WARP_THREADS = 32 };
/* A warp at the edge of a grid, or in a branch, has idle threads. */
#define LEAST_ACTIVE_SHARE 0.9
/* Counts come from several passes, and are printed with few digits. */
#define SAME_COUNT 1.005

static double seconds_of(const double *metrics)
{
    double seconds = metrics[METRIC_CYCLES] / metrics[METRIC_CLOCK];
    return isfinite(seconds) ? seconds : metrics[METRIC_DURATION];
}

static void take_totals(const NsightLaunch *launch, double *totals)
{
    const double *metrics = launch->metrics;
    double seconds = seconds_of(metrics);
    const double spans[FORMS] = {1, seconds, seconds * metrics[METRIC_CLOCK]};
    for (int i = 0; i < METRICS; i++) {
        bool has_cycles = launch->forms[i] == FORM_PER_CYCLE && !isnan(metrics[METRIC_CYCLES]);
        totals[i] =
            metrics[i] * (has_cycles ? metrics[METRIC_CYCLES] : spans[launch->forms[i]]) * launch->repeats;
    }
    double *dram = &totals[METRIC_BYTES + NSIGHT_LEVELS - 1];
    double parts = totals[METRIC_DRAM_READ] + totals[METRIC_DRAM_WRITTEN];
    *dram = isnan(*dram) ? parts : *dram;
}

/* On these GPUs the tensor pipe also runs HFMA2.MMA, an FP16 FMA with which compilers load constants. */
static bool may_pipe_fp16(const NsightLaunch *launch)
{
    long tenths = isnan(launch->capability) ? 80 : lround(fmin(launch->capability, 100) * 10);
    return tenths == 80 || tenths == 87 || tenths == 90;
}

/* Code that computes in FP16 spreads its FMAs over both pipes. So where all went through the tensor pipe,
 * they loaded constants. */
static void take_tensor_pipe(const NsightLaunch *launch, double *totals, NsightWork *work)
{
    double tensor = totals[METRIC_TENSOR], piped = totals[METRIC_TENSOR_HFMA], hfma = totals[HFMA];
    bool has_no_matrices = totals[METRIC_MATRIX_OPERATIONS] == 0;
    bool may_all_be_fp16 = may_pipe_fp16(launch) && hfma >= tensor * launch->lanes * LEAST_ACTIVE_SHARE;
    if (isnan(piped) &&
        (has_no_matrices || (may_all_be_fp16 && hfma <= tensor * (double)WARP_THREADS * SAME_COUNT)))
        piped = tensor;
    if (hfma <= piped * (double)WARP_THREADS * SAME_COUNT) {
        work->move_flops = hfma * (double)HFMA_FLOPS;
        totals[HFMA] = 0;
    }
    work->known |= isnan(tensor) ? 0 : KNOWN_TENSOR;
    work->matrix_instructions = fmax(tensor - fmax(piped, 0), 0);
    work->may_be_plain_fp16 = isnan(piped) && may_all_be_fp16 && tensor > 0;
    work->has_uncounted_matrices =
        isnan(tensor) && !has_no_matrices &&
        (totals[METRIC_MATRIX_OPERATIONS] > 0 || totals[METRIC_TENSOR_ACTIVITY] > 0);
}

/* An FP16 instruction works on a pair, as NVIDIA's own roofline counts it. */
static void take_flops(const double *totals, NsightWork *work)
{
    for (int family = 0; family < NSIGHT_FAMILIES; family++)
        for (int operation = 0; operation < NSIGHT_OPERATIONS; operation++) {
            int position = family * NSIGHT_OPERATIONS + operation;
            double count = totals[METRIC_INSTRUCTIONS + position];
            if (isnan(count))
                continue;
            work->flops[family == NSIGHT_FP32_PAIRS ? NSIGHT_FP32 : family] +=
                count * (operation == 2 ? 2 : 1) * (family >= NSIGHT_FP16 ? 2 : 1);
            work->known |= family == NSIGHT_FP32_PAIRS ? 0 : (guint)KNOWN_OPERATION << position;
        }
}

NsightWork nsight_work(const NsightLaunch *launch)
{
    double totals[METRICS], seconds = seconds_of(launch->metrics) * launch->repeats;
    take_totals(launch, totals);
    NsightWork work = {.seconds = fmax(seconds, 0), .known = seconds > 0 ? KNOWN_TIME : 0};
    for (int level = 0; level < NSIGHT_LEVELS; level++) {
        work.bytes[level] = fmax(totals[METRIC_BYTES + level], 0);
        work.known |= isnan(totals[METRIC_BYTES + level]) ? 0 : (guint)KNOWN_LEVEL << level;
    }
    take_tensor_pipe(launch, totals, &work);
    take_flops(totals, &work);
    return work;
}

void nsight_work_add(NsightWork *sum, const NsightWork *work)
{
    sum->seconds += work->seconds;
    for (int i = 0; i < NSIGHT_LEVELS; i++)
        sum->bytes[i] += work->bytes[i];
    for (int i = 0; i < NSIGHT_PRECISIONS; i++)
        sum->flops[i] += work->flops[i];
    sum->matrix_instructions += work->matrix_instructions;
    sum->move_flops += work->move_flops;
    sum->may_be_plain_fp16 |= work->may_be_plain_fp16;
    sum->has_uncounted_matrices |= work->has_uncounted_matrices;
}

int nsight_work_operations(const NsightWork *work, int precision)
{
    return __builtin_popcount((work->known / KNOWN_OPERATION >> precision * NSIGHT_OPERATIONS) & 7);
}
