/* Lays out and draws rooflines. */
#include "plots/roofline/chart_roofline.h"

#include <math.h>

#include "plots/frame.h"
#include "plots/roofline/attainable_lines.h"
#include "plots/roofline/mark_names.h"
#include "plots/roofline/marks.h"
#include "plots/roofline/roof_lines.h"
#include "plots/roofline/shown_roofs.h"

enum { COLUMN_HEIGHT = 270, SUBJECT_CHARACTERS = 60 };

/* Of the frame with its axes, unless the user gives the chart's. A wide figure should not fill half a page.
 */
static double usual_height(const Chart *chart)
{
    double width = chart->width;
    return chart->paper.width == 0 ? (double)CHART_HEIGHT - 2 * chart->font_size
                                   : fmin(fmax(0.75 * width, 0.8 * (double)COLUMN_HEIGHT),
                                          fmax((double)COLUMN_HEIGHT, width / 2));
}

static bool choose_ranges(Canvas *canvas, double height, GError **error)
{
    bool is_narrow = canvas_is_narrow(canvas);
    for (guint i = 0; i < canvas->count; i++) {
        const Roofline *roofline = canvas->rooflines[i];
        Span ceilings = shown_roofs_span(canvas, roofline->ceilings),
             levels = shown_roofs_span(canvas, roofline->levels);
        /* Every level gets a stretch for its label below the lowest ceiling. */
        double left =
            fmin(is_narrow ? 1.0 / 16 : 1.0 / 64, fmin(ceilings.most / 32, ceilings.least / 3) / levels.most);
        double lowest = canvas_shows(canvas, roofline->level) ? roofline->level->value : levels.least;
        axis_include(&canvas->x, left);
        axis_include(&canvas->x, fmax(is_narrow ? 10 : 100, ceilings.most / levels.least * 4));
        axis_include(&canvas->y, fmin(ceilings.least / 2,
                                      fmax(fmin(ceilings.least / 8, ceilings.most / 100), lowest * left)));
        axis_include(&canvas->y, ceilings.most * 1.5);
    }
    marks_fit_axes(canvas);
    if (!axis_set_range(&canvas->x, "--xrange", canvas->style->xrange, error) ||
        !axis_set_range(&canvas->y, "--yrange", canvas->style->yrange, error))
        return false;
    if (!canvas->style->xrange) {
        mark_names_fit_axis(canvas);
        roof_lines_fit_axis(canvas);
    }
    for (guint i = 0; i < canvas->count && !canvas->style->yrange; i++)
        canvas_leave_room_above(canvas, shown_roofs_span(canvas, canvas->rooflines[i]->ceilings).most,
                                height);
    return true;
}

static void draw_intensity_sweeps(Canvas *canvas)
{
    const Roofline *roofline = canvas->rooflines[0];
    for (guint i = 0; i < roofline->levels->len && g_str_equal(roofline->precision.text, "fp64"); i++) {
        const Roof *level = &g_array_index(roofline->levels, Roof, i);
        const Curve *curve = machine_curve(
            roofline->machine, key_of("%s.intensity.%s", roofline->device.text, level->name.text));
        if (!curve || curve->points->len == 0 || !canvas_shows(canvas, level))
            continue;
        Text title = text_of("polynomial in %s", level->label.text);
        Look look = canvas_level_look(canvas, level);
        canvas_block(canvas, title.text, title.text,
                     (Look){.colour = look.colour, .mark = look.mark - 1, .mark_size = 0.65});
        for (guint p = 0; p < curve->points->len; p++) {
            canvas_row(canvas, curve_point(curve, p));
            if (labels_shows(&canvas->labels, curve_point(curve, p)))
                labels_avoid_disc(&canvas->labels, curve_point(curve, p), 0.65 * LOOK_MARK_RADIUS);
        }
    }
}

static Point ridge_of(const Roofline *roofline)
{
    return (Point){roofline_ridge_point(roofline), roofline->ceiling->value};
}

static bool shows_ridge(const Canvas *canvas, const Roofline *roofline)
{
    return canvas_shows(canvas, roofline->ceiling) && canvas_shows(canvas, roofline->level) &&
           labels_shows(&canvas->labels, ridge_of(roofline));
}

static Text ridge_text(Canvas *canvas, const Roofline *roofline)
{
    return text_of(
        "%s%s", quantity_text(ridge_of(roofline).x, UNIT_FLOPS_PER_BYTE).text,
        canvas_sign(canvas, MAX(roofline->ceiling->figure->verdict, roofline->level->figure->verdict)));
}

/* In the key its line stands for it, because its mark is like a kernel's. */
static void draw_ridge_point(Canvas *canvas)
{
    Point ridge = ridge_of(canvas->rooflines[0]), foot = {ridge.x, canvas->y.from};
    Text value = ridge_text(canvas, canvas->rooflines[0]),
         text = text_of("%s: %s", canvas_is_narrow(canvas) ? "ridge" : "ridge point", value.text);
    bool is_placed = labels_beside(&canvas->labels, foot, text.text, TEXT_COLOUR);
    canvas_block(canvas, text.text, is_placed ? NULL : text.text,
                 (Look){.colour = "#000000", .line_width = 0.8, .dashes = "(2, 4)"});
    canvas_row(canvas, foot);
    canvas_row(canvas, ridge);
    canvas_block(canvas, text.text, NULL, (Look){.colour = "#000000", .mark = MARK_DISC, .mark_size = 0.7});
    canvas_row(canvas, ridge);
}

static Text subject_of(const Roofline *roofline)
{
    return chart_subject(roofline->machine, roofline->device.text, roofline->ceiling->figure->threads);
}

/* A machine's ridge point stands for it in the key. */
static void draw_machine_key(Canvas *canvas, guint machine)
{
    const Roofline *roofline = canvas->rooflines[machine];
    Text title = point_short_name(subject_of(roofline).text, SUBJECT_CHARACTERS);
    Look look = canvas_machine_look(canvas, machine);
    look.line_width = 2.3;
    look.mark_size = 0.8;
    if (!shows_ridge(canvas, roofline)) {
        look.mark = 0;
        legend_add(canvas->legend, &look, title.text);
        return;
    }
    title = text_of("%s, %s %s", title.text, canvas_is_narrow(canvas) ? "ridge" : "ridge point",
                    ridge_text(canvas, roofline).text);
    canvas_block(canvas, title.text, title.text, look);
    canvas_row(canvas, ridge_of(roofline));
}

static bool draw_all(Canvas *canvas)
{
    Point ridge = ridge_of(canvas->rooflines[0]);
    bool has_ridge_line = canvas->count == 1 && shows_ridge(canvas, canvas->rooflines[0]);
    for (guint machine = 0; machine < canvas->count; machine++) {
        if (shows_ridge(canvas, canvas->rooflines[machine]))
            labels_avoid_disc(&canvas->labels, ridge_of(canvas->rooflines[machine]), 0.8 * LOOK_MARK_RADIUS);
        if (canvas->count > 1)
            draw_machine_key(canvas, machine);
    }
    if (has_ridge_line)
        labels_avoid_line(&canvas->labels, (Point){ridge.x, canvas->y.from}, ridge);
    if (shown_roofs_has_sweep(canvas))
        draw_intensity_sweeps(canvas);
    if (canvas->mix)
        attainable_lines_draw(canvas);
    g_autoptr(GArray) marks = marks_reserve_room(canvas);
    bool has_roof = roof_lines_draw(canvas);
    if (has_ridge_line)
        draw_ridge_point(canvas);
    marks_draw(canvas, marks);
    canvas_explain_signs(canvas);
    return has_roof;
}

static Chart *new_chart(const Canvas *canvas, const char *name)
{
    const Roofline *first = canvas->rooflines[0];
    g_autofree char *title = canvas->count == 1
                                 ? g_strdup_printf("%s roofline of %s", points_precisions_label(first).text,
                                                   subject_of(first).text)
                                 : g_strdup_printf("Rooflines of %u machines", canvas->count);
    Chart *chart =
        chart_new(name, canvas->style->title ? canvas->style->title : title,
                  "A loop runs no faster than the sloped roof of the level that holds its data, nor than the "
                  "ceiling of the instructions that it uses. Left of the ridge point, memory is the limit.");
    style_apply(canvas->style, chart);
    chart->is_roofline = true;
    chart->device = first->device;
    chart->precision = first->precision;
    return chart;
}

static void add_doubts(const Canvas *canvas)
{
    for (guint i = 0; i < canvas->count; i++) {
        const Roofline *roofline = canvas->rooflines[i];
        roofline_add_doubts(roofline, false, canvas->chart->doubts);
        /* Main memory may be missing from the chart because of its doubt. */
        doubts_add_figure(
            canvas->chart->doubts,
            machine_figure(roofline->machine, key_of("%s.dram.bandwidth", roofline->device.text)));
        const GArray *const kinds[] = {roofline->levels, roofline->ceilings};
        for (size_t k = 0; k < G_N_ELEMENTS(kinds); k++)
            for (guint r = 0; r < kinds[k]->len; r++)
                if (canvas_shows(canvas, &g_array_index(kinds[k], Roof, r)))
                    doubts_add_figure(canvas->chart->doubts, g_array_index(kinds[k], Roof, r).figure);
    }
}

/* Draws the chart above `*key_height` pixels, and then sets that to what its key needs. */
static Chart *draw(Canvas canvas, const char *name, double *key_height, GError **error)
{
    g_autoptr(GString) plot = canvas.plot = g_string_new(NULL);
    g_autoptr(GArray) legend = canvas.legend = legend_new();
    G_GNUC_UNUSED g_autoptr(GHashTable) shown = canvas.shown = g_hash_table_new(NULL, NULL);
    g_autoptr(Chart) chart = canvas.chart = new_chart(&canvas, name);
    double title = typeset_title_height(chart, chart->title, chart->width);
    int asked = style_height(canvas.style, chart);
    double height = asked ? asked - title - *key_height : usual_height(chart);
    chart->height = asked ? asked : (int)ceil(title + height + *key_height);
    if (!shown_roofs_choose(&canvas, error) || !choose_ranges(&canvas, height, error))
        return NULL;
    Frame frame = {.x = canvas.x, .y = canvas.y};
    Area outer = {0, chart->width, *key_height, *key_height + height};
    if (!frame_has_room(frame_inside(chart, &frame, outer))) {
        style_refuse_size(error);
        return NULL;
    }
    typeset_title(chart, chart->title, (Area){0, chart->width, 0, chart->height});
    canvas.labels = labels_begin_in(chart, canvas.x, canvas.y, frame_draw(chart, &frame, outer));
    bool has_roof = draw_all(&canvas);
    labels_end(&canvas.labels);
    if (!has_roof && (canvas.style->xrange || canvas.style->yrange)) {
        error_set(error, STATUS_BAD_INPUT,
                  "no roof lies within the ranges, which are in flop/byte and GFLOP/s");
        return NULL;
    }
    legend_draw(legend, chart, (Area){0, chart->width, 0, *key_height});
    *key_height = legend_height(legend, chart, chart->width);
    chart_command(chart, "%s", plot->str);
    add_doubts(&canvas);
    return g_steal_pointer(&chart);
}

Chart *chart_styled_rooflines(const RooflineContent *content, const ChartStyle *style, const char *name,
                              GError **error)
{
    Canvas canvas = {
        .rooflines = content->rooflines,
        .count = content->count,
        .points = content->points,
        .mix = content->mix,
        .style = style,
        .x = {.label = "Arithmetic intensity", .unit = UNIT_FLOPS_PER_BYTE, .log = true},
        .y = {.label = "Performance", .unit = UNIT_FLOPS_PER_SECOND, .log = true},
    };
    /* The key's size is known only once the labels are placed, and in a given height it takes room from them.
     */
    for (double key_height = 0;;) {
        double given = key_height;
        Chart *chart = draw(canvas, name, &key_height, error);
        if (!chart || key_height <= given)
            return chart;
        chart_free(chart);
    }
}

Chart *chart_rooflines(const Roofline *const *rooflines, guint count, const Points *points, const char *name)
{
    return chart_styled_rooflines(&(RooflineContent){rooflines, count, points, NULL}, &(ChartStyle){0}, name,
                                  NULL);
}

Chart *chart_roofline(const Roofline *roofline, const char *name)
{
    return chart_rooflines(&roofline, 1, NULL, name);
}
