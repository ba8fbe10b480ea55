/* Fits the memory study: each mode's map, and the reuse from which copying beats zero-copy. */
#include "suites/gpu/fit_gpu_study.h"

#include <math.h>

#include "fit/ceiling.h"
#include "gpu/settings.h"
#include "suites/gpu/gpu.h"

static bool is_cell(const Series *series)
{
    return series->size > 0 && facts_number(series->parameters, "reuse") >= 1;
}

static Key cell_key(const Series *series, const char *ending)
{
    return key_of("%s.study.%s%s@reuse=%.0f", series->device, series->variant, ending,
                  facts_number(series->parameters, "reuse"));
}

static Key row_name(const Series *series)
{
    return cell_key(series, "");
}

static void add_row(Machine *machine, const SeriesList *row)
{
    Curve *curve = machine_add_curve(machine, row_name(row->pdata[0]), UNIT_BYTES, UNIT_BYTES_PER_SECOND);
    for (guint i = 0; i < row->len; i++) {
        const Series *cell = row->pdata[i];
        curve_add(curve, cell->size, cell->timings->len ? ceiling_best(cell, MEASURE_BYTES) : NAN);
    }
}

/* The least reuse from which page-locked copies win in every cell that has both modes. NAN if they do not
 * win in the last such; `last` gets that cell's reuse, or 0. */
static double break_even(const StudyGrid *grid, double size, double *last)
{
    double from = NAN;
    *last = 0;
    for (guint r = 0; r < grid->reuses->len; r++) {
        double reuse = g_array_index(grid->reuses, double, r);
        double gain = study_bandwidth(grid, STUDY_PINNED, size, reuse) /
                      study_bandwidth(grid, STUDY_ZERO_COPY, size, reuse);
        if (isnan(gain))
            continue;
        from = gain > 1 ? fmin(from, reuse) : NAN;
        *last = reuse;
    }
    return from;
}

/* The figure is that of the largest working set that has a break-even, or whose whole column shows none. */
static void add_break_even(Machine *machine, const StudyGrid *grid)
{
    Curve *curve =
        machine_add_curve(machine, key_of("%s.study.break_even", grid->device), UNIT_BYTES, UNIT_COUNT);
    for (guint s = 0; s < grid->sizes->len; s++) {
        double size = g_array_index(grid->sizes, double, s), last = 0, reuse = break_even(grid, size, &last);
        curve_add(curve, size, reuse);
        if (isnan(reuse) && last < g_array_index(grid->reuses, double, grid->reuses->len - 1))
            continue;
        Figure figure = {.value = reuse, .unit = UNIT_COUNT, .verdict = VERDICT_STABLE};
        if (isnan(reuse))
            figure_downgrade(&figure, VERDICT_UNRESOLVED,
                             "zero-copy is still ahead at the most reuses that were tried");
        machine_add(machine, key_of("%s.study.break_even", grid->device), figure);
        machine_add(machine, key_of("%s.study.break_even_size", grid->device),
                    (Figure){.value = size, .unit = UNIT_BYTES, .verdict = VERDICT_STABLE});
    }
}

/* The largest working set at which every mode was measured, or else the smallest. */
static double largest_compared(const StudyGrid *grid)
{
    guint s = grid->sizes->len - 1;
    while (s > 0 && study_winner(grid, g_array_index(grid->sizes, double, s),
                                 g_array_index(grid->reuses, double, 0)) < 0)
        s--;
    return g_array_index(grid->sizes, double, s);
}

/* An OpenCL driver may move a mapped buffer to the device. The link, used both ways at once, shows that. */
static void drop_false_zero_copy(Machine *machine, const char *device, GPtrArray *cells)
{
    double limit = facts_number(machine->hardware, key_of("%s.link.limit", device).text), largest = 0,
           rate = 0;
    if (!(limit > 0) || facts_number(machine->hardware, key_of("%s.capability", device).text) > 0)
        return;
    g_autoptr(GPtrArray) mapped = series_select(cells, (Series){.variant = "zero_copy"});
    for (guint i = 0; i < mapped->len; i++) {
        Series *cell = mapped->pdata[i];
        if (cell->size >= largest)
            rate = fmax(cell->size > largest ? 0 : rate, ceiling_best(cell, MEASURE_BYTES));
        largest = fmax(largest, cell->size);
    }
    if (rate <= 2.5 * limit)
        return;
    machine_note(machine,
                 "On %s, zero-copy is left out: it was faster than the link allows, so the driver copied or "
                 "cached the buffer.",
                 device);
    for (guint i = cells->len; i-- > 0;)
        if (g_str_equal(((const Series *)cells->pdata[i])->variant, "zero_copy"))
            g_ptr_array_remove_index(cells, i);
}

void fit_gpu_study(Machine *machine, const char *device, const SeriesList *series)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    g_autoptr(GPtrArray) planned =
        series_select_planned(series, (Series){.test = GPU_TEST_STUDY, .device = device});
    for (guint i = 0; i < planned->len; i++)
        if (is_cell(planned->pdata[i]))
            g_ptr_array_add(cells, planned->pdata[i]);
    drop_false_zero_copy(machine, device, cells);
    g_autoptr(GPtrArray) measured = series_select(cells, (Series){0}), rows = series_group(cells, row_name);
    if (measured->len < cells->len)
        machine_note(machine,
                     "On %s, %u of the memory study's %u cells are unmeasured: time or memory was short.",
                     device, cells->len - measured->len, cells->len);
    if (measured->len == 0)
        return;
    for (guint i = 0; i < rows->len; i++)
        add_row(machine, rows->pdata[i]);

    g_auto(StudyGrid) grid = study_grid(machine, device);
    if (grid.sizes->len == 0 || grid.reuses->len == 0)
        return;
    double largest = largest_compared(&grid);
    machine_add(machine, key_of("%s.study.size", device),
                (Figure){.value = largest, .unit = UNIT_BYTES, .verdict = VERDICT_STABLE});
    g_autoptr(GPtrArray) column = series_select(measured, (Series){.size = largest});
    for (guint i = 0; i < column->len; i++)
        machine_add(machine, cell_key(column->pdata[i], ".bandwidth"),
                    ceiling_of(machine, column->pdata[i], MEASURE_BYTES));
    add_break_even(machine, &grid);
}
