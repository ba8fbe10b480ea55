/* A robust centre and width, and what figures' ranges add to them. */
#include "fit/scatter.h"

#include <math.h>

#include "base/statistics.h"

/* Of a normal distribution: its standard deviation over its median deviation, and over the standard deviation
 * of what lies within BELONGING_WIDTHS. */
#define WIDTH_PER_MEDIAN_DEVIATION 1.4826
#define WIDTH_PER_TRIMMED_WIDTH 1.014
#define BELONGING_WIDTHS 3.0
#define UNSTATED_REACH 0.05
/* With this many values the ranges count in full. */
#define FEWEST_VALUES 2.0
enum { TRIMMING_PASSES = 3 };

/* The shortest stretch that holds most of the values. Unlike the median, it stays in the middle of the main
 * crowd when a third of the values lie to one side. */
static Scatter shortest_half(const double *sorted, guint count)
{
    guint span = count / 2, best = 0;
    for (guint first = 1; first + span < count; first++)
        if (sorted[first + span] - sorted[first] <= sorted[best + span] - sorted[best])
            best = first;
    return (Scatter){(sorted[best] + sorted[best + span]) / 2,
                     WIDTH_PER_MEDIAN_DEVIATION * (sorted[best + span] - sorted[best]) / 2};
}

static Scatter trimmed(const double *sorted, guint count, Scatter rough)
{
    /* A small sample's shortest half is short by chance. */
    double reach = BELONGING_WIDTHS * (1 + 4.0 / count) * rough.width + 1e-9, squares = 0;
    guint first = 0, end = count;
    while (first + 1 < end && sorted[first] < rough.centre - reach)
        first++;
    while (first + 1 < end && sorted[end - 1] > rough.centre + reach)
        end--;
    double centre = (sorted[(first + end - 1) / 2] + sorted[(first + end) / 2]) / 2;
    for (guint i = first; i < end; i++)
        squares += (sorted[i] - centre) * (sorted[i] - centre);
    return (Scatter){centre, WIDTH_PER_TRIMMED_WIDTH * sqrt(squares / MAX(1, end - first - 1))};
}

Scatter scatter_of(GArray *values)
{
    numbers_sort(values);
    const double *sorted = &g_array_index(values, double, 0);
    Scatter scatter = shortest_half(sorted, values->len);
    for (int pass = 0; pass < TRIMMING_PASSES; pass++)
        scatter = trimmed(sorted, values->len, scatter);
    return scatter;
}

static double reach(const Figure *figure, bool to_high)
{
    if (!figure->has_range || !(figure->low > 0) || !(figure->value > 0) || isinf(figure->high))
        return UNSTATED_REACH;
    /* A range that misses its value still tells how wide it is. */
    if (figure->value < figure->low || figure->value > figure->high)
        return log(figure->high / figure->low) / 2;
    return to_high ? log(figure->high / figure->value) : log(figure->value / figure->low);
}

double scatter_reach_up(const Figure *figure)
{
    return reach(figure, figure->unit != UNIT_SECONDS);
}

double scatter_reach_down(const Figure *figure)
{
    return reach(figure, figure->unit == UNIT_SECONDS);
}

double scatter_cautious_width(double width, double usual_reach, guint count)
{
    return hypot(width, usual_reach / DEVIATIONS_PER_REACH * fmin(1, FEWEST_VALUES / count));
}

double scatter_own_doubt(double reach, double usual_reach)
{
    return sqrt(fmax(0, reach * reach - usual_reach * usual_reach));
}
