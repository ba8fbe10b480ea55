/* Draws application points on a roofline. */
#include <math.h>
#include <stdlib.h>

#include "plots/roofline/marks.h"

/* Past MOST_JOINED points, each shows only the level that allows it least, in a smaller mark. */
enum { MOST_JOINED = 60, MOST_NAMED = 30, MOST_NAMED_IN_CROWD = 12, NAME_CHARACTERS = 32 };
/* How far points may widen an axis. Set-up code with a dozen flops would squeeze the roofs into a corner. */
#define MOST_WIDENING 1000
#define NAME_COLOUR "#222222"
/* In pixels: of a mark of gnuplot's size 1, of one that stands for all of the time, and the least that shows.
 */
#define UNIT_RADIUS 4.5
#define WHOLE_RADIUS 16.0
#define LEAST_RADIUS 2.2
#define KEY_SHARE 0.1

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
    bool is_earlier; /* a later point stands for it, so it is hollow and has no name */
    double radius;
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
    marks.radius = point->time_share > 0 ? fmax(LEAST_RADIUS, WHOLE_RADIUS * sqrt(fmin(point->time_share, 1)))
                                         : UNIT_RADIUS * (is_crowd(canvas) ? 0.55 : 1.1);
    marks.marks[marks.count++] = marks.main;
    for (int i = 0; i < point->levels && place.level && !is_crowd(canvas) && !roofline->level_is_named; i++) {
        const Roof *level = intensity_roof(&point->intensities[i], roofline);
        if (level && level != place.level && isfinite(point->intensities[i].value))
            marks.marks[marks.count++] =
                mark_at(canvas, (Point){point->intensities[i].value, point->rate}, level);
    }
    return marks;
}

static const Mark *mark_in(const Marks *marks, const Roof *level)
{
    for (int m = 0; m < marks->count; m++)
        if (marks->marks[m].level == level)
            return &marks->marks[m];
    return NULL;
}

/* Makes the furthest level that both have the main one, and the earlier point's only one. */
static void pair(const Canvas *canvas, Marks *before, Marks *after)
{
    const GArray *levels = canvas->rooflines[0]->levels;
    for (guint i = 0; i < levels->len; i++) {
        const Roof *level = &g_array_index(levels, Roof, i);
        if (mark_in(before, level) && mark_in(after, level)) {
            before->main = *mark_in(before, level);
            after->main = *mark_in(after, level);
        }
    }
    before->marks[0] = before->main;
    before->count = 1;
    before->is_earlier = true;
}

static Marks *all_marks(const Canvas *canvas)
{
    guint count = points_count(canvas->points);
    Marks *all = g_new(Marks, count);
    for (guint i = 0; i < count; i++)
        all[i] = marks_of(canvas, i);
    for (guint i = 0; i < count; i++)
        if (points_at(canvas->points, i)->earlier)
            pair(canvas, &all[points_at(canvas->points, i)->earlier - 1], &all[i]);
    return all;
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
    g_autofree Marks *all = all_marks(canvas);
    for (guint i = 0; i < points_count(canvas->points); i++) {
        Marks marks = all[i];
        guint earlier = points_at(canvas->points, i)->earlier;
        if (earlier)
            labels_avoid_line(&canvas->labels, all[earlier - 1].main.at, marks.main.at);
        for (int m = 0; m < marks.count; m++) {
            labels_avoid_disc(&canvas->labels, marks.marks[m].at, marks.radius);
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
            canvas_row(canvas, all[i].marks[0].at);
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
static void draw_level(Canvas *canvas, const Marks *all, const Roof *level, guint position, bool earlier)
{
    static const int filled_shapes[] = {7, 5, 9, 13, 11, 15};
    int shape = level ? filled_shapes[position % G_N_ELEMENTS(filled_shapes)] - earlier : 3;
    const char *colour = level && canvas->count == 1 ? canvas_level_colour(canvas, level) : NAME_COLOUR;
    Text title =
        text_of("%s, by %s bytes", earlier ? "before" : "kernels", level ? level->label.text : "other");
    bool started = false;
    for (guint i = 0; i < points_count(canvas->points); i++) {
        const Mark *mark = mark_in(&all[i], level);
        if (!mark || mark->is_beyond || all[i].is_earlier != earlier)
            continue;
        if (!started)
            canvas_block(canvas, title.text, title.text,
                         "points pointtype %d pointsize variable linewidth 1.3 linecolor rgb '#%s%s'", shape,
                         is_crowd(canvas) ? "60" : "", colour + 1);
        started = true;
        chart_row(canvas->chart, "%.9g %.9g %.4g", mark->at.x, mark->at.y / axis_scale(&canvas->y),
                  all[i].radius / UNIT_RADIUS);
    }
}

static void draw_changes(Canvas *canvas, const Marks *all)
{
    double scale = axis_scale(&canvas->y);
    bool has_shares = false;
    for (guint i = 0; i < points_count(canvas->points); i++) {
        guint earlier = points_at(canvas->points, i)->earlier;
        has_shares |= points_at(canvas->points, i)->time_share > 0;
        if (earlier)
            chart_command(canvas->chart,
                          "set arrow from %.9g, %.9g to %.9g, %.9g head filled size screen 0.01, 20 fixed "
                          "linewidth 1.2 linecolor rgb '" NAME_COLOUR "' front",
                          all[earlier - 1].main.at.x, all[earlier - 1].main.at.y / scale, all[i].main.at.x,
                          all[i].main.at.y / scale);
    }
    if (!has_shares)
        return;
    Text title = text_of("area: share of time (this is %g%%)", KEY_SHARE * 100);
    canvas_block(canvas, title.text, title.text, "points pointtype 7 pointsize %g linecolor rgb '#777777'",
                 WHOLE_RADIUS * sqrt(KEY_SHARE) / UNIT_RADIUS);
    canvas_row(canvas, (Point){canvas->x.from / 2, canvas->y.from / 2});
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
    for (guint i = 0, tried = 0; i < count && tried < most; i++) {
        ptrdiff_t index = order[i] - points_at(canvas->points, 0);
        if (all[index].is_earlier)
            continue;
        tried++;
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
    g_autofree Marks *all = all_marks(canvas);
    join_levels(canvas, all);
    const GArray *levels = canvas->rooflines[0]->levels;
    for (int earlier = 0; earlier <= 1; earlier++) {
        for (guint i = 0; i < levels->len; i++)
            draw_level(canvas, all, &g_array_index(levels, Roof, i), i, earlier);
        draw_level(canvas, all, NULL, 0, earlier);
    }
    draw_changes(canvas, all);
    draw_warnings(canvas, all);
    guint named = name_points(canvas, all);
    for (guint i = 0; i < points_count(canvas->points); i++)
        count -= all[i].is_earlier;
    if (named < count)
        chart_command(canvas->chart,
                      "set label '%u of %u points are named' at graph 1, 0 right offset 0, -2.6 font ',%d' "
                      "textcolor rgb '#555555'",
                      named, count, CHART_LABEL_SIZE);
}
