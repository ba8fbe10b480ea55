/* Quantiles. */
#include "base/statistics.h"

#include <math.h>

GArray *numbers_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(double));
}

void numbers_add(GArray *numbers, double value)
{
    g_array_append_val(numbers, value);
}

static int ascending(const void *a, const void *b)
{
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

void numbers_sort(GArray *numbers)
{
    g_array_sort(numbers, ascending);
}

double numbers_quantile(GArray *numbers, double fraction)
{
    if (numbers->len == 0)
        return NAN;
    numbers_sort(numbers);
    double position = fraction * (numbers->len - 1);
    double below = g_array_index(numbers, double, (guint)floor(position));
    double above = g_array_index(numbers, double, (guint)ceil(position));
    return below == above ? below : below + (above - below) * (position - floor(position));
}

double numbers_median(GArray *numbers)
{
    return numbers_quantile(numbers, 0.5);
}
