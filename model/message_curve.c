/* Chooses between the segments and the curve, and interpolates in the curve. */
#include "model/message_curve.h"

#include <math.h>
#include <string.h>

#include "model/segments.h"

bool message_errors_are_small(double median, double worst)
{
    return !(median > MOST_MEDIAN_ERROR || worst > MOST_WORST_ERROR);
}

static bool is_set(const Machine *machine, Key stem, const char *qualifiers)
{
    static const char *const members[] = {"latency", "bandwidth", "from"};
    for (size_t i = 0; i < G_N_ELEMENTS(members); i++) {
        const Figure *figure = machine_figure(machine, key_of("%s.%s%s", stem.text, members[i], qualifiers));
        if (figure && figure->source == SOURCE_SET)
            return true;
    }
    return false;
}

/* A machine without segments.error keys has the segments' errors under error. */
static double segments_error(const Machine *machine, const char *stem, const char *kind,
                             const char *qualifiers)
{
    double error = machine_value(machine, key_of("%s.segments.error.%s%s", stem, kind, qualifiers));
    return isnan(error) ? machine_value(machine, key_of("%s.error.%s%s", stem, kind, qualifiers)) : error;
}

static bool is_usable(const Curve *times)
{
    for (guint i = 0; times && i < times->points->len; i++)
        if (!(curve_point(times, i).y > 0))
            return false;
    return times && times->points->len > 1 && curve_point(times, times->points->len - 1).x > 0;
}

const Curve *message_curve(const Machine *machine, const char *stem, const char *qualifiers)
{
    const Curve *times = machine_curve(machine, key_of("%s.time%s", stem, qualifiers));
    bool is_changed = is_set(machine, key_of("%s", stem), qualifiers);
    for (int number = 1; number <= MOST_SEGMENTS; number++)
        is_changed = is_changed || is_set(machine, key_of("%s.segment%d", stem, number), qualifiers);
    bool fits = message_errors_are_small(segments_error(machine, stem, "median", qualifiers),
                                         segments_error(machine, stem, "worst", qualifiers));
    return is_changed || fits || !is_usable(times) ? NULL : times;
}

double message_curve_seconds(const Curve *times, double bytes)
{
    guint right = 0;
    while (right < times->points->len && curve_point(times, right).x < bytes)
        right++;
    if (right == 0)
        return curve_point(times, 0).y;
    Point below = curve_point(times, right - 1);
    if (right == times->points->len)
        return below.y * bytes / below.x;
    Point above = curve_point(times, right);
    return below.y + (above.y - below.y) * (bytes - below.x) / (above.x - below.x);
}

double message_count(const char *stem, int ranks)
{
    return strstr(stem, ".ring") ? 2.0 * MAX(ranks, 1) : 1;
}
