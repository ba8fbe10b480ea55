/* Lays out and draws rooflines. */
#include "plots/roofline/chart_roofline.h"

#include <math.h>
#include <string.h>

#include "plots/chart.h"
#include "plots/roofline/attainable_lines.h"
#include "plots/roofline/marks.h"

/* Ceilings closer than this factor are drawn as one line. */
#define SAME_CEILING 1.03
/* With more machines than this, each shows only its chosen level and ceiling. */
enum { MOST_WITH_ALL_LEVELS = 2 };
enum { KEY_ROW_HEIGHT = 19, KEY_SAMPLE_WIDTH = 70, KEY_MARGIN = 70 };

typedef struct {
    Point from, to; /* the label goes as near `from` as it can */
    Text text;
    const char *colour, *dashes;
    double width;
} RoofLine;

static const Roof *roof_at(const GArray *roofs, guint position)
{
    return &g_array_index(roofs, Roof, position);
}

static bool shows_level(const Canvas *canvas, const Roofline *roofline, const Roof *level)
{
    return canvas->count == 1 || level == roofline->level ||
           (canvas->count <= MOST_WITH_ALL_LEVELS && !level->is_link);
}

/* Beside another machine, a higher ceiling is worth its line only as what the data sheet promises. */
static bool shows_ceiling(const Canvas *canvas, const Roofline *roofline, const Roof *ceiling)
{
    return canvas->count == 1 || ceiling == roofline->ceiling || ceiling_is_added(ceiling, roofline) ||
           (canvas->count <= MOST_WITH_ALL_LEVELS && ceiling->figure->source == SOURCE_SPEC);
}

typedef struct {
    double least, most;
} Span;

static Span span_of(const Canvas *canvas, const Roofline *roofline, bool of_levels)
{
    const GArray *roofs = of_levels ? roofline->levels : roofline->ceilings;
    Span span = {INFINITY, 0};
    for (guint i = 0; i < roofs->len; i++)
        if ((of_levels ? shows_level : shows_ceiling)(canvas, roofline, roof_at(roofs, i)))
            span =
                (Span){fmin(span.least, roof_at(roofs, i)->value), fmax(span.most, roof_at(roofs, i)->value)};
    return span;
}

static void choose_ranges(Canvas *canvas)
{
    for (guint i = 0; i < canvas->count; i++) {
        const Roofline *roofline = canvas->rooflines[i];
        Span ceilings = span_of(canvas, roofline, false), levels = span_of(canvas, roofline, true);
        /* Every level gets a stretch for its label below the lowest ceiling. */
        double left = fmin(1.0 / 64, fmin(ceilings.most / 32, ceilings.least / 3) / levels.most);
        axis_include(&canvas->x, left);
        axis_include(&canvas->x, fmax(100, ceilings.most / levels.least * 64));
        /* The ceilings' labels need two fifths of the width, right of the ridge point. */
        double ridge = roofline_ridge_point(roofline);
        axis_include(&canvas->x, canvas->count == 1 ? ridge * pow(ridge / left, 2.0 / 3) : ridge);
        axis_include(&canvas->y, fmin(ceilings.least / 2, fmax(fmin(ceilings.least / 8, ceilings.most / 100),
                                                               roofline->level->value * left)));
        axis_include(&canvas->y, ceilings.most * 2.2);
    }
    marks_fit_axes(canvas);
}

static Text roof_text(const Roof *roof, const char *label)
{
    const Figure *figure = roof->figure;
    const char *remark = figure->verdict > VERDICT_STABLE ? verdict_names[figure->verdict] : NULL;
    if (figure->source == SOURCE_SPEC || figure->source == SOURCE_PUBLISHED || figure->source == SOURCE_SET)
        remark = source_names[figure->source];
    if (remark && strstr(label, remark))
        remark = NULL;
    return text_of(remark ? "%s: %s (%s)" : "%s: %s", point_short_name(label, 48).text,
                   quantity_text(roof->value, figure->unit).text, remark);
}

static void add_levels(const Canvas *canvas, guint machine, GArray *lines)
{
    const Roofline *roofline = canvas->rooflines[machine];
    double top = span_of(canvas, roofline, false).most;
    for (guint i = 0; i < roofline->levels->len; i++) {
        const Roof *level = roof_at(roofline->levels, i);
        double start = fmax(canvas->x.from, canvas->y.from / level->value);
        bool is_aside = level->figure->source == SOURCE_SPEC && level != roofline->level;
        bool is_heavy = canvas->count == 1 ? !level->is_link && !is_aside : level == roofline->level;
        RoofLine line = {{start, start * level->value},
                         {top / level->value, top},
                         roof_text(level, level->label.text),
                         canvas->count == 1 ? canvas_level_colour(canvas, level) : chart_colour((int)machine),
                         level->is_link || is_aside ? "(8, 4)" : "solid",
                         is_heavy ? 2.4 : 1.2};
        if (shows_level(canvas, roofline, level))
            g_array_append_val(lines, line);
    }
}

static void add_ceilings(const Canvas *canvas, guint machine, GArray *lines)
{
    const Roofline *roofline = canvas->rooflines[machine];
    const GArray *ceilings = roofline->ceilings;
    bool is_alone = canvas->count == 1;
    for (guint first = 0, next = 1; first < ceilings->len; first = next++) {
        const Roof *ceiling = roof_at(ceilings, first);
        if (!shows_ceiling(canvas, roofline, ceiling))
            continue;
        g_autoptr(GString) label = g_string_new(ceiling->label.text);
        bool is_heavy =
            ceiling == roofline->ceiling || (is_alone && (first == 0 || ceiling_is_added(ceiling, roofline)));
        for (; is_alone && next < ceilings->len &&
               roof_at(ceilings, next)->value * SAME_CEILING > ceiling->value;
             next++) {
            const Roof *same = roof_at(ceilings, next);
            bool is_alike = g_str_equal(ceiling_precision(same).text, ceiling_precision(ceiling).text);
            g_string_append_printf(label, ", %s",
                                   same->figure->label || !is_alike ? same->label.text
                                                                    : roof_word_label(same->name.text).text);
            is_heavy = is_heavy || same == roofline->ceiling || ceiling_is_added(same, roofline);
        }
        double start = fmax(canvas->x.from, ceiling->value / span_of(canvas, roofline, true).most);
        const char *own_colour = is_heavy ? "#000000" : "#555555";
        RoofLine line = {{canvas->x.to, ceiling->value}, {start, ceiling->value},
                         roof_text(ceiling, label->str), is_alone ? own_colour : chart_colour((int)machine),
                         is_heavy ? "solid" : "(5, 4)",  is_heavy ? 2.2 : 1.1};
        g_array_append_val(lines, line);
    }
}

static Point part_way(const RoofLine *line, double part)
{
    return (Point){line->from.x * pow(line->to.x / line->from.x, part),
                   line->from.y * pow(line->to.y / line->from.y, part)};
}

/* A line that is too crowded for its label gets an entry in the key. */
static void draw_line(Canvas *canvas, const RoofLine *line)
{
    Point gap = {0, 0};
    bool is_labelled =
        labels_along(&canvas->labels, line->from, line->to, line->text.text, line->colour, &gap);
    canvas_block(canvas, line->text.text, is_labelled ? NULL : line->text.text,
                 "lines linewidth %g dashtype %s linecolor rgb '%s'", line->width, line->dashes,
                 line->colour);
    canvas_row(canvas, line->from);
    if (gap.y > 0) {
        canvas_row(canvas, part_way(line, gap.x));
        chart_row(canvas->chart, "%s", "");
        canvas_row(canvas, part_way(line, gap.y));
    }
    canvas_row(canvas, line->to);
}

static void draw_lines(Canvas *canvas)
{
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(RoofLine));
    for (guint machine = 0; machine < canvas->count; machine++) {
        add_levels(canvas, machine, lines);
        add_ceilings(canvas, machine, lines);
    }
    for (guint i = 0; i < lines->len; i++)
        labels_avoid_line(&canvas->labels, g_array_index(lines, RoofLine, i).from,
                          g_array_index(lines, RoofLine, i).to);
    for (guint i = 0; i < lines->len; i++)
        draw_line(canvas, &g_array_index(lines, RoofLine, i));
}

static void draw_intensity_sweeps(Canvas *canvas)
{
    const Roofline *roofline = canvas->rooflines[0];
    for (guint i = 0; i < roofline->levels->len && g_str_equal(roofline->precision.text, "fp64"); i++) {
        const Roof *level = roof_at(roofline->levels, i);
        const Curve *curve = machine_curve(
            roofline->machine, key_of("%s.intensity.%s", roofline->device.text, level->name.text));
        if (!curve || curve->points->len == 0)
            continue;
        g_autofree char *title = g_strdup_printf("polynomial in %s", level->label.text);
        canvas_block(canvas, title, title,
                     "points pointtype %u pointsize 0.7 linewidth 1.3 linecolor rgb '%s'", 4 + 2 * (i % 6),
                     canvas_level_colour(canvas, level));
        for (guint p = 0; p < curve->points->len; p++) {
            canvas_row(canvas, curve_point(curve, p));
            if (curve_point(curve, p).x > 0 && curve_point(curve, p).y > 0)
                labels_avoid_mark(&canvas->labels, curve_point(curve, p));
        }
    }
}

static Point ridge_of(const Roofline *roofline)
{
    return (Point){roofline_ridge_point(roofline), roofline->ceiling->value};
}

static void draw_ridge_point(Canvas *canvas)
{
    Point ridge = ridge_of(canvas->rooflines[0]), foot = {ridge.x, canvas->y.from};
    Text text = text_of("ridge point: %s", quantity_text(ridge.x, UNIT_FLOPS_PER_BYTE).text);
    canvas_block(canvas, text.text, NULL, "lines linewidth 1 dashtype (2, 4) linecolor rgb '#000000'");
    canvas_row(canvas, foot);
    canvas_row(canvas, ridge);
    bool placed = labels_beside(&canvas->labels, (Point){ridge.x, foot.y * 1.02}, text.text, "#000000") ||
                  labels_beside(&canvas->labels, ridge, text.text, "#000000");
    canvas_block(canvas, text.text, placed ? NULL : text.text,
                 "points pointtype 7 pointsize 0.8 linecolor rgb '#000000'");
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
    g_autofree char *title =
        g_strdup_printf("%s, ridge point %s", point_short_name(subject_of(roofline).text, 60).text,
                        quantity_text(ridge_of(roofline).x, UNIT_FLOPS_PER_BYTE).text);
    canvas_block(canvas, title, title,
                 "linespoints pointtype 7 pointsize 0.9 linewidth 2.4 linecolor rgb '%s'",
                 chart_colour((int)machine));
    canvas_row(canvas, ridge_of(roofline));
}

static void draw_all(Canvas *canvas)
{
    Point ridge = ridge_of(canvas->rooflines[0]);
    for (guint machine = 0; machine < canvas->count; machine++) {
        labels_avoid_mark(&canvas->labels, ridge_of(canvas->rooflines[machine]));
        if (canvas->count > 1)
            draw_machine_key(canvas, machine);
    }
    if (canvas->count == 1)
        labels_avoid_line(&canvas->labels, (Point){ridge.x, canvas->y.from}, ridge);
    /* The sweeps' marks could be taken for the application's. */
    if (canvas->count == 1 && points_count(canvas->points) == 0 && !canvas->mix)
        draw_intensity_sweeps(canvas);
    if (canvas->mix)
        attainable_lines_draw(canvas);
    marks_reserve_room(canvas);
    draw_lines(canvas);
    if (canvas->count == 1)
        draw_ridge_point(canvas);
    marks_draw(canvas);
}

static Chart *new_chart(const Canvas *canvas, const char *name)
{
    const Roofline *first = canvas->rooflines[0];
    Text precision = points_precisions_label(first);
    g_autofree char *title =
        canvas->count == 1 ? g_strdup_printf("%s roofline of %s", precision.text, subject_of(first).text)
                           : g_strdup_printf("Rooflines of %u machines", canvas->count);
    return chart_new(
        name, title,
        "A loop runs no faster than the sloped roof of the level that holds its data, nor than the "
        "ceiling of the instructions that it uses. Left of the ridge point, memory is the limit.");
}

/* Draws the chart with room for `key_rows` rows of the key below it, and says how many it needs. */
static Chart *draw(Canvas canvas, const char *name, int *key_rows)
{
    g_autoptr(GString) plot = canvas.plot = g_string_new(NULL);
    Chart *chart = canvas.chart = new_chart(&canvas, name);
    int key_height = *key_rows ? *key_rows * KEY_ROW_HEIGHT + 8 : 0;
    chart->height += key_height;
    axis_apply(chart, "x", &canvas.x);
    axis_apply(chart, "y", &canvas.y);
    chart_command(chart, "set title %s", chart_quote(chart->title).text);
    canvas.labels = labels_begin_above(chart, canvas.x, canvas.y, key_height);
    draw_all(&canvas);
    labels_end(&canvas.labels);
    /* gnuplot's guess at a text's width is up to a third more than the real one. */
    int columns =
        MAX(1, (int)((chart->width - KEY_MARGIN) / (canvas.key_width * 1.35 + (double)KEY_SAMPLE_WIDTH)));
    *key_rows = (canvas.key_entries + columns - 1) / columns;
    if (*key_rows)
        chart_command(
            chart,
            "set key at screen %.5f, %.5f left top vertical maxrows %d Left reverse samplen 1.5 font ',%d'",
            (double)KEY_MARGIN / chart->width, (key_height + 4.0) / chart->height, *key_rows,
            CHART_LABEL_SIZE);
    chart_command(chart, "%s", plot->str);
    return chart;
}

static Chart *lay_out(const Roofline *const *rooflines, guint count, const Points *points,
                      const DrawnMix *mix, const char *name)
{
    Canvas canvas = {
        .rooflines = rooflines,
        .count = count,
        .points = points,
        .mix = mix,
        .x = {.label = "Arithmetic intensity", .unit = UNIT_FLOPS_PER_BYTE, .log = true},
        .y = {.label = "Performance", .unit = UNIT_FLOPS_PER_SECOND, .log = true},
    };
    choose_ranges(&canvas);
    /* The key's size is known only once the labels are placed. The frame's size does not depend on it. */
    int key_rows = 0;
    chart_free(draw(canvas, name, &key_rows));
    Chart *chart = draw(canvas, name, &key_rows);
    chart->is_roofline = true;
    for (guint i = 0; i < count; i++)
        roofline_add_doubts(rooflines[i], count == 1, chart->doubts);
    return chart;
}

Chart *chart_rooflines(const Roofline *const *rooflines, guint count, const Points *points, const char *name)
{
    return lay_out(rooflines, count, points, NULL, name);
}

Chart *chart_attainable(const Roofline *roofline, const Points *points, const DrawnMix *mix, const char *name)
{
    return lay_out(&roofline, 1, points, mix, name);
}

Chart *chart_roofline(const Roofline *roofline, const char *name)
{
    return chart_rooflines(&roofline, 1, NULL, name);
}
