/* Names the points that took longest. One without room for its name gets a number, which the key explains. */
#include "plots/roofline/mark_names.h"

#include <math.h>

enum {
    MOST_NAMED = 30,
    MOST_NAMED_IN_CROWD = 12,
    NAME_CHARACTERS = 32,
    NARROW_NAME_CHARACTERS = 24,
    KEY_NAME_CHARACTERS = 36
};

typedef struct {
    guint index;
    double weight;
} Candidate;

static int heaviest_first(const void *a, const void *b)
{
    const Candidate *left = a, *right = b;
    if (left->weight != right->weight)
        return left->weight < right->weight ? 1 : -1;
    return (left->index > right->index) - (left->index < right->index);
}

static GArray *candidates_of(const Canvas *canvas, const GArray *marks, guint *outside)
{
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    for (guint i = 0; i < marks->len; i++) {
        const AppPoint *point = points_at(canvas->points, i);
        Candidate candidate = {i, point->time_share > 0 ? point->time_share : fmax(point->seconds, 0)};
        *outside += g_array_index(marks, Marks, i).count == 0;
        if (g_array_index(marks, Marks, i).count > 0 && !g_array_index(marks, Marks, i).is_earlier)
            g_array_append_val(candidates, candidate);
    }
    g_array_sort(candidates, heaviest_first);
    return candidates;
}

/* A name at either end of a point's row of marks is as clear as at its main one. In a crowd every leader
 * crosses marks. */
static bool place_name(Canvas *canvas, const Marks *marks, const char *name)
{
    if (marks_are_crowd(canvas))
        return labels_name_mark(&canvas->labels, marks->main.at, name, MARK_NAME_COLOUR);
    for (int m = marks->count; m-- > 0;)
        if (labels_clearly_beside(&canvas->labels, marks->marks[m].at, name, MARK_NAME_COLOUR))
            return true;
    for (int m = marks->count; m-- > 0;)
        if (labels_name_mark_clearly(&canvas->labels, marks->marks[m].at, name, MARK_NAME_COLOUR))
            return true;
    return false;
}

static bool place_number(Canvas *canvas, const Marks *marks, const char *name, guint number)
{
    Text text = text_of("%u", number);
    if (!place_name(canvas, marks, text.text) &&
        !labels_name_mark(&canvas->labels, marks->main.at, text.text, MARK_NAME_COLOUR))
        return false;
    legend_add(canvas->legend, NULL, text_of("%u: %s", number, name).text);
    return true;
}

static void stress_named(Canvas *canvas, const GArray *named)
{
    static const char title[] = "named kernels";
    canvas_block(canvas, title, title,
                 (Look){.colour = MARK_NAME_COLOUR, .mark = MARK_DISC, .mark_size = 0.55});
    for (guint i = 0; i < named->len; i++)
        canvas_row(canvas, g_array_index(named, Point, i));
}

static GStrv short_names_for(const Canvas *canvas)
{
    return points_short_names(canvas->points,
                              canvas_is_narrow(canvas) ? NARROW_NAME_CHARACTERS : NAME_CHARACTERS);
}

void mark_names_fit_axis(Canvas *canvas)
{
    if (points_count(canvas->points) == 0 || marks_are_crowd(canvas))
        return;
    g_auto(GStrv) names = short_names_for(canvas);
    double end = canvas->x.to;
    for (guint i = 0; names[i]; i++) {
        const AppPoint *point = points_at(canvas->points, i);
        double width = typeset_width(canvas->chart, names[i], CHART_LABEL_SIZE) +
                       marks_radius_for(canvas, point->time_share);
        /* In a column, room beyond the last mark of a row would squeeze the roofs into a corner. */
        for (int level = 0; level < (canvas_is_narrow(canvas) ? MIN(point->levels, 1) : point->levels);
             level++)
            if (point->intensities[level].value <= end)
                canvas_leave_room_right(canvas, point->intensities[level].value,
                                        fmin(width, canvas->chart->width * 0.3));
    }
}

void mark_names_draw(Canvas *canvas, const GArray *marks)
{
    bool is_narrow = canvas_is_narrow(canvas);
    guint outside = 0, numbers = 0,
          most = (guint)(marks_are_crowd(canvas) ? MOST_NAMED_IN_CROWD : MOST_NAMED) / (is_narrow ? 2U : 1U);
    g_autoptr(GArray) candidates = candidates_of(canvas, marks, &outside),
                      named = g_array_new(FALSE, FALSE, sizeof(Point));
    g_auto(GStrv) names = short_names_for(canvas);
    g_auto(GStrv) key_names = points_short_names(canvas->points, KEY_NAME_CHARACTERS);
    for (guint i = 0; i < MIN(candidates->len, most); i++) {
        guint index = g_array_index(candidates, Candidate, i).index;
        const Marks *own = &g_array_index(marks, Marks, index);
        if (!place_name(canvas, own, names[index])) {
            if (!place_number(canvas, own, key_names[index], numbers + 1))
                continue;
            numbers++;
        }
        g_array_append_val(named, own->main.at);
    }
    if (marks_are_crowd(canvas) && named->len > 0)
        stress_named(canvas, named);
    if (named->len < candidates->len)
        legend_add(canvas->legend, NULL,
                   text_of("%u of %u points are named", named->len, candidates->len).text);
    if (outside > 0)
        legend_add(canvas->legend, NULL,
                   text_of("%u point%s outside the ranges", outside, outside == 1 ? " lies" : "s lie").text);
}
