/* Puts panels on a grid that suits the width, and replaces each one's commands. */
#include "plots/restyle.h"

#include <math.h>

#include "plots/labels.h"
#include "plots/legend.h"
#include "plots/panel_style.h"

enum { LEAST_PANEL_WIDTH = 230, MOST_COLUMNS = 3, MOST_PANEL_HEIGHT = 480, LEAST_INSIDE_HEIGHT = 145 };
#define PANEL_SHAPE 0.62
/* Above the highest note's point, in pixels. */
#define NOTE_ROOM 24.0

typedef struct {
    Chart *chart;
    const ChartStyle *style;
    GPtrArray *legends; /* by panel */
    bool shares_legend;
    Text title; /* above all panels */
    guint columns, rows;
    double panel_width, frame_height; /* the second with the ticks and the axes' names */
} Grid;

static Panel *panel_at(const Grid *grid, guint position)
{
    return grid->chart->panels->pdata[position];
}

static Legend *legend_of(const Panel *panel)
{
    Legend *legend = legend_new();
    for (guint i = 0; i < panel->series->len; i++) {
        const Dataset *series = &g_array_index(panel->series, Dataset, i);
        if (series->title.text[0])
            legend_add(legend, &series->look, series->title.text);
    }
    if (panel->remark.text[0])
        legend_add(legend, NULL, panel->remark.text);
    return legend;
}

typedef struct {
    double title, legend;
} RowHeights;

static RowHeights row_heights(const Grid *grid, guint row)
{
    RowHeights most = {0, 0};
    for (guint i = row * grid->columns; i < MIN((row + 1) * grid->columns, grid->legends->len); i++) {
        most.title = fmax(
            most.title, typeset_title_height(grid->chart, panel_at(grid, i)->title.text, grid->panel_width));
        if (!grid->shares_legend)
            most.legend =
                fmax(most.legend, legend_height(grid->legends->pdata[i], grid->chart, grid->panel_width));
    }
    return most;
}

static double foot_height(const Grid *grid)
{
    if (panel_at(grid, 0)->colours.label)
        return frame_colour_bar_height(grid->chart);
    return grid->shares_legend ? legend_height(grid->legends->pdata[0], grid->chart, grid->chart->width) : 0;
}

/* The user's title stands for the chart's, wherever that was shown. Other panels keep theirs. */
static void take_title(Grid *grid)
{
    if (!grid->style->title)
        return;
    grid->title = text_of("%s", grid->style->title);
    for (guint i = 0; i < grid->legends->len; i++)
        if (grid->legends->len == 1 || g_str_equal(panel_at(grid, i)->title.text, grid->chart->title))
            panel_at(grid, i)->title = (Text){""};
}

static Frame frame_of(const Panel *panel)
{
    return (Frame){panel->x, panel->y, panel->x_ticks->len ? panel->x_ticks : NULL,
                   panel->y_ticks->len ? panel->y_ticks : NULL};
}

/* Names that read upwards need a higher panel. */
static double usual_frame_height(const Grid *grid)
{
    double height = fmin(grid->panel_width * PANEL_SHAPE, (double)MOST_PANEL_HEIGHT);
    for (guint i = 0; i < grid->legends->len; i++) {
        Frame frame = frame_of(panel_at(grid, i));
        Area inside = frame_inside(grid->chart, &frame, (Area){0, grid->panel_width, 0, MOST_PANEL_HEIGHT});
        height = fmax(height, inside.bottom + (double)LEAST_INSIDE_HEIGHT);
    }
    return height;
}

static void choose_grid(Grid *grid)
{
    Chart *chart = grid->chart;
    guint count = grid->legends->len, most = (guint)CLAMP(chart->width / LEAST_PANEL_WIDTH, 1, MOST_COLUMNS);
    grid->rows = MAX(1, (count + most - 1) / most);
    grid->columns = (count + grid->rows - 1) / grid->rows;
    grid->panel_width = (double)chart->width / grid->columns;
    double fixed = typeset_title_height(chart, grid->title.text, chart->width) + foot_height(grid);
    for (guint row = 0; row < grid->rows; row++)
        fixed += row_heights(grid, row).title + row_heights(grid, row).legend;
    int asked = style_height(grid->style, chart);
    chart->height = asked ? asked : (int)ceil(fixed + grid->rows * usual_frame_height(grid));
    grid->frame_height = (chart->height - fixed) / grid->rows;
}

static void leave_room_for_notes(Panel *panel, Area inside)
{
    Axis *y = &panel->y;
    double most_part = 1 - NOTE_ROOM / (inside.top - inside.bottom);
    y->written_to = y->to;
    for (guint i = 0; i < panel->notes->len; i++) {
        const Note *note = &g_array_index(panel->notes, Note, i);
        double stretch = note->kind == NOTE_NEAR ? axis_part(y, note->at.y) / most_part : 0;
        if (stretch > 1)
            y->to = y->log ? y->from * pow(y->to / y->from, stretch) : y->from + (y->to - y->from) * stretch;
    }
}

static bool value_fits(const Labels *labels, const Note *note)
{
    Point from = labels_pixel(labels, note->from), to = labels_pixel(labels, note->to);
    return typeset_width(labels->chart, note->text.text, CHART_LABEL_SIZE) + 1 <= to.x - from.x &&
           (note->kind == NOTE_ON_BAR || to.y - from.y >= (double)CHART_LABEL_SIZE);
}

static void avoid_curves(Labels *labels, const Panel *panel)
{
    for (guint s = 0; s < panel->series->len; s++) {
        const Dataset *series = &g_array_index(panel->series, Dataset, s);
        for (guint i = 0; series->curve && i < series->curve->points->len; i++) {
            if (series->look.line_width > 0 && i > 0)
                labels_avoid_line(labels, curve_point(series->curve, i - 1), curve_point(series->curve, i));
            if (series->look.mark)
                labels_avoid_disc(labels, curve_point(series->curve, i),
                                  series->look.mark_size * LOOK_MARK_RADIUS);
        }
    }
}

static void draw_notes(Chart *chart, const Panel *panel, Area inside)
{
    Labels labels = labels_begin_in(chart, panel->x, panel->y, inside);
    avoid_curves(&labels, panel);
    bool values_fit = true;
    for (guint i = 0; i < panel->notes->len; i++) {
        const Note *note = &g_array_index(panel->notes, Note, i);
        values_fit &= note->kind == NOTE_NEAR || value_fits(&labels, note);
    }
    for (guint i = 0; i < panel->notes->len; i++) {
        const Note *note = &g_array_index(panel->notes, Note, i);
        Point start = {fmin(fmax(note->at.x, panel->x.from), note->to.x), note->at.y};
        if (note->kind == NOTE_NEAR && labels_shows(&labels, start) &&
            !labels_above(&labels, start, note->text.text, TEXT_COLOUR))
            labels_name_mark(&labels, start, note->text.text, TEXT_COLOUR);
        if (note->kind != NOTE_NEAR && values_fit)
            labels_centre(&labels, note->at, note->kind == NOTE_ON_BAR, note->text.text);
    }
    labels_end(&labels);
}

/* What belongs to all panels is drawn with the first. */
static void draw_shared(const Grid *grid)
{
    Chart *chart = grid->chart;
    Area foot = {0, chart->width, 0, foot_height(grid)};
    typeset_title(chart, grid->title.text, (Area){0, chart->width, 0, chart->height});
    if (panel_at(grid, 0)->colours.label)
        frame_draw_colour_bar(chart, &panel_at(grid, 0)->colours, foot);
    else if (grid->shares_legend)
        legend_draw(grid->legends->pdata[0], chart, foot);
}

static bool draw_panel(const Grid *grid, guint position)
{
    Chart *chart = grid->chart;
    Panel *panel = panel_at(grid, position);
    guint row = position / grid->columns, column = position % grid->columns;
    Area cell = {column * grid->panel_width, (column + 1) * grid->panel_width, 0,
                 chart->height - typeset_title_height(chart, grid->title.text, chart->width)};
    for (guint above = 0; above < row; above++)
        cell.top -= row_heights(grid, above).title + grid->frame_height + row_heights(grid, above).legend;
    double top = cell.top - row_heights(grid, row).title;
    Area outer = {cell.left, cell.right, top - grid->frame_height, top};
    Frame frame = frame_of(panel);
    Area inside = frame_inside(chart, &frame, outer);
    if (!frame_has_room(inside))
        return false;
    if (!grid->style->yrange)
        leave_room_for_notes(panel, inside);
    frame = frame_of(panel);
    typeset_title(chart, panel->title.text, cell);
    draw_notes(chart, panel, frame_draw(chart, &frame, outer));
    if (!grid->shares_legend)
        legend_draw(grid->legends->pdata[position], chart, (Area){cell.left, cell.right, 0, outer.bottom});
    if (position == 0)
        draw_shared(grid);
    chart_command(chart, "%s",
                  panel->y_ticks->len   ? "unset grid"
                  : panel->x_ticks->len ? "set grid noxtics ytics"
                                        : "set grid xtics ytics");
    panel_plot(panel, chart, false);
    chart_command(chart, "unset label; unset arrow%s", panel->colours.label ? "" : "; unset object");
    return true;
}

static bool lay_out(Chart *chart, const ChartStyle *style, GError **error)
{
    g_autoptr(GPtrArray) legends = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    Grid grid = {.chart = chart, .style = style, .legends = legends, .shares_legend = true};
    for (guint i = 0; i < chart->panels->len; i++) {
        g_ptr_array_add(legends, legend_of(panel_at(&grid, i)));
        grid.shares_legend &= legend_equal(legends->pdata[0], legends->pdata[i]);
    }
    take_title(&grid);
    choose_grid(&grid);
    g_autoptr(GString) old = chart->script;
    chart->script = g_string_new(NULL);
    size_t copied = 0;
    for (guint i = 0; i < legends->len; copied = panel_at(&grid, i++)->end) {
        g_string_append_len(chart->script, old->str + copied, (gssize)(panel_at(&grid, i)->start - copied));
        if (!draw_panel(&grid, i))
            return style_refuse_size(error);
    }
    g_string_append(chart->script, old->str + copied);
    return true;
}

static bool is_all_panels(const Chart *chart)
{
    g_auto(GStrv) parts =
        g_regex_split_simple("^plot ", chart->script->str, G_REGEX_MULTILINE | G_REGEX_RAW, 0);
    return chart->panels && g_strv_length(parts) == chart->panels->len + 1;
}

static bool resize(Chart *chart, const ChartStyle *style, GError **error)
{
    if (style->xrange || style->yrange || style->kernels)
        return error_set(error, STATUS_BAD_INPUT, "the chart %s takes no --xrange, --yrange or --kernels",
                         chart->name);
    if (style->height > 0)
        chart->height = style_height(style, chart);
    if (style->title) {
        g_autofree char *script = text_substitute(chart->script->str, chart_quote(chart->title).text,
                                                  chart_quote(style->title).text);
        g_string_assign(chart->script, script);
    }
    return true;
}

bool chart_restyle(Chart *chart, const ChartStyle *style, GError **error)
{
    if (style->width == 0 && !style->is_grey && !style->title && !style->xrange && !style->yrange &&
        !style->kernels)
        return true;
    style_apply(style, chart);
    if (!is_all_panels(chart))
        return resize(chart, style, error);
    return panels_take_style(chart->panels, style, error) && lay_out(chart, style, error);
}
