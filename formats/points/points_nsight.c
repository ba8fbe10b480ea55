/* Makes one point of each kernel in an Nsight Compute report, from the sums over its launches. */
#include <math.h>
#include <string.h>

#include "formats/points/nsight.h"
#include "formats/points/points_reader.h"
#include "formats/text/rows.h"

typedef struct {
    const char *name;
    guint launches, failures;
    /* A sum is NAN unless every launch that did not fail has the metric. */
    double seconds, tensor_instructions, bytes[NSIGHT_LEVELS];
    double flops[NSIGHT_PRECISIONS];
    bool counts_flops, counts_some_flops; /* the latter: some but not all of add, mul and fma */
} GpuKernel;

static void add_launch(GpuKernel *kernel, const NsightLaunch *launch)
{
    const double *metrics = launch->metrics;
    kernel->launches++;
    if (launch->failed) {
        kernel->failures++;
        return;
    }
    double seconds = metrics[METRIC_CYCLES] / metrics[METRIC_CLOCK];
    kernel->seconds += isfinite(seconds) ? seconds : metrics[METRIC_DURATION];
    kernel->tensor_instructions += fmax(metrics[METRIC_TENSOR], 0);
    for (int level = 0; level < NSIGHT_LEVELS; level++) {
        bool is_in_parts = level == NSIGHT_LEVELS - 1 && isnan(metrics[METRIC_BYTES + level]);
        kernel->bytes[level] += is_in_parts ? metrics[METRIC_DRAM_READ] + metrics[METRIC_DRAM_WRITTEN]
                                            : metrics[METRIC_BYTES + level];
    }
    for (int precision = 0; precision < NSIGHT_PRECISIONS; precision++) {
        const double *counts = &metrics[METRIC_INSTRUCTIONS + precision * NSIGHT_OPERATIONS];
        kernel->flops[precision] += fmax(counts[0], 0) + fmax(counts[1], 0) + 2 * fmax(counts[2], 0);
        int collected = !isnan(counts[0]) + !isnan(counts[1]) + !isnan(counts[2]);
        kernel->counts_flops |= collected > 0;
        kernel->counts_some_flops |= collected % NSIGHT_OPERATIONS != 0;
    }
}

/* The last text that matches holds, and a bare number only where none does. 0 when nothing is given. */
static bool tensor_factor(const char *kernel, char *const *texts, double *factor, GError **error)
{
    double general = 0, particular = 0;
    for (; texts && *texts; texts++) {
        const char *equals = strrchr(*texts, '=');
        double number = cell_number(equals ? equals + 1 : *texts, '.');
        if (!(number > 0))
            return error_set(error, STATUS_BAD_INPUT,
                             "--tensor-flops takes N or TEXT=N with a positive number, not \"%s\"", *texts);
        if (!equals)
            general = number;
        else if (memmem(kernel, strlen(kernel), *texts, (size_t)(equals - *texts)))
            particular = number;
    }
    *factor = particular > 0 ? particular : general;
    return true;
}

static AppPoint point_of(const GpuKernel *kernel, double tensor_flops)
{
    static const char *const levels[] = {"l1", "l2", "dram"}, *const precisions[] = {"fp64", "fp32", "fp16"};
    AppPoint point = {.name = kernel->name,
                      .flops = tensor_flops,
                      .seconds = kernel->seconds,
                      .counting = COUNTING_TRAFFIC,
                      .ran_on_gpu = true};
    /* The counters do not say in which precision the tensor cores worked. */
    double most = tensor_flops;
    for (int i = 0; i < NSIGHT_PRECISIONS; i++) {
        point.flops += kernel->flops[i];
        point.precision = kernel->flops[i] > most ? precisions[i] : point.precision;
        most = fmax(most, kernel->flops[i]);
    }
    point.rate = point.flops / point.seconds;
    for (int i = 0; i < NSIGHT_LEVELS; i++)
        if (!isnan(kernel->bytes[i]))
            point_add_level(&point, levels[i], point.flops / kernel->bytes[i]);
    return point;
}

/* Why the kernel makes no point, or NULL. */
static const char *lack_of(const GpuKernel *kernel, const AppPoint *point, double factor)
{
    if (kernel->failures == kernel->launches)
        return "its launch failed, and its metrics read nan";
    if (kernel->tensor_instructions > 0 && factor == 0)
        return "it ran on tensor cores, whose flops per instruction vary with shape and type; give them with "
               "--tensor-flops N or --tensor-flops TEXT=N";
    if (point->levels == 0 || !(point->seconds > 0) || (!kernel->counts_flops && point->flops == 0))
        return "its flops, bytes or time were not collected; run ncu --csv --metrics '" NSIGHT_METRICS "'";
    return point->flops == 0 ? "it has no flops" : NULL;
}

static bool add_kernel(const GpuKernel *kernel, const PointsReading *reading, GError **error)
{
    double factor = 0;
    if (!tensor_factor(kernel->name, reading->tensor_flops, &factor, error))
        return false;
    AppPoint point = point_of(kernel, kernel->tensor_instructions * factor);
    const char *lack = lack_of(kernel, &point, factor);
    Text name = point_short_name(kernel->name, 60);
    if (lack)
        points_note(reading->points, "\"%s\" is left out: %s.", name.text, lack);
    else if (kernel->failures > 0)
        points_note(reading->points, "%u of the %u launches of \"%s\" failed and are not counted.",
                    kernel->failures, kernel->launches, name.text);
    if (!lack && kernel->counts_some_flops)
        points_note(reading->points,
                    "\"%s\" lacks one of the add, mul and fma metrics, so its flops may be too few.",
                    name.text);
    return lack || points_add(reading->points, point, error);
}

static bool read_file(const PointsText *file, GStringChunk *names, const PointsReading *reading,
                      GError **error)
{
    g_autoptr(GArray) launches = nsight_launches(file, names, error);
    if (!launches)
        return false;
    g_autoptr(GPtrArray) kernels = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) index = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < launches->len; i++) {
        const NsightLaunch *launch = &g_array_index(launches, NsightLaunch, i);
        GpuKernel *kernel = g_hash_table_lookup(index, launch->kernel);
        if (!kernel) {
            g_ptr_array_add(kernels, kernel = g_new0(GpuKernel, 1));
            kernel->name = launch->kernel;
            g_hash_table_insert(index, (void *)launch->kernel, kernel);
        }
        add_launch(kernel, launch);
    }
    /* Kernels on tensor cores go first, because only the first note is shown when no point is left. */
    for (int on_tensor_cores = 1; on_tensor_cores >= 0; on_tensor_cores--)
        for (guint i = 0; i < kernels->len; i++) {
            const GpuKernel *kernel = kernels->pdata[i];
            if ((kernel->tensor_instructions > 0) == on_tensor_cores && !add_kernel(kernel, reading, error)) {
                g_prefix_error(error, "%s: ", file->name);
                return false;
            }
        }
    return true;
}

bool points_read_nsight(const PointsText *texts, size_t count, const PointsReading *reading, GError **error)
{
    g_autoptr(GStringChunk) names = g_string_chunk_new(4096);
    for (size_t i = 0; i < count; i++)
        if (!read_file(&texts[i], names, reading, error))
            return false;
    return true;
}
