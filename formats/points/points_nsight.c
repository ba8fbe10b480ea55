/* Makes one point of each kernel in an Nsight Compute report, from the sums over its launches. */
#include <math.h>
#include <string.h>

#include "formats/points/nsight_work.h"
#include "formats/text/rows.h"
#include "model/short_names.h"

/* Loads of constants are worth a note where counting them would add this share to the flops. */
#define NOTABLE_MOVES 0.1

typedef struct {
    const char *name, *short_name;
    double launches, failures, incomplete;
    NsightWork work; /* of the launches that have all in `work.known` */
    bool is_rough, lacks_pairs;
} GpuKernel;

static bool makes_point(guint known)
{
    return (known & KNOWN_TIME) && (known & KNOWN_LEVELS) && (known & (KNOWN_OPERATIONS | KNOWN_TENSOR));
}

static int worth_of(guint known)
{
    return __builtin_popcount(known) + (makes_point(known) ? 100 : 0);
}

/* The best-measured launch sets what the others must have. A sum over launches with different metrics would
 * hold the flops of some against the bytes of others. */
static void survey_launch(GpuKernel *kernel, const NsightLaunch *launch)
{
    guint known = nsight_work(launch).known;
    if (!launch->failed && !launch->is_cut && worth_of(known) > worth_of(kernel->work.known))
        kernel->work.known = known;
}

static void add_launch(GpuKernel *kernel, const NsightLaunch *launch)
{
    NsightWork work = nsight_work(launch);
    kernel->launches += launch->repeats;
    if (launch->failed)
        kernel->failures += launch->repeats;
    else if (launch->is_cut || (kernel->work.known & ~work.known))
        kernel->incomplete += launch->repeats;
    else
        nsight_work_add(&kernel->work, &work);
    kernel->is_rough |= launch->is_rough;
    kernel->lacks_pairs |=
        launch->capability >= 10 && launch->capability < 11 &&
        isnan(launch->metrics[METRIC_INSTRUCTIONS + NSIGHT_FP32_PAIRS * NSIGHT_OPERATIONS + 2]);
}

/* The last text that matches holds, and a bare number only where none does. NAN when nothing is given. */
static bool tensor_factor(const char *kernel, char *const *texts, double *factor, GError **error)
{
    double general = NAN, particular = NAN;
    for (; texts && *texts; texts++) {
        const char *equals = strrchr(*texts, '=');
        double number = cell_number(equals ? equals + 1 : *texts, '.');
        if (!(number >= 0))
            return error_set(error, STATUS_BAD_INPUT,
                             "--tensor-flops takes N or TEXT=N with a number of 0 or more, not \"%s\"",
                             *texts);
        if (!equals)
            general = number;
        else if (memmem(kernel, strlen(kernel), *texts, (size_t)(equals - *texts)))
            particular = number;
    }
    *factor = isnan(particular) ? general : particular;
    return true;
}

static const char *const precisions[NSIGHT_PRECISIONS] = {"fp64", "fp32", "fp16"};

static AppPoint point_of(const GpuKernel *kernel, double tensor_flops)
{
    static const char *const levels[NSIGHT_LEVELS] = {"l1", "l2", "dram"};
    const NsightWork *work = &kernel->work;
    AppPoint point = {.name = kernel->name,
                      .flops = tensor_flops,
                      .seconds = work->seconds,
                      .counting = COUNTING_TRAFFIC,
                      .ran_on_gpu = true};
    /* The counters do not say in which precision the tensor cores worked. */
    double most = tensor_flops;
    for (int i = 0; i < NSIGHT_PRECISIONS; i++) {
        point.flops += work->flops[i];
        point.precision = work->flops[i] > most ? precisions[i] : point.precision;
        most = fmax(most, work->flops[i]);
    }
    point.held_to = tensor_flops > 0 && !point.precision ? HELD_TO_TENSOR : HELD_TO_OWN_PRECISION;
    point.rate = point.flops / point.seconds;
    for (int i = 0; i < NSIGHT_LEVELS; i++)
        if (work->known & (guint)KNOWN_LEVEL << i)
            point_add_level(&point, levels[i], point.flops / work->bytes[i]);
    return point;
}

#define COLLECT "run ncu --csv --metrics '" NSIGHT_METRICS "'"
/* The details page has labels in place of names, so what a table does not name may still be in the report. */
#define NOT_NAMED(what)                                                                                      \
    "the table names no metric for " what "; export a report of --set full with --page raw, or " COLLECT

static const char *lack_of_flops(const NsightWork *work)
{
    if (!(work->known & KNOWN_OPERATIONS))
        return NOT_NAMED("its flops");
    if ((work->known & KNOWN_OPERATIONS) != KNOWN_OPERATIONS)
        return "it has no flops of the kinds that were collected";
    if (work->move_flops > 0)
        return "it has no flops but FP16 FMAs on the tensor pipe, which are taken for loads of constants";
    return "it has no flops";
}

/* Why the kernel makes no point, or NULL. */
static const char *lack_of(const GpuKernel *kernel, const AppPoint *point, double factor)
{
    const NsightWork *work = &kernel->work;
    if (kernel->failures == kernel->launches)
        return "its launch failed, and its metrics read nan";
    if (kernel->failures + kernel->incomplete == kernel->launches)
        return "the table ends before its metrics do";
    if (work->may_be_plain_fp16 && isnan(factor))
        return "its tensor instructions may be matrix products or plain FP16 FMAs; say which with "
               "--tensor-flops TEXT=N, or TEXT=0 for plain, or " COLLECT;
    if (work->matrix_instructions > 0 && isnan(factor))
        return "it ran on tensor cores, whose flops per instruction vary with shape and type; give them with "
               "--tensor-flops N or --tensor-flops TEXT=N";
    if (work->has_uncounted_matrices && factor != 0)
        return "it used the tensor pipe, whose instructions were not collected; give --tensor-flops TEXT=0 "
               "if it multiplies no matrices there, or " COLLECT;
    if (!work->known)
        return NOT_NAMED("its flops, bytes or time");
    if (!(work->known & KNOWN_TIME))
        return NOT_NAMED("its time");
    if (point->levels == 0)
        return NOT_NAMED("its bytes");
    return point->flops == 0 ? lack_of_flops(work) : NULL;
}

static void note_doubts(const GpuKernel *kernel, const AppPoint *point, Points *points)
{
    const char *name = kernel->short_name;
    if (kernel->failures > 0)
        points_note(points, "%.0f of the %.0f launches of \"%s\" failed and are not counted.",
                    kernel->failures, kernel->launches, name);
    if (kernel->incomplete > 0)
        points_note(points,
                    "%.0f of the %.0f launches of \"%s\" lack metrics that others have, and are left out.",
                    kernel->incomplete, kernel->launches, name);
    bool counts_some = false;
    for (int i = 0; i < NSIGHT_PRECISIONS; i++)
        counts_some |= nsight_work_operations(&kernel->work, i) % NSIGHT_OPERATIONS != 0;
    if (counts_some)
        points_note(points, "\"%s\" lacks one of the add, mul and fma metrics, so its flops may be too few.",
                    name);
    if (kernel->lacks_pairs && kernel->work.flops[NSIGHT_FP32] > 0)
        points_note(points,
                    "\"%s\" lacks this GPU's fadd2, fmul2 and ffma2 metrics, so its flops may be too few.",
                    name);
    if (kernel->work.move_flops > NOTABLE_MOVES * point->flops)
        points_note(points,
                    "The FP16 FMAs of \"%s\" all ran on the tensor pipe, so they are taken for loads of "
                    "constants; as flops they would add %.0f%%.",
                    name, 100 * kernel->work.move_flops / point->flops);
    if (kernel->is_rough)
        points_note(points,
                    "\"%s\" has a mean of rates that differ between its launches, so its flops are rough; "
                    "export without --print-summary.",
                    name);
}

static bool add_kernel(const GpuKernel *kernel, const PointsReading *reading, GError **error)
{
    double factor = NAN;
    if (!tensor_factor(kernel->name, reading->options.tensor_flops, &factor, error))
        return false;
    AppPoint point = point_of(kernel, kernel->work.matrix_instructions * fmax(factor, 0));
    const char *lack = lack_of(kernel, &point, factor);
    if (lack)
        points_note(reading->points, "\"%s\" is left out: %s.", kernel->short_name, lack);
    else
        note_doubts(kernel, &point, reading->points);
    return lack || points_add(reading->points, point, error);
}

static GPtrArray *kernels_of(const GArray *launches)
{
    GPtrArray *kernels = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) index = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < launches->len; i++) {
        const NsightLaunch *launch = &g_array_index(launches, NsightLaunch, i);
        GpuKernel *kernel = g_hash_table_lookup(index, launch->kernel);
        if (!kernel) {
            g_ptr_array_add(kernels, kernel = g_new0(GpuKernel, 1));
            kernel->name = launch->kernel;
            g_hash_table_insert(index, (void *)launch->kernel, kernel);
        }
        survey_launch(kernel, launch);
    }
    for (guint i = 0; i < launches->len; i++) {
        const NsightLaunch *launch = &g_array_index(launches, NsightLaunch, i);
        add_launch(g_hash_table_lookup(index, launch->kernel), launch);
    }
    return kernels;
}

static bool read_file(const PointsText *file, GStringChunk *names, const PointsReading *reading,
                      GError **error)
{
    g_autoptr(GArray) launches = nsight_launches(file, names, error);
    if (!launches)
        return false;
    g_autoptr(GPtrArray) kernels = kernels_of(launches);
    g_autoptr(GPtrArray) full_names = g_ptr_array_new();
    for (guint i = 0; i < kernels->len; i++)
        g_ptr_array_add(full_names, (void *)((GpuKernel *)kernels->pdata[i])->name);
    g_auto(GStrv) shown = short_names((const char *const *)full_names->pdata, full_names->len, 60);
    if (kernels->len == 0)
        points_note(reading->points, "%s has Nsight Compute's header, but no launch below it.", file->name);
    /* Kernels on tensor cores go first, because only the first note is shown when no point is left. */
    for (int on_tensor_cores = 1; on_tensor_cores >= 0; on_tensor_cores--)
        for (guint i = 0; i < kernels->len; i++) {
            GpuKernel *kernel = kernels->pdata[i];
            kernel->short_name = shown[i];
            bool has_matrices = kernel->work.matrix_instructions > 0 || kernel->work.has_uncounted_matrices;
            if (has_matrices == on_tensor_cores && !add_kernel(kernel, reading, error)) {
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
