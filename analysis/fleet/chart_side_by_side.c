/* Draws one figure of several machines: a mark for each, on a line that spans its range. */
#include <math.h>

#include "analysis/fleet/chart_fleet.h"
#include "model/selection.h"
#include "model/short_names.h"
#include "plots/axis.h"

enum { MOST_CHARTS = 48, NAME_CHARACTERS = 40, ROW_HEIGHT = 20, FRAME_HEIGHT = 130 };

typedef struct {
    const Machine *const *machines;
    guint count;
    char *const *names;
} Rows;

static const Figure *figure_in(const Rows *rows, guint row, const Figure *example)
{
    const Figure *figure = machine_figure(rows->machines[row], key_of("%s", example->key));
    return figure && figure->unit == example->unit && figure_is_usable(figure) ? figure : NULL;
}

/* NULL where fewer than two machines have the figure. */
static Chart *draw(const Rows *rows, const Figure *example)
{
    Text name = figure_name(example);
    Axis axis = {.label = name.text, .unit = example->unit};
    guint present = 0;
    for (guint row = 0; row < rows->count; row++) {
        const Figure *figure = figure_in(rows, row, example);
        present += figure != NULL;
        if (figure)
            axis_include(&axis, 1.05 * fmax(figure->value, figure->has_range ? figure->high : 0));
    }
    if (present < 2)
        return NULL;
    Chart *chart = chart_new(example->key, text_of("%s of %u machines", name.text, present).text,
                             "Each machine's figure, on a line that spans its range.");
    chart->height = FRAME_HEIGHT + ROW_HEIGHT * (int)rows->count;
    g_autoptr(GString) ticks = g_string_new(NULL);
    int block = chart_block(chart, "value, row, low, high");
    for (guint row = 0; row < rows->count; row++) {
        const Figure *figure = figure_in(rows, row, example);
        double scale = axis_scale(&axis);
        g_string_append_printf(ticks, "%s%s %u", row ? ", " : "", chart_quote(rows->names[row]).text, row);
        if (figure)
            chart_row(chart, "%.6g %u %.6g %.6g", figure->value / scale, row,
                      (figure->has_range ? figure->low : figure->value) / scale,
                      (figure->has_range ? figure->high : figure->value) / scale);
    }
    axis_apply(chart, "x", &axis);
    chart_command(chart, "set title %s\nset yrange [%g:-0.7]", chart_quote(chart->title).text,
                  rows->count - 0.3);
    chart_command(chart, "set ytics (%s) font ',%d'\nset errorbars 0", ticks->str, CHART_LABEL_SIZE);
    chart_command(chart,
                  "plot data index %d using 1:2:3:4 with xerrorbars pointtype 7 pointsize 0.7 linewidth 1.5 "
                  "linecolor rgb '%s'",
                  block, chart_colour(0));
    return chart;
}

void charts_side_by_side(const Machine *const *machines, guint count, GPtrArray *charts)
{
    g_autofree const char **names = g_new(const char *, count);
    for (guint i = 0; i < count; i++)
        names[i] = machines[i]->name;
    g_auto(GStrv) short_ones = short_names(names, count, NAME_CHARACTERS);
    const Rows rows = {machines, count, short_ones};
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    guint most = charts->len + MOST_CHARTS;
    for (guint i = 0; i < count; i++)
        for (guint k = 0; k < machines[i]->figures->len && charts->len < most; k++) {
            const Figure *figure = machines[i]->figures->pdata[k];
            if (key_qualifiers(figure->key)[0] || !figure_is_headline(machines[i], figure) ||
                !g_hash_table_add(seen, (void *)figure->key))
                continue;
            Chart *chart = draw(&rows, figure);
            if (chart)
                g_ptr_array_add(charts, chart);
        }
}
