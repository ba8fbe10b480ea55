/* Where application points lie on a roofline chart. */
#ifndef RAFTER_PLOTS_ROOFLINE_MARKS_PLACE_H
#define RAFTER_PLOTS_ROOFLINE_MARKS_PLACE_H

#include "plots/roofline/canvas.h"

#define MARK_NAME_COLOUR "#222222"
/* In pixels, from a mark to the ring that flags it. */
#define MARK_RING_GAP 3.5

typedef struct {
    Point at; /* moved onto the frame if it lies beyond */
    const Roof *level;
    bool is_beyond;
} Mark;

/* One point's. */
typedef struct {
    int count; /* 0 outside the user's ranges */
    Mark marks[POINT_MOST_LEVELS];
    Mark main;     /* the one that gets the name and the arrow */
    double radius; /* in pixels */
    bool is_flagged;
    bool is_earlier; /* a later point stands for it, so it is hollow and has no name */
} Marks;

/* The steps before marks_draw, in the order in which they are due. The array holds each point's Marks.
 */
void marks_fit_axes(Canvas *canvas);
GArray *marks_reserve_room(Canvas *canvas);

/* So many that each shows only the level that allows it least, in a smaller mark. */
bool marks_are_crowd(const Canvas *canvas);

/* In pixels, for a share of the time. */
double marks_radius_for(const Canvas *canvas, double share);

/* The Marks of the same kernel before a change, if both are drawn; else NULL. */
const Marks *marks_earlier(const Canvas *canvas, const GArray *marks, guint index);

const Mark *marks_in(const Marks *marks, const Roof *level);

#endif
