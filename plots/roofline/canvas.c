/* Builds a roofline's plot command and its key. */
#include "plots/roofline/canvas.h"

#include <math.h>

enum { NARROW_WIDTH = 520 };
/* In pixels: about what the axes take of a chart, and what a text needs around it. */
#define AXES_ROOM 55.0
#define TEXT_MARGINS 16.0
#define HEADROOM 22.0

bool canvas_is_narrow(const Canvas *canvas)
{
    return canvas->chart->width < NARROW_WIDTH;
}

bool canvas_shows(const Canvas *canvas, const Roof *roof)
{
    return g_hash_table_contains(canvas->shown, roof);
}

static void leave_room(Axis *axis, double value, double pixels, double length)
{
    double part = pixels / fmax(2 * pixels, length - AXES_ROOM);
    if (value > axis->from)
        axis_include(axis, axis->from * pow(value / axis->from, 1 / (1 - part)));
}

void canvas_leave_room_right(Canvas *canvas, double intensity, double width)
{
    leave_room(&canvas->x, intensity, width + TEXT_MARGINS, canvas->chart->width);
}

void canvas_leave_room_above(Canvas *canvas, double rate, double chart_height)
{
    leave_room(&canvas->y, rate, HEADROOM, chart_height);
}

static void add_block(Canvas *canvas, const char *comment, const char *title, const Look *look, Text clause)
{
    g_string_append_printf(canvas->plot, "%sdata index %d %s", canvas->plot->len ? ", \\\n    " : "plot ",
                           chart_block(canvas->chart, comment), clause.text);
    if (title)
        legend_add(canvas->legend, look, title);
}

void canvas_block(Canvas *canvas, const char *comment, const char *title, Look look)
{
    add_block(canvas, comment, title, &look, text_of("with %s", look_clause(&look).text));
}

void canvas_row(Canvas *canvas, Point point)
{
    chart_row(canvas->chart, "%.9g %.9g", point.x, point.y / axis_scale(&canvas->y));
}

void canvas_sized_block(Canvas *canvas, const char *comment, const char *title, Look look)
{
    add_block(
        canvas, comment, title, &look,
        text_of("using 1:2:3 with points pointtype %d pointsize variable linewidth 1.2 linecolor rgb '%s'",
                look.mark, look.colour));
}

void canvas_sized_row(Canvas *canvas, Point point, double radius)
{
    chart_row(canvas->chart, "%.9g %.9g %.4g", point.x, point.y / axis_scale(&canvas->y),
              radius / LOOK_MARK_RADIUS);
}

static const char *colour_at(const Canvas *canvas, int position)
{
    return !canvas->style->is_grey ? chart_colour(position) : position % 2 ? "#606060" : "#000000";
}

Look canvas_level_look(const Canvas *canvas, const Roof *level)
{
    enum { FILLED_MARKS = 6 };
    /* Links come last, so that a level looks the same with and without them. */
    const Roofline *roofline = canvas->rooflines[0];
    int position = 0;
    for (guint i = 0; i < roofline->levels->len; i++) {
        const Roof *other = &g_array_index(roofline->levels, Roof, i);
        position += !other->is_link && (other < level || level->is_link);
    }
    bool is_dashed = canvas->style->is_grey && level != roofline->level;
    return (Look){.colour = canvas->style->is_grey && !is_dashed ? "#000000" : colour_at(canvas, position),
                  .dashes = is_dashed ? look_dashes(1 + position % (CHART_COLOURS - 1)) : NULL,
                  .mark = look_mark(position % FILLED_MARKS)};
}

Look canvas_machine_look(const Canvas *canvas, guint machine)
{
    return (Look){.colour = colour_at(canvas, (int)machine),
                  .dashes = canvas->style->is_grey ? look_dashes((int)machine) : NULL,
                  .mark = canvas->style->is_grey && points_count(canvas->points) == 0
                              ? look_mark((int)machine)
                              : MARK_DISC};
}

const char *canvas_sign(Canvas *canvas, Verdict verdict)
{
    canvas->has_sign[verdict] = true;
    return chart_sign(verdict);
}

Text canvas_source(Canvas *canvas, Source source)
{
    if (source == SOURCE_PUBLISHED && canvas_is_narrow(canvas)) {
        canvas->has_published_sign = true;
        return text_of("*");
    }
    bool is_stated = source == SOURCE_SPEC || source == SOURCE_PUBLISHED || source == SOURCE_SET;
    return is_stated ? text_of(" (%s)", source_names[source]) : (Text){""};
}

void canvas_explain_signs(Canvas *canvas)
{
    if (canvas->has_published_sign)
        legend_add(canvas->legend, NULL, "* published");
    if (canvas->has_sign[VERDICT_NOISY])
        legend_add(canvas->legend, NULL,
                   text_of("%s noisy: another run may differ by over %g%%", chart_sign(VERDICT_NOISY),
                           STABLE_RANGE * 100)
                       .text);
    if (canvas->has_sign[VERDICT_UNRESOLVED])
        legend_add(
            canvas->legend, NULL,
            text_of("%s unresolved: may not be what its name says", chart_sign(VERDICT_UNRESOLVED)).text);
}
