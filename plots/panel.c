/* Records panels, and writes the commands that every layout shares. */
#include "plots/panel.h"

static void series_clear(void *series)
{
    g_clear_pointer(&((Dataset *)series)->curve, curve_free);
}

static void panel_free(void *data)
{
    Panel *panel = data;
    g_array_unref(panel->x_ticks);
    g_array_unref(panel->y_ticks);
    g_array_unref(panel->series);
    g_array_unref(panel->notes);
    g_free(panel);
}

Panel *panel_begin(Chart *chart, const char *title)
{
    Panel *panel = g_new(Panel, 1);
    *panel = (Panel){.start = chart->script->len,
                     .title = text_of("%s", title),
                     .x_ticks = g_array_new(FALSE, FALSE, sizeof(AxisTick)),
                     .y_ticks = g_array_new(FALSE, FALSE, sizeof(AxisTick)),
                     .series = g_array_new(FALSE, FALSE, sizeof(Dataset)),
                     .notes = g_array_new(FALSE, FALSE, sizeof(Note))};
    g_array_set_clear_func(panel->series, series_clear);
    if (!chart->panels)
        chart->panels = g_ptr_array_new_with_free_func(panel_free);
    g_ptr_array_add(chart->panels, panel);
    return panel;
}

/* The caller's label may not outlive the chart. */
static Axis kept(Axis axis, Text *name)
{
    if (axis.label) {
        *name = text_of("%s", axis.label);
        axis.label = name->text;
    }
    return axis;
}

void panel_end(Panel *panel, const Chart *chart, Axis x, Axis y)
{
    panel->end = chart->script->len;
    panel->x = kept(x, &panel->names[0]);
    panel->y = kept(y, &panel->names[1]);
}

void panel_set_colours(Panel *panel, Axis colours)
{
    panel->colours = kept(colours, &panel->names[2]);
}

static Text style_of(const Look *look)
{
    if (!look->colour)
        return text_of("linecolor palette");
    if (look->fill > 0)
        return text_of("fillcolor rgb '%s' fillstyle solid %g %s", look->colour, look->fill,
                       look->outline ? text_of("border rgb '%s' linewidth 0.6", look->outline).text
                                     : "noborder");
    return text_of("with %s", look_clause(look).text);
}

void panel_plot(const Panel *panel, Chart *chart, bool has_titles)
{
    for (guint i = 0; i < panel->series->len; i++) {
        const Dataset *series = &g_array_index(panel->series, Dataset, i);
        chart_command(chart, "%s%s %s title %s%s", i ? "    " : "plot ", series->source.text,
                      style_of(&series->look).text, chart_quote(has_titles ? series->title.text : "").text,
                      i + 1 < panel->series->len ? ", \\" : "");
    }
}

void panel_write_note(Chart *chart, const Note *note, const Axis *x, const Axis *y)
{
    static const char *const places[] = {[NOTE_NEAR] = "left offset 0, 0.9",
                                         [NOTE_ON_BAR] = "center offset 0, 0.6",
                                         [NOTE_IN_CELL] = "center"};
    chart_command(chart, "set label %s at %.9g, %.6g %s font ',%d' front", chart_quote(note->text.text).text,
                  note->at.x / axis_scale(x), note->at.y / axis_scale(y), places[note->kind],
                  CHART_LABEL_SIZE);
}
