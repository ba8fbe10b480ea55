/* Values against a size, a count or an intensity. */
#ifndef RAFTER_MODEL_CURVE_H
#define RAFTER_MODEL_CURVE_H

#include <glib.h>

#include "base/units.h"

typedef struct {
    double x, y; /* y is NAN where it was not measured */
} Point;

typedef struct {
    const char *key;
    Unit x_unit, y_unit;
    GArray *points; /* of Point, by rising x */
} Curve;

Curve *curve_new(Unit x_unit, Unit y_unit);
void curve_free(Curve *curve);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Curve, curve_free)

/* Keeps the points in order. */
void curve_add(Curve *curve, double x, double y);

static inline Point curve_point(const Curve *curve, guint index)
{
    return g_array_index(curve->points, Point, index);
}

#endif
