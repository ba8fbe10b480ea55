/* Turned rectangles in pixels, which is what labels, lines and marks are when room is sought. */
#ifndef RAFTER_PLOTS_BOXES_H
#define RAFTER_PLOTS_BOXES_H

#include "plots/typeset.h"

typedef enum { BOX_TEXT = 1, BOX_LINE = 2, BOX_MARK = 4, BOX_LEADER = 8, BOX_ANY = 15 } BoxKind;

typedef struct {
    Point centre, along; /* along is a unit vector */
    double half_length, half_height;
    BoxKind kind;
    Align align; /* of a level text: the end that stays in place, however wide it comes out */
} Box;

Box box_of_line(Point from, Point to, BoxKind kind);
Box box_grown(Box box, double margin);
bool box_overlaps(const Box *a, const Box *b);
bool box_is_inside(const Box *box, Area area, double margin);

#endif
