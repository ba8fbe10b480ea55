/* Thins ticks until their texts stand apart, and sets those and the axes' names around the frame. */
#include "plots/frame.h"

#include <math.h>
#include <string.h>

/* In font sizes. */
#define TICK_ROOM 0.55
#define EDGE 0.25
#define BETWEEN_TICKS 0.7
#define BAR_HEIGHT 0.9
enum { LEAST_SIDE = 60, MOST_TICKS = 12, MOST_TURNED_TICKS = 12 };
#define TICK_COLOUR "#222222"

/* An axis at its length in pixels. */
typedef struct {
    const Chart *chart;
    const Axis *axis;
    double length;
    bool is_upright;
} Side;

typedef struct {
    GArray *ticks;
    double wrap;    /* the width to which names are broken; 0 for none */
    bool is_turned; /* names that are too long for their places read upwards */
    double depth;   /* what the texts take, away from the frame */
} Scale;

static void scale_clear(Scale *scale)
{
    g_array_unref(scale->ticks);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scale, scale_clear)

static double width_of(const Chart *chart, const char *text)
{
    return typeset_width(chart, text, chart->font_size);
}

static double pitch_of(const Chart *chart)
{
    return LINE_PITCH * chart->font_size;
}

static double place_of(Side side, const AxisTick *tick)
{
    return axis_part(side.axis, tick->value) * side.length;
}

static bool stand_apart(Side side, const GArray *ticks)
{
    double end = -INFINITY;
    for (guint i = 0; i < ticks->len; i++) {
        const AxisTick *tick = &g_array_index(ticks, AxisTick, i);
        if (!tick->is_major)
            continue;
        double extent = side.is_upright ? side.chart->font_size : width_of(side.chart, tick->text.text);
        if (place_of(side, tick) - extent / 2 < end)
            return false;
        end = place_of(side, tick) + extent / 2 + BETWEEN_TICKS * side.chart->font_size;
    }
    return true;
}

static GArray *own_ticks(Side side)
{
    Axis axis = *side.axis;
    double wanted = side.length / side.chart->font_size / (side.is_upright ? 2.2 : 3.5);
    for (axis.most_ticks = (int)CLAMP(wanted, 3, MOST_TICKS);; axis.most_ticks--) {
        GArray *ticks = axis_ticks(&axis);
        if (axis.most_ticks == 1 || stand_apart(side, ticks))
            return ticks;
        g_array_unref(ticks);
    }
}

static GArray *every_nth(Side side, const GArray *given, guint every)
{
    GArray *ticks = g_array_new(FALSE, FALSE, sizeof(AxisTick));
    for (guint i = 0, inside = 0; i < given->len; i++) {
        double part = axis_part(side.axis, g_array_index(given, AxisTick, i).value);
        if (part >= 0 && part <= 1 && inside++ % every == 0)
            g_array_append_val(ticks, g_array_index(given, AxisTick, i));
    }
    return ticks;
}

static GArray *thinned(Side side, const GArray *given)
{
    for (guint every = 1;; every++) {
        GArray *ticks = every_nth(side, given, every);
        if (stand_apart(side, ticks))
            return ticks;
        g_array_unref(ticks);
    }
}

static double widest_word(const Chart *chart, const GArray *ticks)
{
    double widest = 0;
    for (guint i = 0; i < ticks->len; i++) {
        g_auto(GStrv) words = g_strsplit(g_array_index(ticks, AxisTick, i).text.text, " ", -1);
        for (char **word = words; *word; word++)
            widest = fmax(widest, width_of(chart, *word));
    }
    return widest;
}

static GStrv lines_of(const Chart *chart, const Scale *scale, const AxisTick *tick)
{
    return typeset_wrap(chart, tick->text.text, chart->font_size, scale->wrap > 0 ? scale->wrap : INFINITY);
}

/* A bar without its name says nothing, so names are broken or turned before any is dropped. */
static Scale scale_of(Side side, const GArray *given)
{
    const Chart *chart = side.chart;
    Scale scale = {0};
    if (given && !side.axis->label) {
        double slot = side.length / (side.axis->to - side.axis->from), room = slot - EDGE * chart->font_size;
        scale.wrap = widest_word(chart, given) <= room ? room : 0;
        scale.is_turned = scale.wrap == 0 && given->len <= MOST_TURNED_TICKS && slot >= pitch_of(chart);
    }
    if (given && (scale.wrap > 0 || scale.is_turned))
        scale.ticks = every_nth(side, given, 1);
    else
        scale.ticks = given ? thinned(side, given) : own_ticks(side);
    for (guint i = 0; i < scale.ticks->len; i++) {
        const AxisTick *tick = &g_array_index(scale.ticks, AxisTick, i);
        g_auto(GStrv) lines = lines_of(chart, &scale, tick);
        scale.depth = fmax(scale.depth, side.is_upright || scale.is_turned
                                            ? width_of(chart, tick->text.text) + EDGE * chart->font_size
                                            : g_strv_length(lines) * pitch_of(chart));
    }
    return scale;
}

static GStrv name_lines(const Chart *chart, const Axis *axis, double length)
{
    return typeset_wrap(chart, axis->label ? axis_name(axis).text : "", chart->font_size,
                        length - 2 * EDGE * chart->font_size);
}

static double name_depth(const Chart *chart, const Axis *axis, double length)
{
    g_auto(GStrv) lines = name_lines(chart, axis, length);
    return g_strv_length(lines) * pitch_of(chart) + EDGE * chart->font_size;
}

/* How far the ticks' texts reach past the end of a level side. */
static double overhang(Side side, const Scale *scale)
{
    double most = 0;
    for (guint i = 0; i < scale->ticks->len && scale->wrap == 0 && !scale->is_turned; i++) {
        const AxisTick *tick = &g_array_index(scale->ticks, AxisTick, i);
        most = fmax(most, place_of(side, tick) + width_of(side.chart, tick->text.text) / 2 - side.length);
    }
    return most;
}

/* Each side's ticks depend on the other's, so the margins only grow until both fit. */
Area frame_inside(const Chart *chart, const Frame *frame, Area outer)
{
    double size = chart->font_size,
           left = outer.left + name_depth(chart, &frame->y, outer.top - outer.bottom),
           bottom = outer.bottom + name_depth(chart, &frame->x, outer.right - outer.left);
    Area inside = {left + TICK_ROOM * size, outer.right - 2 * EDGE * size, bottom + TICK_ROOM * size,
                   outer.top - (0.5 + EDGE) * size};
    for (Area before = outer;
         frame_has_room(inside) &&
         (before.left != inside.left || before.right != inside.right || before.bottom != inside.bottom);) {
        before = inside;
        Side across = {chart, &frame->x, inside.right - inside.left, false};
        g_auto(Scale) x = scale_of(across, frame->x_ticks);
        g_auto(Scale) y =
            scale_of((Side){chart, &frame->y, inside.top - inside.bottom, true}, frame->y_ticks);
        inside.left = fmax(inside.left, left + y.depth + TICK_ROOM * size);
        inside.bottom = fmax(inside.bottom, bottom + x.depth + TICK_ROOM * size);
        inside.right = fmin(inside.right, floor(outer.right - EDGE * size - overhang(across, &x)));
    }
    return inside;
}

bool frame_has_room(Area inside)
{
    return inside.right - inside.left >= (double)LEAST_SIDE &&
           inside.top - inside.bottom >= (double)LEAST_SIDE;
}

static void set_ticks(Chart *chart, const char *name, const Axis *axis, const Scale *scale, bool has_marks)
{
    axis_apply_range(chart, name, axis);
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < scale->ticks->len; i++) {
        const AxisTick *tick = &g_array_index(scale->ticks, AxisTick, i);
        g_string_append_printf(list, "%s'' %.9g %d", i ? ", " : "", tick->value / axis_scale(axis),
                               !tick->is_major);
    }
    if (list->len)
        chart_command(chart, "set %stics nomirror out scale %s (%s)", name, has_marks ? "0.45, 0.25" : "0, 0",
                      list->str);
    else
        chart_command(chart, "unset %stics", name);
}

/* `corner` is where the side starts. */
static void set_tick_texts(Chart *chart, Side side, const Scale *scale, Point corner)
{
    double room = TICK_ROOM * chart->font_size;
    Type type = {chart->font_size, side.is_upright || scale->is_turned ? ALIGN_RIGHT : ALIGN_CENTRE,
                 scale->is_turned ? 90 : 0, TICK_COLOUR};
    for (guint i = 0; i < scale->ticks->len; i++) {
        const AxisTick *tick = &g_array_index(scale->ticks, AxisTick, i);
        g_auto(GStrv) lines = lines_of(chart, scale, tick);
        for (int line = 0; lines[line]; line++) {
            double below = scale->is_turned ? 0 : (line + 0.5) * pitch_of(chart);
            typeset_text(chart,
                         side.is_upright ? (Point){corner.x - room, corner.y + place_of(side, tick)}
                                         : (Point){corner.x + place_of(side, tick), corner.y - room - below},
                         type, lines[line]);
        }
    }
}

/* Centred on the frame, as far as `outer` allows. */
static void set_name(Chart *chart, const Axis *axis, Area outer, Area inside, bool is_upright)
{
    double from = is_upright ? outer.bottom : outer.left, to = is_upright ? outer.top : outer.right;
    double middle = is_upright ? (inside.bottom + inside.top) / 2 : (inside.left + inside.right) / 2;
    double edge = EDGE * chart->font_size;
    g_auto(GStrv) lines = name_lines(chart, axis, to - from);
    for (guint i = 0, count = g_strv_length(lines); i < count; i++) {
        double half = width_of(chart, lines[i]) / 2 + edge, along = CLAMP(middle, from + half, to - half);
        typeset_text(chart,
                     is_upright ? (Point){outer.left + edge / 2 + (i + 0.5) * pitch_of(chart), along}
                                : (Point){along, outer.bottom + edge + (count - i - 0.5) * pitch_of(chart)},
                     (Type){.size = chart->font_size, .degrees = is_upright ? 90 : 0}, lines[i]);
    }
}

Area frame_draw(Chart *chart, const Frame *frame, Area outer)
{
    Area inside = frame_inside(chart, frame, outer);
    Side across = {chart, &frame->x, inside.right - inside.left, false},
         up = {chart, &frame->y, inside.top - inside.bottom, true};
    g_auto(Scale) x = scale_of(across, frame->x_ticks), y = scale_of(up, frame->y_ticks);
    chart_command(chart, "unset title; unset xlabel; unset ylabel; unset key");
    chart_fix_margins(chart, inside.left, inside.right, inside.bottom, inside.top);
    set_ticks(chart, "x", &frame->x, &x, frame->x.label != NULL);
    set_ticks(chart, "y", &frame->y, &y, true);
    set_tick_texts(chart, across, &x, (Point){inside.left, inside.bottom});
    set_tick_texts(chart, up, &y, (Point){inside.left, inside.bottom});
    set_name(chart, &frame->x, outer, inside, false);
    set_name(chart, &frame->y, outer, inside, true);
    return inside;
}

double frame_colour_bar_height(const Chart *chart)
{
    return (BAR_HEIGHT + TICK_ROOM + 2 * LINE_PITCH + 2 * EDGE) * chart->font_size;
}

void frame_draw_colour_bar(Chart *chart, const Axis *colours, Area outer)
{
    enum { MOST_LENGTH = 30, LEAST_MARGIN = 2 };
    double size = chart->font_size, width = outer.right - outer.left;
    Side side = {chart, colours, fmin((double)MOST_LENGTH * size, width - 2 * LEAST_MARGIN * size), false};
    Point corner = {outer.left + (width - side.length) / 2, outer.top - (BAR_HEIGHT + EDGE) * size};
    g_auto(Scale) scale = scale_of(side, NULL);
    chart_command(chart, "unset cblabel\nset colorbox horizontal user origin %s size %s",
                  typeset_place(chart, corner).text,
                  typeset_place(chart, (Point){side.length, BAR_HEIGHT * size}).text);
    set_ticks(chart, "cb", colours, &scale, true);
    set_tick_texts(chart, side, &scale, corner);
    outer.bottom = outer.top - frame_colour_bar_height(chart);
    set_name(chart, colours, outer, outer, false);
}
