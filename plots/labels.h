/* Finds room for labels in a frame, so that none covers another label, a line or a mark. */
#ifndef RAFTER_LABELS_H
#define RAFTER_LABELS_H

#include "plots/axis.h"
#include "plots/typeset.h"

/* Points are in base units throughout. A function that places a text returns false when there is no room. */
typedef struct {
    Chart *chart;
    Axis x, y;
    Area inside;
    GArray *taken;
} Labels;

/* `inside` is what frame_draw gave. */
Labels labels_begin_in(Chart *chart, Axis x, Axis y, Area inside);
void labels_end(Labels *labels);

Point labels_pixel(const Labels *labels, Point at);
bool labels_shows(const Labels *labels, Point at);

void labels_avoid_line(Labels *labels, Point from, Point to);
void labels_avoid_mark(Labels *labels, Point at);
/* For a mark of another size than the usual. `radius` is in pixels. */
void labels_avoid_disc(Labels *labels, Point at, double radius);

/* Writes `text` along the line, as near `from` as there is room, on a side where no other line could be taken
 * for its own. If the text has to lie on the line, `gap` gets the parts of the line's length at which the
 * caller must break and resume it. */
bool labels_along(Labels *labels, Point from, Point to, bool prefers_below, const char *text,
                  const char *colour, Point *gap);

/* Writes it level, with a thin arrow to the line. */
bool labels_point_at_line(Labels *labels, Point from, Point to, const char *text, const char *colour);

bool labels_beside(Labels *labels, Point at, const char *text, const char *colour);
/* The same, but only where no other mark is near enough to be taken for its own. */
bool labels_clearly_beside(Labels *labels, Point at, const char *text, const char *colour);

/* As close above the point as it can be, starting there. */
bool labels_above(Labels *labels, Point at, const char *text, const char *colour);

/* Centred on the point, or just over it. */
bool labels_centre(Labels *labels, Point at, bool is_over, const char *text);

/* For one mark among many: where a reader could take the text for another's, or there is no room, it goes
 * further away with a thin line to the mark. The first lets that line cross no other mark or leader. */
bool labels_name_mark_clearly(Labels *labels, Point at, const char *text, const char *colour);
bool labels_name_mark(Labels *labels, Point at, const char *text, const char *colour);

#endif
