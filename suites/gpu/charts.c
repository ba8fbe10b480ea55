/* The GPU suite's charts: transfers, the memory study's heat maps, and which mode wins where. */
#include <math.h>

#include "plots/heat_map.h"
#include "plots/lines.h"
#include "plots/panel.h"
#include "suites/gpu/gpu.h"
#include "suites/gpu/parts.h"

enum { LINE_POINTS = 64, WINNERS_WIDTH = 1100 };

static void add_transfer(Lines *lines, const Machine *machine, const char *stem, const char *title, int style)
{
    const Curve *times = machine_curve(machine, key_of("%s.time", stem));
    if (!times || times->points->len == 0)
        return;
    g_autoptr(Curve) measured = curve_new(UNIT_BYTES, UNIT_BYTES_PER_SECOND),
                     line = curve_new(UNIT_BYTES, UNIT_BYTES_PER_SECOND);
    for (guint i = 0; i < times->points->len; i++)
        curve_add(measured, curve_point(times, i).x, curve_point(times, i).x / curve_point(times, i).y);
    double latency = machine_value(machine, key_of("%s.line.latency", stem));
    double bandwidth = machine_value(machine, key_of("%s.line.bandwidth", stem));
    double first = curve_point(times, 0).x, last = curve_point(times, times->points->len - 1).x;
    for (int i = 0; first > 0 && i <= LINE_POINTS; i++) {
        double bytes = first * pow(last / first, (double)i / (double)LINE_POINTS);
        curve_add(line, bytes, bytes / (latency + bytes / bandwidth));
    }
    lines_add(lines, line, NULL, STROKE_LINE, style);
    lines_add(lines, measured, title, STROKE_POINTS, style);
}

static bool draw_transfers(Chart *chart, const Machine *machine, const char *device)
{
    Lines lines = lines_begin(chart, (Axis){.label = "Bytes moved", .unit = UNIT_BYTES, .log = true},
                              (Axis){.label = "Bandwidth", .unit = UNIT_BYTES_PER_SECOND});
    for (int m = 0; m < GPU_HOST_MEMORIES; m++)
        for (int d = 0; d < GPU_DIRECTIONS; d++)
            add_transfer(&lines, machine,
                         key_of("%s.%s.%s", device, gpu_directions[d].name, gpu_host_memories[m].name).text,
                         text_of("%s, %s", gpu_directions[d].label, gpu_host_memories[m].label).text,
                         m * GPU_DIRECTIONS + d);
    return lines_end(&lines, chart->title);
}

static bool draw_modes(Chart *chart, const Machine *machine, const char *device)
{
    if (!machine_figure(machine, key_of("%s.study.size", device)))
        return false;
    Key stems[STUDY_MODES];
    Text titles[STUDY_MODES];
    HeatPanel panels[STUDY_MODES + 1] = {[STUDY_MODES] = {"The CPU on its own memory", "cpu.locality"}};
    for (int mode = 0; mode < STUDY_MODES; mode++) {
        stems[mode] = key_of("%s.study.%s", device, study_modes[mode].name);
        titles[mode] = text_of("%s (%s)", study_modes[mode].label, device);
        panels[mode] = (HeatPanel){titles[mode].text, stems[mode].text};
    }
    return heat_maps_draw(chart, machine, panels, STUDY_MODES + 1);
}

/* True when a mode that the device has elsewhere was not measured in this cell. */
static bool lacks_a_mode(const StudyGrid *grid, double size, double reuse)
{
    for (int mode = 0; mode < STUDY_MODES; mode++)
        if (study_lacks(grid, mode, size, reuse))
            return true;
    return false;
}

/* Adds the cells that the mode wins as a series, with their values. */
static void add_cells_won(Chart *chart, Panel *panel, const StudyGrid *grid, int mode)
{
    int block = -1;
    for (guint i = 0; i < grid->sizes->len * grid->reuses->len; i++) {
        double size = g_array_index(grid->sizes, double, i / grid->reuses->len);
        double reuse = g_array_index(grid->reuses, double, i % grid->reuses->len);
        if (study_winner(grid, size, reuse) != mode)
            continue;
        Point across = heat_cell_edges(grid->sizes, size), up = heat_cell_edges(grid->reuses, reuse);
        Note note = {NOTE_IN_CELL,
                     {size, reuse},
                     {across.x, up.x},
                     {across.y, up.y},
                     text_of("%s%s", number_text(study_bandwidth(grid, mode, size, reuse) / 1e9).text,
                             lacks_a_mode(grid, size, reuse) ? "*" : "")};
        block = block < 0 ? chart_block(chart, study_modes[mode].label) : block;
        chart_row(chart, "%.9g %g %.9g %.9g %g %g", size, reuse, across.x, across.y, up.x, up.y);
        g_array_append_val(panel->notes, note);
    }
    Dataset series = {.source = text_of("data index %d using 1:2:3:4:5:6 with boxxyerror", block),
                      .look = {.colour = chart_colour(mode), .fill = 0.5, .outline = "#ffffff"},
                      .title = text_of("%s", study_modes[mode].label)};
    if (block >= 0)
        g_array_append_val(panel->series, series);
}

static bool draw_winners(Chart *chart, const Machine *machine, const char *device)
{
    g_auto(StudyGrid) grid = study_grid(machine, device);
    Panel *panel = panel_begin(chart, chart->title);
    for (int mode = 0; mode < STUDY_MODES; mode++)
        add_cells_won(chart, panel, &grid, mode);
    if (panel->series->len == 0)
        return false;
    Axis x = {.label = "Working set", .unit = UNIT_BYTES, .log = true},
         y = {.label = "Reuses", .unit = UNIT_COUNT, .log = true};
    heat_cell_axis(chart, "x", x, grid.sizes);
    heat_cell_axis(chart, "y", y, grid.reuses);
    for (guint i = 0; i < panel->notes->len; i++)
        panel_write_note(chart, &g_array_index(panel->notes, Note, i), &x, &y);
    chart->width = WINNERS_WIDTH;
    panel->remark =
        text_of("Effective bandwidth in GB/s; * where a slower mode is unmeasured; blank where undecided");
    chart_command(chart, "set title %s", chart_quote(chart->title).text);
    chart_command(chart, "set x2label %s font ',%d'", chart_quote(panel->remark.text).text, CHART_LABEL_SIZE);
    chart_command(
        chart, "unset grid\nset key outside right top vertical Left reverse samplen 2 spacing 1.4 font ',%d'",
        CHART_LABEL_SIZE);
    panel_plot(panel, chart, true);
    panel_end(panel, chart, heat_cell_ticks(x, grid.sizes, panel->x_ticks),
              heat_cell_ticks(y, grid.reuses, panel->y_ticks));
    return true;
}

void gpu_draw(const Machine *machine, GPtrArray *charts)
{
    static const struct {
        const char *name, *title, *caption;
        bool (*draw)(Chart *, const Machine *, const char *);
    } kinds[] = {
        {"transfers", "Host transfers",
         "Marks are the best sample of each size, from the call to completion; lines are the "
         "single fit L + n/B. Both at once counts the bytes of both directions.",
         draw_transfers},
        {"memory-modes", "Memory modes",
         "A cycle is k launches that update a working set of W bytes, and a pass on the host. "
         "Effective bandwidth is 2Wk over its wall time, transfers included. Grey cells are unmeasured.",
         draw_modes},
        {"memory-winners", "The fastest memory mode",
         "The mode with the highest effective bandwidth in each cell.", draw_winners},
    };
    g_autoptr(GPtrArray) devices = gpu_devices(machine);
    for (guint d = 0; d < devices->len; d++)
        for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
            const char *device = devices->pdata[d];
            g_autofree char *title =
                g_strdup_printf("%s on %s", kinds[i].title, chart_subject(machine, device, 0).text);
            g_autoptr(Chart) chart =
                chart_new(text_of("%s-%s", kinds[i].name, device).text, title, kinds[i].caption);
            if (kinds[i].draw(chart, machine, device))
                g_ptr_array_add(charts, g_steal_pointer(&chart));
        }
}
