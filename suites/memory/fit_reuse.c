/* Fits the intensity sweep, the compiler's share of it, and the locality map. */
#include "suites/memory/fit_reuse.h"

#include "base/statistics.h"
#include "drivers/cpu/memory/settings.h"
#include "fit/dram.h"

static Key level_and_kernel(const Series *series)
{
    return key_of("%s%s", g_str_equal(series->kernel, "polynomial") ? "intensity." : "plain_intensity.",
                  series->variant);
}

static void add_intensity_curves(Machine *machine, const SeriesList *intensity)
{
    g_autoptr(GPtrArray) groups = series_group(intensity, level_and_kernel);
    for (guint g = 0; g < groups->len; g++) {
        const SeriesList *list = groups->pdata[g];
        const Series *first = list->pdata[0];
        if (g_str_equal(first->variant, "dram") && !series_reaches_dram(first))
            continue;
        Curve *curve = machine_add_curve(machine, key_of("cpu.%s", level_and_kernel(first).text),
                                         UNIT_FLOPS_PER_BYTE, UNIT_FLOPS_PER_SECOND);
        for (guint i = 0; i < list->len; i++) {
            const Series *series = list->pdata[i];
            if (series->bytes > 0)
                curve_add(curve, series->flops / series->bytes, ceiling_best(series, MEASURE_FLOPS));
        }
    }
}

/* Plain C against the hand-vectorized loop, at each intensity that both ran. */
static void add_compiler_share(Machine *machine, const SeriesList *intensity)
{
    g_autoptr(GPtrArray) plain = series_select(intensity, (Series){.kernel = "polynomial_plain"});
    g_autoptr(GPtrArray) by_hand =
        series_select(intensity, (Series){.kernel = "polynomial", .variant = "l1"});
    g_autoptr(GArray) shares = numbers_new();
    Series *most_intense = NULL;
    for (guint i = 0; i < MIN(plain->len, by_hand->len); i++) {
        most_intense = plain->pdata[i];
        if (most_intense->flops == ((const Series *)by_hand->pdata[i])->flops)
            numbers_add(shares, series_best_seconds(by_hand->pdata[i]) / series_best_seconds(most_intense));
    }
    if (!most_intense || shares->len == 0)
        return;
    Figure judged = ceiling_of(machine, most_intense, MEASURE_FLOPS);
    Figure share = {.value = g_array_index(shares, double, shares->len - 1),
                    .unit = UNIT_RATIO,
                    .verdict = judged.verdict,
                    .reason = judged.reason,
                    .kernel = judged.kernel,
                    .isa = judged.isa,
                    .threads = judged.threads,
                    .ranks = judged.ranks};
    machine_add(machine, key_of("cpu.compiler.compute_bound_share"), share);
    share.value = numbers_median(shares);
    machine_add(machine, key_of("cpu.compiler.share"), share);
}

static Key reuse_name(const Series *series)
{
    return key_of("cpu.locality@reuse=%.0f", facts_number(series->parameters, PARAMETER_REUSES));
}

static void add_locality(Machine *machine, const SeriesList *series)
{
    g_autoptr(GPtrArray) cells = series_select(series, (Series){.test = TEST_LOCALITY});
    if (cells->len == 0)
        return;
    if (!series_reaches_dram(cells->pdata[0])) {
        machine_note(machine, "Memory is too small for a valid DRAM test, so the locality map, the stream "
                              "count sweep and DRAM's intensity sweep are left out.");
        return;
    }
    g_autoptr(GPtrArray) rows = series_group(cells, reuse_name);
    for (guint r = 0; r < rows->len; r++) {
        const SeriesList *row = rows->pdata[r];
        Curve *curve =
            machine_add_curve(machine, reuse_name(row->pdata[0]), UNIT_BYTES, UNIT_BYTES_PER_SECOND);
        for (guint i = 0; i < row->len; i++) {
            double block = facts_number(((const Series *)row->pdata[i])->parameters, PARAMETER_BLOCK);
            if (block > 0)
                curve_add(curve, block, ceiling_best(row->pdata[i], MEASURE_BYTES));
        }
    }
}

void fit_reuse(Machine *machine, const SeriesList *series)
{
    g_autoptr(GPtrArray) intensity = series_select(series, (Series){.test = TEST_INTENSITY});
    add_intensity_curves(machine, intensity);
    add_compiler_share(machine, intensity);
    add_locality(machine, series);
}
