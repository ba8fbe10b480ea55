/* Works out where application points lie on the chart, and how large they are. */
#include "plots/roofline/marks_place.h"

#include <math.h>

enum { MOST_JOINED = 60 };
/* How far points may widen an axis. Set-up code with a dozen flops would squeeze the roofs into a corner. */
#define MOST_WIDENING 1000
/* In pixels: of a mark that stands for all of the time, and the least that shows. */
#define WHOLE_RADIUS 16.0
#define LEAST_RADIUS 2.2
#define NARROW_SCALE 0.72

bool marks_are_crowd(const Canvas *canvas)
{
    return points_count(canvas->points) > MOST_JOINED;
}

double marks_radius_for(const Canvas *canvas, double share)
{
    double radius = share > 0 ? fmax(LEAST_RADIUS, WHOLE_RADIUS * sqrt(fmin(share, 1)))
                              : LOOK_MARK_RADIUS * (marks_are_crowd(canvas) ? 0.55 : 1.1);
    return radius * (canvas_is_narrow(canvas) ? NARROW_SCALE : 1);
}

const Mark *marks_in(const Marks *marks, const Roof *level)
{
    for (int m = 0; m < marks->count; m++)
        if (marks->marks[m].level == level)
            return &marks->marks[m];
    return NULL;
}

/* What lies beyond a range that the user gave is left out. */
static void add_mark(const Canvas *canvas, Marks *marks, Point at, const Roof *level)
{
    Point inside = {CLAMP(at.x, canvas->x.from, canvas->x.to), CLAMP(at.y, canvas->y.from, canvas->y.to)};
    if (isnan(at.x) || isnan(at.y) || (canvas->style->xrange && inside.x != at.x) ||
        (canvas->style->yrange && inside.y != at.y) || marks_in(marks, level))
        return;
    bool is_beyond = inside.x != at.x || inside.y != at.y;
    /* gnuplot may round a mark on the frame out of it. */
    inside = (Point){CLAMP(at.x, canvas->x.from * 1.0001, canvas->x.to / 1.0001),
                     CLAMP(at.y, canvas->y.from * 1.0001, canvas->y.to / 1.0001)};
    marks->marks[marks->count++] = (Mark){inside, level, is_beyond};
}

/* A point has a mark for each level that is drawn, and failing that for the one that allows it least. */
static Marks marks_of(const Canvas *canvas, const AppPoint *point)
{
    const Roofline *roofline = canvas->rooflines[0];
    Place place = point_place(point, roofline);
    Marks marks = {.radius = marks_radius_for(canvas, point->time_share),
                   .is_flagged = place.exceeded && canvas->count == 1};
    int most = marks_are_crowd(canvas) ? 1 : POINT_MOST_LEVELS;
    if (!place.level || canvas_shows(canvas, place.level))
        add_mark(canvas, &marks, (Point){place.intensity, point->rate}, place.level);
    for (int i = 0; i < point->levels && marks.count < most && place.level && !roofline->level_is_named;
         i++) {
        const Roof *level = intensity_roof(&point->intensities[i], roofline);
        if (level && canvas_shows(canvas, level) && isfinite(point->intensities[i].value))
            add_mark(canvas, &marks, (Point){point->intensities[i].value, point->rate}, level);
    }
    if (marks.count == 0)
        add_mark(canvas, &marks, (Point){place.intensity, point->rate}, place.level);
    marks.main = marks.marks[0];
    return marks;
}

const Marks *marks_earlier(const Canvas *canvas, const GArray *marks, guint index)
{
    guint earlier = points_at(canvas->points, index)->earlier;
    if (earlier == 0 || earlier > marks->len || g_array_index(marks, Marks, index).count == 0)
        return NULL;
    const Marks *before = &g_array_index(marks, Marks, earlier - 1);
    return before->count > 0 ? before : NULL;
}

/* Makes the furthest level that both have the main one, and the earlier point's only one. */
static void pair(const Canvas *canvas, Marks *before, Marks *after)
{
    const GArray *levels = canvas->rooflines[0]->levels;
    for (guint i = 0; i < levels->len; i++) {
        const Roof *level = &g_array_index(levels, Roof, i);
        if (marks_in(before, level) && marks_in(after, level)) {
            before->main = *marks_in(before, level);
            after->main = *marks_in(after, level);
        }
    }
    before->marks[0] = before->main;
    before->count = 1;
    before->is_earlier = true;
    before->is_flagged = false;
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

GArray *marks_reserve_room(Canvas *canvas)
{
    guint count = points_count(canvas->points);
    GArray *all = g_array_sized_new(FALSE, FALSE, sizeof(Marks), count);
    for (guint i = 0; i < count; i++) {
        Marks marks = marks_of(canvas, points_at(canvas->points, i));
        g_array_append_val(all, marks);
    }
    for (guint i = 0; i < count; i++)
        if (marks_earlier(canvas, all, i))
            pair(canvas, &g_array_index(all, Marks, points_at(canvas->points, i)->earlier - 1),
                 &g_array_index(all, Marks, i));
    for (guint i = 0; i < count; i++) {
        const Marks *marks = &g_array_index(all, Marks, i), *before = marks_earlier(canvas, all, i);
        if (before)
            labels_avoid_line(&canvas->labels, before->main.at, marks->main.at);
        if (marks->count > 0 && marks->is_flagged)
            labels_avoid_disc(&canvas->labels, marks->main.at, marks->radius + MARK_RING_GAP);
        for (int m = 0; m < marks->count; m++) {
            labels_avoid_disc(&canvas->labels, marks->marks[m].at, marks->radius + 0.5);
            labels_avoid_line(&canvas->labels, marks->main.at, marks->marks[m].at);
        }
    }
    return all;
}
