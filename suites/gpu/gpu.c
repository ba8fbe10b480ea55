/* Finds a machine's GPUs and the cells of their memory studies. */
#include "suites/gpu/gpu.h"

#include <math.h>

#include "base/statistics.h"

const GpuWord gpu_directions[] = {
    {"h2d", "Host to device"}, {"d2h", "Device to host"}, {"duplex", "Both at once"}};
const GpuWord gpu_host_memories[] = {{"pinned", "page-locked"}, {"pageable", "pageable"}};
const GpuWord study_modes[] = {
    [STUDY_PAGEABLE] = {"pageable", "Pageable copies"},
    [STUDY_PINNED] = {"pinned", "Page-locked copies"},
    [STUDY_ZERO_COPY] = {"zero_copy", "Zero-copy"},
    [STUDY_UNIFIED] = {"unified", "Unified, on demand"},
    [STUDY_PREFETCH] = {"prefetch", "Unified, prefetched"},
};

GPtrArray *gpu_devices(const Machine *machine)
{
    GPtrArray *devices = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < machine->figures->len; i++) {
        Text device = key_word(((const Figure *)machine->figures->pdata[i])->key, 0);
        if (g_str_has_prefix(device.text, "gpu") &&
            !g_ptr_array_find_with_equal_func(devices, device.text, g_str_equal, NULL))
            g_ptr_array_add(devices, g_strdup(device.text));
    }
    return devices;
}

static void add_once(GArray *numbers, double value)
{
    for (guint i = 0; i < numbers->len; i++)
        if (g_array_index(numbers, double, i) == value)
            return;
    if (value > 0 && isfinite(value))
        numbers_add(numbers, value);
}

StudyGrid study_grid(const Machine *machine, const char *device)
{
    StudyGrid grid = {machine, device, numbers_new(), numbers_new()};
    for (guint c = 0; c < machine->curves->len; c++) {
        const Curve *curve = machine->curves->pdata[c];
        Text reuse = key_qualifier(curve->key, "reuse");
        if (!reuse.text[0] || !g_str_has_prefix(curve->key, key_of("%s.study.", device).text))
            continue;
        add_once(grid.reuses, g_ascii_strtod(reuse.text, NULL));
        for (guint i = 0; i < curve->points->len; i++)
            add_once(grid.sizes, curve_point(curve, i).x);
    }
    numbers_sort(grid.sizes);
    numbers_sort(grid.reuses);
    return grid;
}

void study_grid_clear(StudyGrid *grid)
{
    g_array_unref(grid->sizes);
    g_array_unref(grid->reuses);
}

double study_bandwidth(const StudyGrid *grid, int mode, double size, double reuse)
{
    const Curve *curve = machine_curve(
        grid->machine, key_of("%s.study.%s@reuse=%.0f", grid->device, study_modes[mode].name, reuse));
    for (guint i = 0; curve && i < curve->points->len; i++)
        if (curve_point(curve, i).x == size)
            return curve_point(curve, i).y;
    return NAN;
}

bool study_lacks(const StudyGrid *grid, int mode, double size, double reuse)
{
    return isnan(study_bandwidth(grid, mode, size, reuse)) &&
           study_bandwidth(grid, mode, g_array_index(grid->sizes, double, 0),
                           g_array_index(grid->reuses, double, 0)) > 0;
}

/* Modes that work in device memory keep their order as reuse grows, and all of them gain on zero-copy. */
static bool stays_behind(const StudyGrid *grid, int mode, int leader, double size)
{
    double share = NAN;
    for (guint r = 0; r < grid->reuses->len; r++) {
        double reuse = g_array_index(grid->reuses, double, r);
        double here = study_bandwidth(grid, mode, size, reuse) / study_bandwidth(grid, leader, size, reuse);
        share = isnan(here) ? share : here;
    }
    return leader != STUDY_ZERO_COPY && share < 1;
}

int study_winner(const StudyGrid *grid, double size, double reuse)
{
    int winner = -1;
    double highest = 0;
    for (int mode = 0; mode < STUDY_MODES; mode++) {
        double bandwidth = study_bandwidth(grid, mode, size, reuse);
        if (bandwidth > highest) {
            highest = bandwidth;
            winner = mode;
        }
    }
    for (int mode = 0; winner >= 0 && mode < STUDY_MODES; mode++)
        if (study_lacks(grid, mode, size, reuse) && !stays_behind(grid, mode, winner, size))
            return -1;
    return winner;
}
