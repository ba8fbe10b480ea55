/* Draws curves. */
#include "plots/lines.h"

#include <math.h>

#include "plots/panel.h"

/* Room between the outermost points and the frame, as a part of the range. */
#define MARGIN 0.04

typedef struct {
    Curve *curve;
    char *title;
    Stroke stroke;
    int style;
} Entry;

static void entry_clear(void *data)
{
    Entry *entry = data;
    g_clear_pointer(&entry->curve, curve_free);
    g_free(entry->title);
}

Lines lines_begin(Chart *chart, Axis x, Axis y)
{
    Lines lines = {.chart = chart,
                   .x = x,
                   .y = y,
                   .entries = g_array_new(FALSE, FALSE, sizeof(Entry)),
                   .notes = g_array_new(FALSE, FALSE, sizeof(Note))};
    g_array_set_clear_func(lines.entries, entry_clear);
    return lines;
}

void lines_add(Lines *lines, const Curve *curve, const char *title, Stroke stroke, int style)
{
    Entry entry = {.curve = curve_new(lines->x.unit, lines->y.unit),
                   .title = g_strdup(title),
                   .stroke = stroke,
                   .style = style};
    for (guint i = 0; curve && i < curve->points->len; i++) {
        Point point = curve_point(curve, i);
        if (!axis_can_show(&lines->x, point.x) || !axis_can_show(&lines->y, point.y))
            continue;
        axis_include(&lines->x, point.x);
        axis_include(&lines->y, point.y);
        curve_add(entry.curve, point.x, point.y);
    }
    if (entry.curve->points->len > 0)
        g_array_append_val(lines->entries, entry);
    else
        entry_clear(&entry);
}

void lines_note(Lines *lines, Point at, double until, const char *text)
{
    Note note = {.kind = NOTE_NEAR, .at = at, .to = {until, at.y}, .text = text_of("%s", text)};
    g_array_append_val(lines->notes, note);
}

static void add_margin(Axis *axis)
{
    if (axis->log) {
        double factor = fmax(1.1, pow(axis->to / axis->from, MARGIN));
        axis->from /= factor;
        axis->to *= factor;
    } else {
        axis->to += axis->to > axis->from ? (axis->to - axis->from) * 2 * MARGIN : 1;
    }
}

static Look look_of(const Entry *entry)
{
    static const Look strokes[] = {
        [STROKE_MARKED_LINE] = {.line_width = 1.4, .mark_size = 0.6},
        [STROKE_POINTS] = {.mark_size = 0.6},
        [STROKE_LINE] = {.line_width = 1.8},
        [STROKE_DASHED_LINE] = {.line_width = 1.5, .dashes = "(6, 4)"},
        [STROKE_HEAVY_LINE] = {.line_width = 3.5},
    };
    Look look = strokes[entry->stroke];
    look.colour = entry->style < 0 ? "#000000" : chart_colour(entry->style);
    look.mark = look.mark_size > 0 ? look_mark(MAX(entry->style, 0)) : 0;
    return look;
}

/* The panel takes over the entry's curve. */
static void add_series(Panel *panel, const Lines *lines, Entry *entry)
{
    int block = chart_block(lines->chart, entry->title ? entry->title : "");
    for (guint i = 0; i < entry->curve->points->len; i++) {
        Point point = curve_point(entry->curve, i);
        chart_row(lines->chart, "%.9g %.6g", point.x / axis_scale(&lines->x),
                  point.y / axis_scale(&lines->y));
    }
    Dataset series = {text_of("data index %d using 1:2", block), look_of(entry), entry->style,
                      text_of("%s", entry->title ? entry->title : ""), g_steal_pointer(&entry->curve)};
    g_array_append_val(panel->series, series);
}

/* Over the highest point of its stretch, since gnuplot does not look for room. */
static void write_note(const Lines *lines, const GArray *entries, Note note)
{
    for (guint e = 0; e < entries->len; e++) {
        const Curve *curve = g_array_index(entries, Entry, e).curve;
        for (guint i = 0; i < curve->points->len; i++)
            if (curve_point(curve, i).x >= note.at.x && curve_point(curve, i).x <= note.to.x)
                note.at.y = fmax(note.at.y, curve_point(curve, i).y);
    }
    panel_write_note(lines->chart, &note, &lines->x, &lines->y);
}

bool lines_end(Lines *lines, const char *title)
{
    g_autoptr(GArray) entries = g_steal_pointer(&lines->entries), notes = g_steal_pointer(&lines->notes);
    Chart *chart = lines->chart;
    if (entries->len == 0)
        return false;
    add_margin(&lines->x);
    add_margin(&lines->y);
    Panel *panel = panel_begin(chart, title);
    axis_apply(chart, "x", &lines->x);
    axis_apply(chart, "y", &lines->y);
    chart_command(chart, "set title %s", chart_quote(title).text);
    chart_command(chart, "set key %s Left reverse samplen 2 spacing 1.2 font ',%d'",
                  lines->key_below ? "below vertical maxrows 3 height 1" : "outside right top vertical",
                  CHART_LABEL_SIZE);
    g_array_append_vals(panel->notes, notes->data, notes->len);
    for (guint i = 0; i < notes->len; i++)
        write_note(lines, entries, g_array_index(notes, Note, i));
    for (guint i = 0; i < entries->len; i++)
        add_series(panel, lines, &g_array_index(entries, Entry, i));
    panel_plot(panel, chart, true);
    chart_command(chart, "unset label\nunset arrow");
    panel_end(panel, chart, lines->x, lines->y);
    return true;
}

void chart_begin_panels(Chart *chart, int count)
{
    chart->width = count * 600;
    chart->height = 520;
    chart_command(chart, "set multiplot layout 1, %d", count);
}

void chart_end_panels(Chart *chart)
{
    chart_command(chart, "unset multiplot");
}
