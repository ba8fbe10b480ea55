/* Draws grouped bars, each with its value on top where there is room. */
#include "plots/bars.h"

#include <math.h>

#include "base/statistics.h"
#include "plots/panel.h"

enum { MOST_LABELLED_BARS = 18 };
#define GROUP_WIDTH 0.8

Bars bars_begin(const char *title, Axis y)
{
    return (Bars){title, y, g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free),
                  numbers_new()};
}

void bars_name(GPtrArray *names, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(names, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

static void add_member(const Bars *bars, Chart *chart, guint member, Panel *panel)
{
    double width = GROUP_WIDTH / bars->members->len, scale = axis_scale(&bars->y);
    int block = -1;
    for (guint group = 0; group < bars->groups->len; group++) {
        double value = g_array_index(bars->values, double, group * bars->members->len + member);
        double x = group + (member + 0.5) * width - GROUP_WIDTH / 2;
        if (!isfinite(value))
            continue;
        block = block < 0 ? chart_block(chart, bars->members->pdata[member]) : block;
        chart_row(chart, "%.4f %.6g", x, value / scale);
        Note note = {NOTE_ON_BAR,
                     {x, value},
                     {x - width / 2, value},
                     {x + width / 2, value},
                     text_of("%s", number_text(value / scale).text)};
        if (bars->values->len > MOST_LABELLED_BARS)
            continue;
        g_array_append_val(panel->notes, note);
        panel_write_note(chart, &note, &(Axis){0}, &bars->y);
    }
    Dataset series = {.source = text_of("data index %d using 1:2:(%.4f) with boxes", block, width * 0.92),
                      .look = {.colour = chart_colour((int)member), .fill = member < CHART_COLOURS ? 1 : 0.5},
                      .title = text_of("%s", (const char *)bars->members->pdata[member])};
    if (block >= 0)
        g_array_append_val(panel->series, series);
}

bool bars_end(Bars *bars, Chart *chart)
{
    g_autoptr(GPtrArray) groups = bars->groups, members = bars->members;
    g_autoptr(GArray) values = bars->values;
    for (guint i = 0; i < values->len; i++)
        axis_include(&bars->y, g_array_index(values, double, i));
    if (bars->y.to == 0)
        return false;
    bars->y.to *= 1.12;
    Panel *panel = panel_begin(chart, bars->title);
    g_autoptr(GString) ticks = g_string_new(NULL);
    for (guint group = 0; group < groups->len; group++) {
        AxisTick tick = {group, text_of("%s", (const char *)groups->pdata[group]), true};
        g_array_append_val(panel->x_ticks, tick);
        g_string_append_printf(ticks, "%s%s %u", group ? ", " : "", chart_quote(groups->pdata[group]).text,
                               group);
    }
    for (guint member = 0; member < members->len; member++)
        add_member(bars, chart, member, panel);
    axis_apply(chart, "y", &bars->y);
    chart_command(chart,
                  "unset logscale x\nunset xlabel\nset grid noxtics\nset xrange [-0.6:%g]\nset xtics (%s)",
                  groups->len - 0.4, ticks->str);
    chart_command(chart, "set title %s", chart_quote(bars->title).text);
    chart_command(chart, "set key below horizontal height 1 Left reverse samplen 1.5 font ',%d'",
                  CHART_LABEL_SIZE);
    panel_plot(panel, chart, true);
    chart_command(chart, "unset label\nset grid xtics");
    panel_end(panel, chart, (Axis){.from = -0.6, .to = groups->len - 0.4}, bars->y);
    return true;
}
