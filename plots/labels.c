/* Places labels by trying positions in turn. Labels, lines and marks are all rotated boxes in pixels. */
#include "plots/labels.h"

#include <math.h>
#include <string.h>

enum { LEFT_MARGIN = 85, RIGHT_MARGIN = 25, BOTTOM_MARGIN = 75, TOP_MARGIN = 50, SLIDE = 6, MARK_RADIUS = 5 };
#define HALF_TEXT_HEIGHT ((double)CHART_LABEL_SIZE * 0.52)
#define GAP 3.0

typedef enum { BOX_TEXT = 1, BOX_LINE = 2, BOX_MARK = 4, BOX_LEADER = 8 } BoxKind;

typedef struct {
    Point centre, along; /* along is a unit vector */
    double half_length, half_height;
    BoxKind kind;
    int anchor; /* of a level text: -1 holds its left end in place and 1 its right, however wide it comes out
                 */
} Box;

Labels labels_begin_above(Chart *chart, Axis x, Axis y, int reserved)
{
    Labels labels = {.chart = chart,
                     .x = x,
                     .y = y,
                     .left = LEFT_MARGIN,
                     .right = chart->width - RIGHT_MARGIN,
                     .bottom = BOTTOM_MARGIN + reserved,
                     .top = chart->height - TOP_MARGIN,
                     .taken = g_array_new(FALSE, FALSE, sizeof(Box))};
    chart_command(chart, "set lmargin at screen %.5f; set rmargin at screen %.5f", labels.left / chart->width,
                  labels.right / chart->width);
    chart_command(chart, "set bmargin at screen %.5f; set tmargin at screen %.5f",
                  labels.bottom / chart->height, labels.top / chart->height);
    return labels;
}

Labels labels_begin(Chart *chart, Axis x, Axis y)
{
    return labels_begin_above(chart, x, y, 0);
}

void labels_end(Labels *labels)
{
    g_array_unref(labels->taken);
}

static Point pixel_of(const Labels *labels, Point point)
{
    return (Point){labels->left + (labels->right - labels->left) * log(point.x / labels->x.from) /
                                      log(labels->x.to / labels->x.from),
                   labels->bottom + (labels->top - labels->bottom) * log(point.y / labels->y.from) /
                                        log(labels->y.to / labels->y.from)};
}

/* A little more than Arial needs: narrow letters, capitals, and characters from beyond Latin. */
double labels_text_width(const char *text)
{
    double ems = 0;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (character < 128 && strchr(" .,:;/()ijltfrI", (int)character))
            ems += 0.32;
        else if (g_unichar_iswide(character) || (character < 128 && strchr("MWmw%@", (int)character)))
            ems += 1;
        else
            ems += g_unichar_isupper(character) ? 0.72 : 0.58;
    }
    return ems * (double)CHART_LABEL_SIZE;
}

/* Half the length of the box's shadow on a unit vector. */
static double reach(const Box *box, Point direction)
{
    return box->half_length * fabs(box->along.x * direction.x + box->along.y * direction.y) +
           box->half_height * fabs(box->along.x * direction.y - box->along.y * direction.x);
}

/* Two boxes are apart exactly when their shadows are, along one of their four sides. */
static bool overlap(const Box *a, const Box *b)
{
    const Point sides[] = {a->along, {-a->along.y, a->along.x}, b->along, {-b->along.y, b->along.x}};
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++)
        if (fabs((a->centre.x - b->centre.x) * sides[i].x + (a->centre.y - b->centre.y) * sides[i].y) >
            reach(a, sides[i]) + reach(b, sides[i]))
            return false;
    return true;
}

/* `own_line` is the one line that the label may lie on, or NULL. */
static bool try_label(Labels *labels, Box box, const Box *own_line, const char *text, const char *colour)
{
    double across = reach(&box, (Point){1, 0}) + GAP, up = reach(&box, (Point){0, 1}) + GAP;
    if (!(box.centre.x - across >= labels->left && box.centre.x + across <= labels->right &&
          box.centre.y - up >= labels->bottom && box.centre.y + up <= labels->top))
        return false;
    for (guint i = 0; i < labels->taken->len; i++) {
        const Box *other = &g_array_index(labels->taken, Box, i);
        bool is_own =
            own_line && other->centre.x == own_line->centre.x && other->centre.y == own_line->centre.y;
        if (!is_own && overlap(&box, other))
            return false;
    }
    box.kind = BOX_TEXT;
    g_array_append_val(labels->taken, box);
    static const char *const alignments[] = {"left", "center", "right"};
    chart_command(labels->chart,
                  "set label %s at screen %.5f, %.5f %s rotate by %.0f font ',%d' textcolor rgb '%s' front",
                  chart_quote(text).text,
                  (box.centre.x + box.anchor * box.half_length) / labels->chart->width,
                  box.centre.y / labels->chart->height, alignments[box.anchor + 1],
                  atan2(box.along.y, box.along.x) * 180 / G_PI, CHART_LABEL_SIZE, colour);
    return true;
}

static Box line_box(const Labels *labels, Point from, Point to)
{
    Point start = pixel_of(labels, from), end = pixel_of(labels, to);
    double length = fmax(hypot(end.x - start.x, end.y - start.y), 1e-9);
    return (Box){{(start.x + end.x) / 2, (start.y + end.y) / 2},
                 {(end.x - start.x) / length, (end.y - start.y) / length},
                 length / 2,
                 1,
                 BOX_LINE,
                 0};
}

void labels_avoid_line(Labels *labels, Point from, Point to)
{
    Box box = line_box(labels, from, to);
    if (box.half_length >= 1)
        g_array_append_val(labels->taken, box);
}

void labels_avoid_disc(Labels *labels, Point at, double radius)
{
    Box box = {pixel_of(labels, at), {1, 0}, radius, radius, BOX_MARK, 0};
    g_array_append_val(labels->taken, box);
}

void labels_avoid_mark(Labels *labels, Point at)
{
    labels_avoid_disc(labels, at, MARK_RADIUS);
}

bool labels_along(Labels *labels, Point from, Point to, const char *text, const char *colour, Point *gap)
{
    Box line = line_box(labels, from, to),
        box = {.half_length = labels_text_width(text) / 2 + GAP, .half_height = HALF_TEXT_HEIGHT};
    double forwards = line.along.x < 0 ? -1 : 1,
           room = fmin(2 * (line.half_length - box.half_length), labels->chart->width);
    box.along = (Point){line.along.x * forwards, line.along.y * forwards};
    /* The last two clear marks that lie on the line. */
    static const double sides[] = {1, 0, -1, 1.4, 1.8};
    for (const double *side = sides; side < sides + G_N_ELEMENTS(sides); side++)
        for (int slide = SLIDE; slide <= room; slide += SLIDE) {
            double ahead = slide + box.half_length - line.half_length,
                   aside = *side * (HALF_TEXT_HEIGHT + GAP);
            box.centre = (Point){line.centre.x + line.along.x * ahead - box.along.y * aside,
                                 line.centre.y + line.along.y * ahead + box.along.x * aside};
            if (!try_label(labels, box, *side != 0 ? NULL : &line, text, colour))
                continue;
            if (*side == 0)
                *gap = (Point){slide / (2 * line.half_length),
                               (slide + 2 * box.half_length) / (2 * line.half_length)};
            return true;
        }
    return false;
}

/* Whether `box` meets something of one of the `kinds`, other than the marks that touch the pixel `own`. */
static bool meets(const Labels *labels, const Box *box, unsigned kinds, Point own)
{
    for (guint i = 0; i < labels->taken->len; i++) {
        const Box *other = &g_array_index(labels->taken, Box, i);
        if ((other->kind & kinds) && overlap(box, other) &&
            !(other->kind == BOX_MARK &&
              hypot(other->centre.x - own.x, other->centre.y - own.y) < (double)MARK_RADIUS))
            return true;
    }
    return false;
}

static Box level_box(const char *text)
{
    return (Box){
        .along = {1, 0}, .half_length = labels_text_width(text) / 2, .half_height = HALF_TEXT_HEIGHT};
}

/* No other mark may lie within `clearance` pixels of the text. */
static bool try_beside(Labels *labels, Point mark, double clearance, const char *text, const char *colour)
{
    static const Point directions[] = {{1, 0}, {-1, 0}, {0, -1}, {0, 1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}};
    Box box = level_box(text);
    for (const Point *way = directions; way < directions + G_N_ELEMENTS(directions); way++) {
        double apart = (double)MARK_RADIUS + (way->x != 0 && way->y != 0 ? 0.5 : GAP);
        box.centre =
            (Point){mark.x + way->x * (box.half_length + apart), mark.y + way->y * (box.half_height + apart)};
        box.anchor = -(int)way->x;
        Box around = box;
        around.half_length += clearance;
        around.half_height += clearance;
        if (!meets(labels, &around, BOX_MARK, mark) && try_label(labels, box, NULL, text, colour))
            return true;
    }
    return false;
}

bool labels_beside(Labels *labels, Point at, const char *text, const char *colour)
{
    return try_beside(labels, pixel_of(labels, at), 0, text, colour);
}

/* The leader crosses nothing of the kinds in `avoided`. */
static bool try_leader(Labels *labels, Point mark, unsigned avoided, const char *text, const char *colour)
{
    enum { SHORTEST = 20, LONGEST = 160, STEP = 10, DIRECTIONS = 24 };
    Box box = level_box(text);
    for (int length = SHORTEST; length <= LONGEST; length += STEP)
        for (int turn = 0; turn < DIRECTIONS; turn++) {
            double angle = -2 * G_PI * (turn + 0.5) / (double)DIRECTIONS;
            Point way = {cos(angle), sin(angle)}, end = {mark.x + way.x * length, mark.y + way.y * length};
            Box leader = {
                {(mark.x + end.x) / 2, (mark.y + end.y) / 2}, way, length / 2.0, 0.5, BOX_LEADER, 0};
            box.anchor = way.x > 0 ? -1 : 1;
            box.centre = (Point){end.x - box.anchor * (box.half_length + 2), end.y + way.y * GAP};
            if (meets(labels, &leader, avoided, mark) || !try_label(labels, box, NULL, text, colour))
                continue;
            g_array_append_val(labels->taken, leader);
            chart_command(labels->chart,
                          "set arrow from screen %.5f, %.5f to screen %.5f, %.5f nohead linewidth 0.6 "
                          "linecolor rgb '%s' front",
                          mark.x / labels->chart->width, mark.y / labels->chart->height,
                          end.x / labels->chart->width, end.y / labels->chart->height, colour);
            return true;
        }
    return false;
}

bool labels_name_mark(Labels *labels, Point at, const char *text, const char *colour)
{
    Point mark = pixel_of(labels, at);
    return try_beside(labels, mark, 2 * MARK_RADIUS, text, colour) ||
           try_leader(labels, mark, BOX_TEXT | BOX_LEADER | BOX_MARK, text, colour) ||
           try_leader(labels, mark, BOX_TEXT | BOX_LEADER, text, colour) ||
           try_leader(labels, mark, BOX_TEXT, text, colour);
}
