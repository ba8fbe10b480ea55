/* Draws application points on a roofline. */
#include "plots/roofline/marks.h"

#include <math.h>

#include "plots/roofline/mark_names.h"

/* The share of the time that the key's mark stands for. */
#define KEY_SHARE 0.1
#define KEY_MARK_SIZE 0.9
#define ARROW_HEAD 7.0

static const Marks *marks_at(const GArray *all, guint index)
{
    return &g_array_index(all, Marks, index);
}

static bool has_shares(const Canvas *canvas)
{
    for (guint i = 0; i < points_count(canvas->points); i++)
        if (points_at(canvas->points, i)->time_share > 0)
            return true;
    return false;
}

static void join_levels(Canvas *canvas, const GArray *all)
{
    bool started = false;
    for (guint i = 0; i < all->len; i++)
        for (int m = 1; m < marks_at(all, i)->count; m++) {
            if (!started)
                canvas_block(canvas, "one point's levels", NULL,
                             (Look){.colour = "#999999", .line_width = 0.7});
            else
                chart_row(canvas->chart, "%s", "");
            started = true;
            canvas_row(canvas, marks_at(all, i)->marks[0].at);
            canvas_row(canvas, marks_at(all, i)->marks[m].at);
        }
}

/* Areas can be compared only between marks of one shape, so colour alone tells their levels where it can. */
static Look look_for(const Canvas *canvas, const Roof *level)
{
    if (!level)
        return (Look){.colour = MARK_NAME_COLOUR, .mark = MARK_STAR, .mark_size = KEY_MARK_SIZE};
    Look look = canvas_level_look(canvas, level);
    bool is_round = canvas->count == 1 && !canvas->style->is_grey && has_shares(canvas);
    return (Look){.colour = canvas->count == 1 ? look.colour : MARK_NAME_COLOUR,
                  .mark = is_round ? MARK_DISC : look.mark,
                  .mark_size = KEY_MARK_SIZE};
}

/* `level` is NULL for the points that have none of the machine's levels. */
static void draw_level(Canvas *canvas, const GArray *all, const Roof *level, bool are_earlier)
{
    Look look = look_for(canvas, level);
    look.mark -= are_earlier && level;
    if (marks_are_crowd(canvas))
        look.colour =
            g_intern_string(text_of("#%s%s", canvas->style->is_grey ? "a0" : "60", look.colour + 1).text);
    const char *bytes = level ? level->label.text : "other";
    Text title = text_of("%s, by %s bytes", are_earlier ? "before" : "kernels", bytes),
         entry = canvas_is_narrow(canvas) ? text_of("%s bytes", bytes) : title;
    bool started = false;
    for (guint i = 0; i < all->len; i++) {
        const Mark *mark = marks_in(marks_at(all, i), level);
        if (!mark || mark->is_beyond || marks_at(all, i)->is_earlier != are_earlier)
            continue;
        if (!started)
            canvas_sized_block(canvas, title.text, are_earlier ? NULL : entry.text, look);
        started = true;
        canvas_sized_row(canvas, mark->at, marks_at(all, i)->radius);
    }
}

static void draw_flags(Canvas *canvas, const GArray *all)
{
    static const char title[] = "above its roof";
    bool started = false;
    for (guint i = 0; i < all->len; i++) {
        if (!marks_at(all, i)->is_flagged || marks_at(all, i)->count == 0)
            continue;
        if (!started)
            canvas_sized_block(canvas, title, title,
                               (Look){.colour = "#c00000", .mark = MARK_RING, .mark_size = 1.3});
        started = true;
        canvas_sized_row(canvas, marks_at(all, i)->main.at, marks_at(all, i)->radius + MARK_RING_GAP);
    }
}

static void draw_beyond(Canvas *canvas, const GArray *all)
{
    static const char title[] = "beyond the axes";
    bool started = false;
    for (guint i = 0; i < all->len; i++)
        for (int m = 0; m < marks_at(all, i)->count; m++) {
            if (!marks_at(all, i)->marks[m].is_beyond)
                continue;
            if (!started)
                canvas_block(canvas, title, title,
                             (Look){.colour = MARK_NAME_COLOUR, .mark = MARK_CROSS, .mark_size = 0.9});
            started = true;
            canvas_row(canvas, marks_at(all, i)->marks[m].at);
        }
}

/* From edge to edge where the marks lie far enough apart. A change too small for a head gets no arrow. */
static void draw_arrow(Canvas *canvas, const Marks *before, const Marks *after)
{
    Point from = labels_pixel(&canvas->labels, before->main.at),
          to = labels_pixel(&canvas->labels, after->main.at);
    double length = hypot(to.x - from.x, to.y - from.y);
    if (length < ARROW_HEAD)
        return;
    double cut = fmin(1, (length - ARROW_HEAD) / (before->radius + after->radius)) / length;
    Point start = {from.x + (to.x - from.x) * before->radius * cut,
                   from.y + (to.y - from.y) * before->radius * cut},
          end = {to.x - (to.x - from.x) * after->radius * cut, to.y - (to.y - from.y) * after->radius * cut};
    chart_command(canvas->chart,
                  "set arrow from %s to %s head filled size screen %.5f, 20 fixed linewidth 1.1 linecolor "
                  "rgb '" MARK_NAME_COLOUR "' front",
                  typeset_place(canvas->chart, start).text, typeset_place(canvas->chart, end).text,
                  ARROW_HEAD / canvas->chart->width);
}

static void draw_changes(Canvas *canvas, const GArray *all)
{
    bool has_changes = false;
    for (guint i = 0; i < all->len; i++) {
        const Marks *before = marks_earlier(canvas, all, i);
        if (before)
            draw_arrow(canvas, before, marks_at(all, i));
        has_changes |= before != NULL;
    }
    if (has_changes)
        legend_add(canvas->legend, &(Look){.colour = MARK_NAME_COLOUR, .line_width = 1.1, .is_arrow = true},
                   "from before (hollow) to after");
}

void marks_draw(Canvas *canvas, const GArray *marks)
{
    if (marks->len == 0)
        return;
    join_levels(canvas, marks);
    const GArray *levels = canvas->rooflines[0]->levels;
    for (int are_earlier = 1; are_earlier >= 0; are_earlier--) {
        for (guint i = 0; i < levels->len; i++)
            draw_level(canvas, marks, &g_array_index(levels, Roof, i), are_earlier);
        draw_level(canvas, marks, NULL, are_earlier);
    }
    draw_flags(canvas, marks);
    draw_beyond(canvas, marks);
    draw_changes(canvas, marks);
    if (has_shares(canvas))
        legend_add(canvas->legend,
                   &(Look){.colour = "#777777",
                           .mark = MARK_DISC,
                           .mark_size = marks_radius_for(canvas, KEY_SHARE) / LOOK_MARK_RADIUS},
                   text_of("area: share of time (this is %g%%)", KEY_SHARE * 100).text);
    mark_names_draw(canvas, marks);
}
