/* Axes: their ranges, scales and ticks, from the unit of what they show. */
#ifndef RAFTER_AXIS_H
#define RAFTER_AXIS_H

#include "plots/chart.h"

typedef struct {
    const char *label; /* the unit is added to it */
    Unit unit;
    bool log;
    double from, to;   /* in base units; start them at 0 and let axis_include widen them */
    int most_ticks;    /* labelled ones on a logarithmic axis; 0 suits a whole chart */
    double written_to; /* `to` when the data were written, if the range has changed since; else 0 */
} Axis;

typedef struct {
    double value; /* in base units */
    Text text;    /* empty for a minor one */
    bool is_major;
} AxisTick;

/* Widens the range to hold `value`, unless the axis cannot show it. */
void axis_include(Axis *axis, double value);

bool axis_can_show(const Axis *axis, double value);

/* What a value in base units is divided by in the chart's data and commands: 1e9 for GB/s. */
double axis_scale(const Axis *axis);

/* Where a value lies: 0 at the start of the range and 1 at its end. */
double axis_part(const Axis *axis, double value);

/* The label with its unit. */
Text axis_name(const Axis *axis);

/* An array of AxisTick, rising. */
GArray *axis_ticks(const Axis *axis);

/* Takes "A:B" from the user's `flag`. A plain number is in the unit that the axis shows, and an end that is
 * left out stays. A NULL text changes nothing. */
bool axis_set_range(Axis *axis, const char *flag, const char *text, GError **error);

/* Sets only the scale and range. */
void axis_apply_range(Chart *chart, const char *name, const Axis *axis);

/* Sets label, scale, range and ticks. `name` is "x", "y" or "cb". */
void axis_apply(Chart *chart, const char *name, const Axis *axis);

#endif
