/* Keeps a curve's points in order. */
#include "model/curve.h"

Curve *curve_new(Unit x_unit, Unit y_unit)
{
    Curve *curve = g_new(Curve, 1);
    *curve = (Curve){.x_unit = x_unit, .y_unit = y_unit, .points = g_array_new(FALSE, FALSE, sizeof(Point))};
    return curve;
}

void curve_free(Curve *curve)
{
    g_array_unref(curve->points);
    g_free(curve);
}

void curve_add(Curve *curve, double x, double y)
{
    guint position = curve->points->len;
    while (position > 0 && curve_point(curve, position - 1).x > x)
        position--;
    Point point = {x, y};
    g_array_insert_val(curve->points, position, point);
}
