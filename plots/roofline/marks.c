/* Draws application points on a roofline. */
#include <math.h>
#include <stdlib.h>

#include "plots/roofline/marks.h"

/* Past MOST_JOINED points, each shows only the level that allows it least, in a smaller mark. */
enum { MOST_JOINED = 60, MOST_NAMED = 30, MOST_NAMED_IN_CROWD = 12, NAME_CHARACTERS = 32 };
/* How far points may widen an axis. Set-up code with a dozen flops would squeeze the roofs into a corner. */
#define MOST_WIDENING 1000
#define NAME_COLOUR "#222222"

typedef struct {
    Point at; /* moved onto the frame if it lies beyond */
    const Roof *level;
    bool is_beyond;
} Mark;

typedef struct {
    int count;
    Mark marks[POINT_MOST_LEVELS];
    Mark main; /* the one that gets the name */
    bool is_flagged;
} Marks;

static bool is_crowd(const Canvas *canvas)
{
    return points_count(canvas->points) > MOST_JOINED;
}

static Mark mark_at(const Canvas *canvas, Point at, const Roof *level)
{
    Point inside = {CLAMP(at.x, canvas->x.from * 1.0001, canvas->x.to / 1.0001),
                    CLAMP(at.y, canvas->y.from * 1.0001, canvas->y.to / 1.0001)};
    return (Mark){inside, level, inside.x != at.x || inside.y != at.y};
}

static Marks marks_of(const Canvas *canvas, guint index)
{
    const Roofline *roofline = canvas->rooflines[0];
    const AppPoint *point = points_at(canvas->points, index);
    Place place = point_place(point, roofline);
    Marks marks = {.main = mark_at(canvas, (Point){place.intensity, point->rate}, place.level),
                   .is_flagged = place.exceeded && canvas->count == 1};
    marks.marks[marks.count++] = marks.main;
    for (int i = 0; i < point->levels && place.level && !is_crowd(canvas) && !roofline->level_is_named; i++) {
        const Roof *level = intensity_roof(&point->intensities[i], roofline);
        if (level && level != place.level && isfinite(point->intensities[i].value))
            marks.marks[marks.count++] =
                mark_at(canvas, (Point){point->intensities[i].value, point->rate}, level);
    }
    return marks;
}

static void widen(Axis *axis, const Axis *roofs, double value)
{
    if (value >= roofs->from / MOST_WIDENING && value <= roofs->to * MOST_WIDENING) {
        axis_include(axis, value / 1.6);
        axis_include(axis, value * 1.6);
    }
}

void marks_fit_axes(Canvas *canvas)
{
    const Axis x = canvas->x, y = canvas->y;
    for (guint i = 0; i < points_count(canvas->points); i++) {
        const AppPoint *point = points_at(canvas->points, i);
        widen(&canvas->y, &y, point->rate);
        for (int level = 0; level < point->levels; level++)
            widen(&canvas->x, &x, point->intensities[level].value);
    }
}

void marks_reserve_room(Canvas *canvas)
{
    for (guint i = 0; i < points_count(canvas->points); i++) {
        Marks marks = marks_of(canvas, i);
        for (int m = 0; m < marks.count; m++) {
            labels_avoid_mark(&canvas->labels, marks.marks[m].at);
            labels_avoid_line(&canvas->labels, marks.main.at, marks.marks[m].at);
        }
    }
}

static void join_levels(Canvas *canvas, const Marks *all)
{
    bool started = false;
    for (guint i = 0; i < points_count(canvas->points); i++)
        for (int m = 1; m < all[i].count; m++) {
            if (!started)
                canvas_block(canvas, "one point's levels", NULL,
                             "lines linewidth 0.7 linecolor rgb '#999999'");
            else
                chart_row(canvas->chart, "%s", "");
            started = true;
            canvas_row(canvas, all[i].main.at);
            canvas_row(canvas, all[i].marks[m].at);
        }
}

static void draw_marks(Canvas *canvas, const GArray *positions, const char *title, int type, double size,
                       const char *colour)
{
    if (positions->len == 0)
        return;
    canvas_block(canvas, title, title, "points pointtype %d pointsize %g linewidth 1.3 linecolor rgb '#%s%s'",
                 type, is_crowd(canvas) ? size * 0.5 : size, is_crowd(canvas) ? "60" : "", colour + 1);
    for (guint i = 0; i < positions->len; i++)
        canvas_row(canvas, g_array_index(positions, Point, i));
}

/* `level` is NULL for the points that have none of the machine's levels. */
static void draw_level(Canvas *canvas, const Marks *all, const Roof *level, guint position)
{
    static const int filled_shapes[] = {7, 5, 9, 13, 11, 15};
    g_autoptr(GArray) positions = g_array_new(FALSE, FALSE, sizeof(Point));
    for (guint i = 0; i < points_count(canvas->points); i++)
        for (int m = 0; m < all[i].count; m++)
            if (all[i].marks[m].level == level && !all[i].marks[m].is_beyond)
                g_array_append_val(positions, all[i].marks[m].at);
    g_autofree char *title = g_strdup_printf("kernels, by %s bytes", level ? level->label.text : "other");
    draw_marks(canvas, positions, title, level ? filled_shapes[position % G_N_ELEMENTS(filled_shapes)] : 3,
               1.1, level && canvas->count == 1 ? canvas_level_colour(canvas, level) : NAME_COLOUR);
}

static void draw_warnings(Canvas *canvas, const Marks *all)
{
    g_autoptr(GArray) flagged = g_array_new(FALSE, FALSE, sizeof(Point));
    g_autoptr(GArray) beyond = g_array_new(FALSE, FALSE, sizeof(Point));
    for (guint i = 0; i < points_count(canvas->points); i++) {
        if (all[i].is_flagged)
            g_array_append_val(flagged, all[i].main.at);
        for (int m = 0; m < all[i].count; m++)
            if (all[i].marks[m].is_beyond)
                g_array_append_val(beyond, all[i].marks[m].at);
    }
    draw_marks(canvas, flagged, "above its roof", 6, 1.9, "#c00000");
    draw_marks(canvas, beyond, "beyond the axes", 2, 1.3, NAME_COLOUR);
}

static int longest_first(const void *a, const void *b)
{
    const AppPoint *left = *(const AppPoint *const *)a, *right = *(const AppPoint *const *)b;
    double first = fmax(left->seconds, 0), second = fmax(right->seconds, 0);
    return first != second ? (first < second) - (first > second) : (left > right) - (left < right);
}

/* The points that took longest are named first. Returns how many found room. */
static guint name_points(Canvas *canvas, const Marks *all)
{
    guint count = points_count(canvas->points);
    g_autoptr(GArray) named = g_array_new(FALSE, FALSE, sizeof(Point));
    guint most = is_crowd(canvas) ? MOST_NAMED_IN_CROWD : MOST_NAMED;
    g_autofree const AppPoint **order = g_new(const AppPoint *, count);
    for (guint i = 0; i < count; i++)
        order[i] = points_at(canvas->points, i);
    g_auto(GStrv) names = points_short_names(canvas->points, NAME_CHARACTERS);
    qsort(order, count, sizeof(const AppPoint *), longest_first);
    for (guint i = 0; i < MIN(count, most); i++) {
        ptrdiff_t index = order[i] - points_at(canvas->points, 0);
        Point at = all[index].main.at;
        if (labels_name_mark(&canvas->labels, at, names[index], NAME_COLOUR))
            g_array_append_val(named, at);
    }
    if (is_crowd(canvas))
        draw_marks(canvas, named, "named kernels", 7, 1.1, NAME_COLOUR);
    return named->len;
}

void marks_draw(Canvas *canvas)
{
    guint count = points_count(canvas->points);
    if (count == 0)
        return;
    g_autofree Marks *all = g_new(Marks, count);
    for (guint i = 0; i < count; i++)
        all[i] = marks_of(canvas, i);
    join_levels(canvas, all);
    const GArray *levels = canvas->rooflines[0]->levels;
    for (guint i = 0; i < levels->len; i++)
        draw_level(canvas, all, &g_array_index(levels, Roof, i), i);
    draw_level(canvas, all, NULL, 0);
    draw_warnings(canvas, all);
    guint named = name_points(canvas, all);
    if (named < count)
        chart_command(canvas->chart,
                      "set label '%u of %u points are named' at graph 1, 0 right offset 0, -2.6 font ',%d' "
                      "textcolor rgb '#555555'",
                      named, count, CHART_LABEL_SIZE);
}
