/* Draws each cell as a box, so that uneven grids and missing cells come out right. */
#include "plots/heat_map.h"

#include <math.h>

#include "base/statistics.h"
#include "plots/panel.h"

enum {
    MOST_COLUMNS = 3,
    PANEL_WIDTH = 400,
    PANEL_HEIGHT = 320,
    LEFT = 80,
    BETWEEN = 90,
    ABOVE = 45,
    BELOW = 78,
    COLOUR_BAR = 130
};

typedef struct {
    double size, reuse, bandwidth;
} Cell;

static GArray *collect_cells(const Machine *machine, const char *stem)
{
    GArray *cells = g_array_new(FALSE, FALSE, sizeof(Cell));
    for (guint c = 0; c < machine->curves->len; c++) {
        const Curve *curve = machine->curves->pdata[c];
        double reuse = g_ascii_strtod(key_qualifier(curve->key, "reuse").text, NULL);
        for (guint i = 0; reuse > 0 && g_str_equal(key_stem(curve->key).text, stem) && i < curve->points->len;
             i++) {
            Cell cell = {curve_point(curve, i).x, reuse, curve_point(curve, i).y};
            if (cell.size > 0)
                g_array_append_val(cells, cell);
        }
    }
    return cells;
}

Point heat_cell_edges(const GArray *centres, double value)
{
    double below = 0, above = 0;
    for (guint i = 0; i < centres->len; i++) {
        double centre = g_array_index(centres, double, i);
        below = centre < value ? centre : below;
        above = centre > value && above == 0 ? centre : above;
    }
    if (below == 0)
        below = above > 0 ? value * value / above : value / 2;
    if (above == 0)
        above = value * value / below;
    return (Point){sqrt(below * value), sqrt(value * above)};
}

Axis heat_cell_ticks(Axis axis, const GArray *centres, GArray *ticks)
{
    for (guint i = 0; i < centres->len; i++) {
        double centre = g_array_index(centres, double, i);
        if (i > 0 && centre <= g_array_index(centres, double, i - 1))
            continue;
        axis_include(&axis, heat_cell_edges(centres, centre).x);
        axis_include(&axis, heat_cell_edges(centres, centre).y);
        AxisTick tick = {centre, text_of("%s", quantity_text(centre, axis.unit).text), true};
        g_array_append_val(ticks, tick);
    }
    return axis;
}

void heat_cell_axis(Chart *chart, const char *name, Axis axis, const GArray *centres)
{
    g_autoptr(GArray) ticks = g_array_new(FALSE, FALSE, sizeof(AxisTick));
    axis = heat_cell_ticks(axis, centres, ticks);
    guint every = axis.most_ticks ? (guint)ceil((double)ticks->len / axis.most_ticks) : 1;
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < ticks->len; i += every)
        g_string_append_printf(list, "%s'%s' %.9g", i ? ", " : "",
                               g_array_index(ticks, AxisTick, i).text.text,
                               g_array_index(ticks, AxisTick, i).value);
    axis_apply(chart, name, &axis);
    chart_command(chart, "set %stics scale 0 (%s)", name, list->str);
}

static void draw_panel(Chart *chart, const GArray *cells, const char *title, const Axis *colours)
{
    g_autoptr(GArray) sizes = numbers_new(), reuses = numbers_new();
    for (guint i = 0; i < cells->len; i++) {
        numbers_add(sizes, g_array_index(cells, Cell, i).size);
        numbers_add(reuses, g_array_index(cells, Cell, i).reuse);
    }
    numbers_sort(sizes);
    numbers_sort(reuses);
    Axis x = {.label = "Working set", .unit = UNIT_BYTES, .log = true, .most_ticks = 5},
         y = {.label = "Reuses", .unit = UNIT_COUNT, .log = true, .most_ticks = 13};
    int block = chart_block(chart, title);
    for (guint i = 0; i < cells->len; i++) {
        Cell cell = g_array_index(cells, Cell, i);
        Point across = heat_cell_edges(sizes, cell.size), up = heat_cell_edges(reuses, cell.reuse);
        chart_row(chart, "%.9g %g %.9g %.9g %g %g %.6g", cell.size, cell.reuse, across.x, across.y, up.x,
                  up.y, cell.bandwidth > 0 ? cell.bandwidth / axis_scale(colours) : NAN);
    }
    Panel *panel = panel_begin(chart, title);
    heat_cell_axis(chart, "x", x, sizes);
    heat_cell_axis(chart, "y", y, reuses);
    chart_command(chart, "set title %s offset 0, -0.5", chart_quote(title).text);
    Dataset series = {.source = text_of("data index %d using 1:2:3:4:5:6:7 with boxxyerror", block)};
    g_array_append_val(panel->series, series);
    panel_plot(panel, chart, false);
    panel_set_colours(panel, *colours);
    panel_end(panel, chart, heat_cell_ticks(x, sizes, panel->x_ticks),
              heat_cell_ticks(y, reuses, panel->y_ticks));
}

static void place_panel(Chart *chart, int position)
{
    int column = position % MOST_COLUMNS, row = position / MOST_COLUMNS;
    double left = LEFT + column * (PANEL_WIDTH + BETWEEN), top = ABOVE + row * (ABOVE + PANEL_HEIGHT + BELOW);
    chart_command(chart, "set lmargin at screen %.4f; set rmargin at screen %.4f", left / chart->width,
                  (left + (double)PANEL_WIDTH) / chart->width);
    chart_command(chart, "set tmargin at screen %.4f; set bmargin at screen %.4f", 1 - top / chart->height,
                  1 - (top + (double)PANEL_HEIGHT) / chart->height);
}

static void begin_sheet(Chart *chart, int count, const Axis *colours)
{
    chart->width = LEFT + MIN(count, MOST_COLUMNS) * (PANEL_WIDTH + BETWEEN) - BETWEEN + COLOUR_BAR;
    chart->height = (count + MOST_COLUMNS - 1) / MOST_COLUMNS * (ABOVE + PANEL_HEIGHT + BELOW);
    axis_apply(chart, "cb", colours);
    chart_command(chart, "set cblabel offset 1.5, 0");
    /* Lightness rises evenly, as in the viridis map, so the order survives colour blindness and grey print.
     */
    chart_command(chart,
                  "set palette defined (0 '#440154', 1 '#3b528b', 2 '#21918c', 3 '#5ec962', 4 '#fde725')");
    chart_command(chart, "set colorbox user origin screen %.4f, screen %.4f size screen %.4f, screen %.4f",
                  1 - ((double)COLOUR_BAR - 20.0) / chart->width, (double)BELOW / chart->height,
                  18.0 / chart->width, 1 - (double)(ABOVE + BELOW) / chart->height);
    chart_command(chart, "set object 1 rectangle from graph 0, 0 to graph 1, 1 behind fillcolor rgb "
                         "'#dddddd' fillstyle solid noborder");
    chart_command(chart, "unset grid\nset style fill solid border\nset multiplot");
}

bool heat_maps_draw(Chart *chart, const Machine *machine, const HeatPanel *panels, int count)
{
    g_autoptr(GPtrArray) sheets = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GPtrArray) titles = g_ptr_array_new();
    Axis colours = {.label = "Effective bandwidth", .unit = UNIT_BYTES_PER_SECOND, .log = true};
    for (int p = 0; p < count; p++) {
        g_autoptr(GArray) cells = collect_cells(machine, panels[p].stem);
        bool any = false;
        for (guint i = 0; i < cells->len; i++) {
            axis_include(&colours, g_array_index(cells, Cell, i).bandwidth);
            any = any || g_array_index(cells, Cell, i).bandwidth > 0;
        }
        if (any) {
            g_ptr_array_add(sheets, g_steal_pointer(&cells));
            g_ptr_array_add(titles, (void *)panels[p].title);
        }
    }
    if (sheets->len == 0)
        return false;
    colours.to *= 1.01;
    begin_sheet(chart, (int)sheets->len, &colours);
    for (guint p = 0; p < sheets->len; p++) {
        place_panel(chart, (int)p);
        draw_panel(chart, sheets->pdata[p], titles->pdata[p], &colours);
        chart_command(chart, "unset colorbox");
    }
    chart_command(chart, "unset multiplot");
    return true;
}
