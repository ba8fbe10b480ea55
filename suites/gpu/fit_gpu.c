/* Fits each GPU's ceilings, levels and transfers, and holds them against its limits. */
#include "suites/gpu/fit_gpu.h"

#include <math.h>

#include "base/statistics.h"
#include "fit/audit.h"
#include "fit/ceiling.h"
#include "fit/levels.h"
#include "fit/message_fit.h"
#include "fit/staircase.h"
#include "gpu/settings.h"
#include "suites/gpu/fit_gpu_study.h"
#include "suites/gpu/gpu_limits.h"
#include "suites/gpu/siblings.h"

enum { MOST_TRANSFER_SEGMENTS = 3 };
/* A bandwidth that the largest transfer does not come this near is an extrapolation. */
#define LEAST_REACHED 0.8

/* One device's measured series. */
typedef struct {
    Machine *machine;
    const char *device;
    const SeriesList *series;
} Gpu;

/* The best launch shape's figure, under the device's name and `name`. NULL if nothing matches. */
static Figure *add_fastest(const Gpu *gpu, const char *name, Series wanted, Measure measure)
{
    Series *series = series_fastest_of(gpu->series, wanted);
    if (!series)
        return NULL;
    return machine_add(gpu->machine, key_of("%s.%s", gpu->device, name),
                       ceiling_of(gpu->machine, series, measure));
}

/* The median is that under the FP32 FMA kernel, a heavy load on any device. The best is over all kernels. */
static void add_clock(const Gpu *gpu)
{
    g_autoptr(GPtrArray) compute = series_select(gpu->series, (Series){.test = GPU_TEST_COMPUTE});
    g_autoptr(GArray) loaded = numbers_new();
    double highest = 0;
    for (guint s = 0; s < compute->len; s++) {
        const Series *series = compute->pdata[s];
        for (guint i = 0; i < series->timings->len; i++) {
            double clock = g_array_index(series->timings, Timing, i).clock_hz;
            highest = fmax(highest, clock);
            if (clock > 0 && g_str_equal(series->precision, "fp32") && g_str_equal(series->kernel, "fma"))
                numbers_add(loaded, clock);
        }
    }
    double median = numbers_median(loaded);
    if (loaded->len > 0)
        machine_add(gpu->machine, key_of("%s.clock", gpu->device),
                    (Figure){.value = median,
                             .unit = UNIT_HERTZ,
                             .verdict = VERDICT_STABLE,
                             .kernel = "fma",
                             .best = highest,
                             .median = median,
                             .spread = 1 - median / highest});
}

static Figure *add_ceiling(const Gpu *gpu, const char *precision, const char *ceiling, Series wanted)
{
    wanted.precision = precision;
    Figure *figure = add_fastest(gpu, key_of("%s.%s", precision, ceiling).text, wanted, MEASURE_FLOPS);
    double units = gpu_flops_per_cycle(gpu->machine, gpu->device, precision, ceiling);
    if (!figure)
        return NULL;
    gpu_limit_flops(gpu->machine, gpu->device, units, figure);
    if (units > 0 && figure->per_cycle > 0)
        machine_add(gpu->machine, key_of("%s.share", figure->key),
                    (Figure){.value = figure->per_cycle / units,
                             .unit = UNIT_RATIO,
                             .verdict = figure->verdict,
                             .reason = figure->reason});
    return figure;
}

static void add_ceilings(const Gpu *gpu)
{
    static const char *const precisions[] = {"fp64", "fp32", "tf32", "fp16"};
    for (size_t i = 0; i < G_N_ELEMENTS(precisions); i++) {
        const char *precision = precisions[i];
        const Figure *fused =
            add_ceiling(gpu, precision, "fma", (Series){.test = GPU_TEST_COMPUTE, .kernel = "fma"});
        const Figure *apart =
            add_ceiling(gpu, precision, "nofma", (Series){.test = GPU_TEST_COMPUTE, .kernel = "mul_add"});
        const Figure *peak = !fused || (apart && apart->value > fused->value) ? apart : fused;
        if (peak)
            machine_add(gpu->machine, key_of("%s.%s.peak", gpu->device, precision), *peak);
        add_ceiling(gpu, precision, "tensor", (Series){.test = GPU_TEST_TENSOR});
    }
    /* TF32 products take FP32 data, so theirs is a ceiling on the FP32 chart. */
    const Figure *tf32 = machine_figure(gpu->machine, key_of("%s.tf32.tensor", gpu->device));
    if (tf32) {
        Figure labelled = *tf32;
        labelled.label = "TF32 tensor";
        machine_add(gpu->machine, key_of("%s.fp32.tensor", gpu->device), labelled);
    }
}

static void add_in_dram(const Gpu *gpu, const char *name, const char *test)
{
    const Series *series = series_fastest_of(gpu->series, (Series){.test = test});
    Figure *figure = add_fastest(gpu, name, (Series){.test = test}, MEASURE_BYTES);
    if (!figure)
        return;
    double l2_bytes = facts_number(gpu->machine->hardware, key_of("%s.l2.size", gpu->device).text);
    const Figure *roof = machine_figure(gpu->machine, key_of("%s.dram.bandwidth", gpu->device));
    if (series->size < DRAM_CACHE_MULTIPLE * l2_bytes)
        figure_downgrade(figure, VERDICT_UNRESOLVED, "memory was too short for a working set well beyond L2");
    else if (!(l2_bytes > 0) && (!roof || roof->verdict == VERDICT_UNRESOLVED))
        figure_downgrade(figure, VERDICT_UNRESOLVED,
                         "the sweep does not show that its data lay beyond the caches");
    gpu_limit_bandwidth(gpu->machine, gpu->device, "dram", 1, figure);
}

static void add_bandwidths(const Gpu *gpu)
{
    Machine *machine = gpu->machine;
    guint first = machine->figures->len;
    add_fastest(gpu, "shared.bandwidth", (Series){.test = GPU_TEST_SHARED}, MEASURE_BYTES);
    fit_levels(machine, gpu->series);
    for (guint i = first; i < machine->figures->len; i++) {
        Figure *figure = machine->figures->pdata[i];
        if (figure->unit == UNIT_BYTES_PER_SECOND)
            gpu_limit_bandwidth(machine, gpu->device, key_word(figure->key, 1).text, 1, figure);
    }
    add_in_dram(gpu, "streams19.copy", GPU_TEST_STREAMS);
    add_in_dram(gpu, "memcpy.d2d", GPU_TEST_MEMCPY);
}

static Key variant_name(const Series *series)
{
    return key_of("%s", series->variant);
}

static Key intensity_name(const Series *series)
{
    return key_of("%g", series->flops / series->bytes);
}

static void add_intensity(const Gpu *gpu)
{
    g_autoptr(GPtrArray) all = series_select(gpu->series, (Series){.test = GPU_TEST_INTENSITY});
    g_autoptr(GPtrArray) levels = series_group(all, variant_name);
    for (guint k = 0; k < levels->len; k++) {
        const SeriesList *level = levels->pdata[k];
        g_autoptr(GPtrArray) points = series_group(level, intensity_name);
        Curve *curve = machine_add_curve(
            gpu->machine, key_of("%s.intensity.%s", gpu->device, variant_name(level->pdata[0]).text),
            UNIT_FLOPS_PER_BYTE, UNIT_FLOPS_PER_SECOND);
        for (guint i = 0; i < points->len; i++) {
            const Series *series = series_fastest(points->pdata[i]);
            if (series->bytes > 0)
                curve_add(curve, series->flops / series->bytes, ceiling_best(series, MEASURE_FLOPS));
        }
    }
}

/* A fitted number, as trustworthy as the series that decides it. */
static Figure fitted_like(Machine *machine, Series *series, Measure measure, double value)
{
    Figure figure = ceiling_of(machine, series, measure);
    figure.value = value;
    figure.has_range = false;
    figure.threads = 0;
    figure.traffic = 0;
    return figure;
}

/* The series that a bandwidth must not lie below. A page-locked one is the link's roof, which holds for every
 * size. Small pageable copies run from the host's caches, and say nothing of large ones. */
static Series *series_to_reach(const SeriesList *list, Series *largest)
{
    return g_str_equal(largest->variant, "pinned") ? series_fastest(list) : largest;
}

static void add_model(const Gpu *gpu, const char *stem, const SeriesList *list, const Segments *segments,
                      bool is_roof)
{
    Series *smallest = list->pdata[0], *largest = smallest;
    for (guint i = 0; i < list->len; i++) {
        Series *series = list->pdata[i];
        smallest = series->size < smallest->size ? series : smallest;
        largest = series->size > largest->size ? series : largest;
    }
    Machine *machine = gpu->machine;
    machine_add(machine, key_of("%s.latency", stem),
                fitted_like(machine, smallest, MEASURE_LATENCY, segments->segments[0].latency));
    Figure bandwidth =
        fitted_like(machine, largest, MEASURE_BYTES, segments->segments[segments->count - 1].bandwidth);
    Series *reached = series_to_reach(list, largest);
    if (is_roof && ceiling_best(reached, MEASURE_BYTES) > bandwidth.value)
        bandwidth = fitted_like(machine, reached, MEASURE_BYTES, ceiling_best(reached, MEASURE_BYTES));
    if (bandwidth.best < LEAST_REACHED * bandwidth.value)
        figure_downgrade(&bandwidth, VERDICT_UNRESOLVED,
                         "even the largest transfer stays far below this bandwidth");
    gpu_limit_bandwidth(machine, gpu->device, "link", g_str_equal(largest->kernel, "duplex") ? 2 : 1,
                        &bandwidth);
    machine_add(machine, key_of("%s.bandwidth", stem), bandwidth);
}

static Key transfer_name(const Series *series)
{
    return key_of("%s.%s.%s", series->device, series->kernel, series->variant);
}

static void add_transfer(const Gpu *gpu, const SeriesList *list)
{
    Key stem = transfer_name(list->pdata[0]);
    g_autoptr(GPtrArray) sizes = series_group(list, series_size_name);
    Curve *times = machine_add_curve(gpu->machine, key_of("%s.time", stem.text), UNIT_BYTES, UNIT_SECONDS);
    for (guint i = 0; i < sizes->len; i++) {
        const Series *series = series_fastest(sizes->pdata[i]);
        curve_add(times, series->bytes, series_best_seconds(series));
    }
    MessageFit fit;
    if (message_fit(times, MOST_TRANSFER_SEGMENTS, &fit))
        add_model(gpu, stem.text, list, &fit.segments, true);
    if (!message_fit(times, 1, &fit))
        return;
    add_model(gpu, key_of("%s.line", stem.text).text, list, &fit.segments, false);
    machine_add(gpu->machine, key_of("%s.line.worst_error", stem.text),
                (Figure){.value = fit.worst_error, .unit = UNIT_RATIO, .verdict = VERDICT_STABLE});
}

static void fit_device(const Gpu *gpu)
{
    add_clock(gpu);
    add_ceilings(gpu);
    add_bandwidths(gpu);
    add_intensity(gpu);
    add_fastest(gpu, "launch.latency", (Series){.test = GPU_TEST_LAUNCH, .variant = "latency"},
                MEASURE_LATENCY);
    add_fastest(gpu, "launch.interval", (Series){.test = GPU_TEST_LAUNCH, .variant = "interval"},
                MEASURE_LATENCY);
    g_autoptr(GPtrArray) transfers = series_select(gpu->series, (Series){.test = GPU_TEST_TRANSFER});
    g_autoptr(GPtrArray) kinds = series_group(transfers, transfer_name);
    for (guint i = 0; i < kinds->len; i++)
        add_transfer(gpu, kinds->pdata[i]);
}

void fit_gpu(Machine *machine, const SeriesList *series)
{
    g_autoptr(GPtrArray) measured = series_select(series, (Series){0});
    g_autoptr(GPtrArray) devices = series_group(measured, series_device_name);
    for (guint i = 0; i < devices->len; i++) {
        const SeriesList *own = devices->pdata[i];
        const char *device = ((const Series *)own->pdata[0])->device;
        if (!g_str_has_prefix(device, "gpu"))
            continue;
        fit_device(&(Gpu){machine, device, own});
        fit_gpu_study(machine, device, series);
    }
}

void audit_gpu(Machine *machine, const SeriesList *series)
{
    static const char *const sustained[] = {GPU_TEST_STREAMS, GPU_TEST_MEMCPY, GPU_TEST_INTENSITY};
    for (size_t i = 0; i < G_N_ELEMENTS(sustained); i++) {
        g_autoptr(GPtrArray) list = series_select(series, (Series){.test = sustained[i]});
        audit_sustained(machine, list);
    }
    gpu_mark_shared_devices(machine);
    gpu_note_slow_devices(machine);
}
