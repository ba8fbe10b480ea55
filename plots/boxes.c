/* Tests turned rectangles against each other. */
#include "plots/boxes.h"

#include <math.h>

Box box_of_line(Point from, Point to, BoxKind kind)
{
    double length = fmax(hypot(to.x - from.x, to.y - from.y), 1e-9);
    return (Box){.centre = {(from.x + to.x) / 2, (from.y + to.y) / 2},
                 .along = {(to.x - from.x) / length, (to.y - from.y) / length},
                 .half_length = length / 2,
                 .half_height = kind == BOX_LEADER ? 0.5 : 1,
                 .kind = kind};
}

Box box_grown(Box box, double margin)
{
    box.half_length += margin;
    box.half_height += margin;
    return box;
}

/* Half the length of the box's shadow on a unit vector. */
static double reach(const Box *box, Point direction)
{
    return box->half_length * fabs(box->along.x * direction.x + box->along.y * direction.y) +
           box->half_height * fabs(box->along.x * direction.y - box->along.y * direction.x);
}

/* Two boxes are apart exactly when their shadows are, along one of their four sides. */
bool box_overlaps(const Box *a, const Box *b)
{
    const Point sides[] = {a->along, {-a->along.y, a->along.x}, b->along, {-b->along.y, b->along.x}};
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++)
        if (fabs((a->centre.x - b->centre.x) * sides[i].x + (a->centre.y - b->centre.y) * sides[i].y) >
            reach(a, sides[i]) + reach(b, sides[i]))
            return false;
    return true;
}

bool box_is_inside(const Box *box, Area area, double margin)
{
    double across = reach(box, (Point){1, 0}) + margin, up = reach(box, (Point){0, 1}) + margin;
    return box->centre.x - across >= area.left && box->centre.x + across <= area.right &&
           box->centre.y - up >= area.bottom && box->centre.y + up <= area.top;
}
