/* Holds a constant, a line in log p and a line in p against the times. */
#include "fit/growth.h"

#include <math.h>

#include "fit/message_fit.h"

enum { LEAST_COUNTS = 4 };
/* Times within this ratio of each other are constant. */
#define CONSTANT_RATIO 1.25
/* A law must fit this well, and this many times better than the other. */
#define MOST_ERROR 0.25
#define LEAST_ADVANTAGE 1.5

/* The rounds of a tree, and the partners of a rank, beyond the one that two ranks need. Counting from there
 * lets the constrained line take a time that is proportional to either. */
static double further_rounds(double ranks)
{
    return log2(ranks) - 1;
}

static double further_partners(double ranks)
{
    return ranks - 2;
}

/* The root mean square of the relative errors. */
static double error_of_law(const Curve *times, double (*steps)(double ranks))
{
    g_autoptr(Curve) by_steps = curve_new(UNIT_COUNT, UNIT_SECONDS);
    for (guint i = 0; i < times->points->len; i++)
        curve_add(by_steps, steps(curve_point(times, i).x), curve_point(times, i).y);
    MessageFit fit;
    if (!message_fit(by_steps, 1, &fit))
        return INFINITY;
    double sum = 0;
    for (guint i = 0; i < by_steps->points->len; i++) {
        Point point = curve_point(by_steps, i);
        sum += pow(segments_seconds(&fit.segments, point.x) / point.y - 1, 2);
    }
    return sqrt(sum / by_steps->points->len);
}

static bool is_constant(const Curve *times)
{
    double least = INFINITY, most = 0;
    for (guint i = 0; i < times->points->len; i++) {
        least = fmin(least, curve_point(times, i).y);
        most = fmax(most, curve_point(times, i).y);
    }
    return most <= CONSTANT_RATIO * least;
}

static Growth best_law(const Curve *times)
{
    if (is_constant(times))
        return GROWTH_CONSTANT;
    double logarithmic = error_of_law(times, further_rounds), linear = error_of_law(times, further_partners);
    double better = fmin(logarithmic, linear);
    if (better > MOST_ERROR || better * LEAST_ADVANTAGE > fmax(logarithmic, linear))
        return GROWTH_UNRESOLVED;
    return logarithmic < linear ? GROWTH_LOGARITHMIC : GROWTH_LINEAR;
}

const char *growth_name(double value)
{
    static const char *const names[] = {"constant", "logarithmic", "linear", "no one law fits the times"};
    return names[(int)CLAMP(value, 0, (double)GROWTH_UNRESOLVED)];
}

Growth growth_of(const Curve *times, const char **text)
{
    if (times->points->len < LEAST_COUNTS) {
        *text = "too few rank counts to tell";
        return GROWTH_UNRESOLVED;
    }
    Growth growth = best_law(times);
    *text = growth_name((double)growth);
    return growth;
}
