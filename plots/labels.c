/* Places labels by trying positions in turn. */
#include "plots/labels.h"

#include <math.h>

#include "plots/boxes.h"

#define HALF_TEXT_HEIGHT ((double)CHART_LABEL_SIZE * 0.52)
#define GAP 3.0
#define MARK_RADIUS 5.0
#define ARROW_HEAD 6.0
enum {
    SLIDE = 5,
    SHORTEST_LEADER = 14,
    LONGEST_LEADER = 160,
    LONGEST_CLEAR_LEADER = 80,
    LEADER_STEP = 8,
    LEADER_DIRECTIONS = 24
};

Labels labels_begin_in(Chart *chart, Axis x, Axis y, Area inside)
{
    return (Labels){chart, x, y, inside, g_array_new(FALSE, FALSE, sizeof(Box))};
}

void labels_end(Labels *labels)
{
    g_array_unref(labels->taken);
}

Point labels_pixel(const Labels *labels, Point at)
{
    Area inside = labels->inside;
    return (Point){inside.left + (inside.right - inside.left) * axis_part(&labels->x, at.x),
                   inside.bottom + (inside.top - inside.bottom) * axis_part(&labels->y, at.y)};
}

bool labels_shows(const Labels *labels, Point at)
{
    return at.x >= labels->x.from && at.x <= labels->x.to && at.y >= labels->y.from && at.y <= labels->y.to;
}

static Box line_box(const Labels *labels, Point from, Point to)
{
    return box_of_line(labels_pixel(labels, from), labels_pixel(labels, to), BOX_LINE);
}

static Box text_box(const Labels *labels, const char *text)
{
    return (Box){.along = {1, 0},
                 .half_length = typeset_width(labels->chart, text, CHART_LABEL_SIZE) / 2,
                 .half_height = HALF_TEXT_HEIGHT,
                 .kind = BOX_TEXT};
}

void labels_avoid_line(Labels *labels, Point from, Point to)
{
    Box box = line_box(labels, from, to);
    if (box.half_length >= 1)
        g_array_append_val(labels->taken, box);
}

void labels_avoid_disc(Labels *labels, Point at, double radius)
{
    Box box = {labels_pixel(labels, at), {1, 0}, radius, radius, BOX_MARK, ALIGN_CENTRE};
    g_array_append_val(labels->taken, box);
}

void labels_avoid_mark(Labels *labels, Point at)
{
    labels_avoid_disc(labels, at, MARK_RADIUS);
}

/* A line is its own box; a mark's own are those that cover its centre. */
static bool is_own(const Box *other, const Box *own)
{
    if (!own || other->kind != own->kind)
        return false;
    double apart = hypot(other->centre.x - own->centre.x, other->centre.y - own->centre.y);
    return own->kind == BOX_MARK ? apart < other->half_length * G_SQRT2 : apart == 0;
}

static bool meets(const Labels *labels, Box box, unsigned kinds, const Box *own)
{
    for (guint i = 0; i < labels->taken->len; i++) {
        const Box *other = &g_array_index(labels->taken, Box, i);
        if ((other->kind & kinds) && box_overlaps(&box, other) && !is_own(other, own))
            return true;
    }
    return false;
}

/* `own_line` is the one line that the label may lie on, or NULL. */
static bool try_label(Labels *labels, Box box, const Box *own_line, const char *text, const char *colour)
{
    if (!box_is_inside(&box, labels->inside, GAP - 1) || meets(labels, box, BOX_ANY, own_line))
        return false;
    typeset_text(labels->chart, (Point){box.centre.x + (int)box.align * box.half_length, box.centre.y},
                 (Type){CHART_LABEL_SIZE, box.align, atan2(box.along.y, box.along.x) * 180 / G_PI, colour},
                 text);
    /* Two texts in a row must not read as one. */
    box.half_length += GAP;
    g_array_append_val(labels->taken, box);
    return true;
}

typedef struct {
    double aside;     /* in steps that clear the line; under 1 the line is broken for the text */
    double clearance; /* from other lines, in pixels */
} Attempt;

/* Where another line could be taken for the text's own: around it, and between it and its line, which is
 * `aside` pixels below. */
static Box surroundings(Box box, double aside, const Attempt *attempt)
{
    if (fabs(attempt->aside) < 1)
        return box_grown(box, attempt->clearance / 2);
    double near = 1.2, far = fabs(aside) + box.half_height + attempt->clearance;
    double shift = copysign((near + far) / 2, aside) - aside;
    box.centre = (Point){box.centre.x - box.along.y * shift, box.centre.y + box.along.x * shift};
    box.half_height = (far - near) / 2;
    return box;
}

bool labels_along(Labels *labels, Point from, Point to, bool prefers_below, const char *text,
                  const char *colour, Point *gap)
{
    static const Attempt attempts[] = {{1, 7},    {-1, 7},  {0, 2},    {1, 1}, {-1, 1}, {0, 0},   {0.3, 0},
                                       {-0.3, 0}, {0.6, 0}, {-0.6, 0}, {1, 0}, {-1, 0}, {1.5, 4}, {-1.5, 4}};
    Box line = line_box(labels, from, to), box = text_box(labels, text);
    double forwards = line.along.x < 0 ? -1 : 1, half = box.half_length + GAP;
    box.along = (Point){line.along.x * forwards, line.along.y * forwards};
    for (const Attempt *attempt = attempts; attempt < attempts + G_N_ELEMENTS(attempts); attempt++)
        for (int slide = SLIDE; slide <= 2 * (line.half_length - half); slide += SLIDE) {
            double side = prefers_below ? -attempt->aside : attempt->aside;
            double ahead = slide + half - line.half_length, aside = side * (HALF_TEXT_HEIGHT + GAP - 0.5);
            bool breaks = fabs(attempt->aside) < 1;
            box.centre = (Point){line.centre.x + line.along.x * ahead - box.along.y * aside,
                                 line.centre.y + line.along.y * ahead + box.along.x * aside};
            if (meets(labels, surroundings(box, aside, attempt), BOX_LINE, &line) ||
                !try_label(labels, box, breaks ? &line : NULL, text, colour))
                continue;
            if (breaks)
                *gap = (Point){slide / (2 * line.half_length), (slide + 2 * half) / (2 * line.half_length)};
            return true;
        }
    return false;
}

/* The largest of the marks at the point. */
static Box mark_box(const Labels *labels, Point at)
{
    Box mark = {labels_pixel(labels, at), {1, 0}, GAP, GAP, BOX_MARK, ALIGN_CENTRE};
    for (guint i = 0; i < labels->taken->len; i++) {
        const Box *other = &g_array_index(labels->taken, Box, i);
        if (other->kind == BOX_MARK && other->centre.x == mark.centre.x && other->centre.y == mark.centre.y &&
            other->half_length > mark.half_length)
            mark = *other;
    }
    return mark;
}

/* No other mark may lie within `clearance` pixels of the text. */
static bool try_beside(Labels *labels, const Box *mark, double clearance, const char *text,
                       const char *colour)
{
    static const Point directions[] = {{1, 0}, {-1, 0}, {0, -1}, {0, 1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}};
    Box box = text_box(labels, text);
    for (const Point *way = directions; way < directions + G_N_ELEMENTS(directions); way++) {
        double apart = mark->half_length + (way->x != 0 && way->y != 0 ? 0.5 : GAP - 1);
        box.centre = (Point){mark->centre.x + way->x * (box.half_length + apart),
                             mark->centre.y + way->y * (box.half_height + apart)};
        box.align = (Align)(-(int)way->x);
        if (!meets(labels, box_grown(box, clearance), BOX_MARK, mark) &&
            try_label(labels, box, NULL, text, colour))
            return true;
    }
    return false;
}

bool labels_beside(Labels *labels, Point at, const char *text, const char *colour)
{
    Box mark = mark_box(labels, at);
    return try_beside(labels, &mark, 0, text, colour);
}

bool labels_clearly_beside(Labels *labels, Point at, const char *text, const char *colour)
{
    Box mark = mark_box(labels, at);
    return try_beside(labels, &mark, 1.6 * MARK_RADIUS, text, colour);
}

bool labels_above(Labels *labels, Point at, const char *text, const char *colour)
{
    enum { MOST_LIFTS = 7 };
    Point pixel = labels_pixel(labels, at);
    Box box = text_box(labels, text);
    for (int lift = 1; lift <= MOST_LIFTS; lift++)
        for (int shift = 0; shift <= box.half_length; shift += SLIDE) {
            box.centre = (Point){pixel.x + box.half_length + shift, pixel.y + HALF_TEXT_HEIGHT + lift * GAP};
            if (try_label(labels, box, NULL, text, colour))
                return true;
        }
    return false;
}

bool labels_centre(Labels *labels, Point at, bool is_over, const char *text)
{
    Box box = text_box(labels, text);
    box.centre = labels_pixel(labels, at);
    box.centre.y += is_over ? HALF_TEXT_HEIGHT + 1 : 0;
    bool is_inside = box_is_inside(&box, labels->inside, -1);
    if (is_inside)
        typeset_text(labels->chart, box.centre, (Type){.size = CHART_LABEL_SIZE}, text);
    return is_inside;
}

/* The leader reaches `length` beyond the mark's edge, and crosses nothing of the kinds in `avoided`. Where
 * `mark` is a spot on a line, it has a head. */
static bool try_leader(Labels *labels, const Box *mark, int length, unsigned avoided, const char *text,
                       const char *colour)
{
    Box box = text_box(labels, text);
    for (int turn = 0; turn < LEADER_DIRECTIONS; turn++) {
        double angle = -2 * G_PI * (turn + 0.5) / (double)LEADER_DIRECTIONS,
               reach = mark->half_length + length;
        Point way = {cos(angle), sin(angle)},
              end = {mark->centre.x + way.x * reach, mark->centre.y + way.y * reach};
        Box leader = box_of_line(mark->centre, end, BOX_LEADER);
        box.align = way.x > 0 ? ALIGN_LEFT : ALIGN_RIGHT;
        box.centre = (Point){end.x - (int)box.align * (box.half_length + 2), end.y + way.y * GAP};
        if (meets(labels, leader, avoided, mark) || !try_label(labels, box, NULL, text, colour))
            continue;
        g_array_append_val(labels->taken, leader);
        chart_command(labels->chart, "set arrow from %s to %s %s linewidth 0.6 linecolor rgb '%s' front",
                      typeset_place(labels->chart, mark->centre).text, typeset_place(labels->chart, end).text,
                      mark->kind == BOX_LINE ? text_of("backhead filled size screen %.5f, 18 fixed",
                                                       ARROW_HEAD / labels->chart->width)
                                                   .text
                                             : "nohead",
                      colour);
        return true;
    }
    return false;
}

static int longest_leader(const Labels *labels)
{
    return (int)fmin((double)LONGEST_LEADER, (labels->inside.right - labels->inside.left) / 5);
}

static bool try_leaders(Labels *labels, const Box *mark, unsigned avoided, const char *text,
                        const char *colour)
{
    int longest = MIN(longest_leader(labels), avoided & BOX_MARK ? LONGEST_CLEAR_LEADER : LONGEST_LEADER);
    for (int length = SHORTEST_LEADER; length <= longest; length += LEADER_STEP)
        if (try_leader(labels, mark, length, avoided, text, colour))
            return true;
    return false;
}

bool labels_point_at_line(Labels *labels, Point from, Point to, const char *text, const char *colour)
{
    enum { STOPS = 12 };
    Box line = line_box(labels, from, to);
    for (int length = SHORTEST_LEADER; length <= longest_leader(labels); length += LEADER_STEP)
        for (int stop = STOPS - 1; stop > 0; stop--) {
            double ahead = line.half_length * (2.0 * stop / (double)STOPS - 1);
            Box spot = {{line.centre.x + line.along.x * ahead, line.centre.y + line.along.y * ahead},
                        {1, 0},
                        2,
                        2,
                        BOX_LINE,
                        ALIGN_CENTRE};
            if (!meets(labels, box_grown(spot, GAP), BOX_MARK | BOX_TEXT, NULL) &&
                try_leader(labels, &spot, length, BOX_TEXT | BOX_LEADER | BOX_MARK, text, colour))
                return true;
        }
    return false;
}

bool labels_name_mark_clearly(Labels *labels, Point at, const char *text, const char *colour)
{
    Box mark = mark_box(labels, at);
    return labels_clearly_beside(labels, at, text, colour) ||
           try_leaders(labels, &mark, BOX_TEXT | BOX_LEADER | BOX_MARK, text, colour);
}

bool labels_name_mark(Labels *labels, Point at, const char *text, const char *colour)
{
    Box mark = mark_box(labels, at);
    return labels_name_mark_clearly(labels, at, text, colour) ||
           try_leaders(labels, &mark, BOX_TEXT | BOX_LEADER, text, colour) ||
           try_leaders(labels, &mark, BOX_TEXT, text, colour);
}
