/* Writes the gnuplot commands for an axis. */
#include "plots/axis.h"

#include <math.h>

#include "base/quantity.h"

enum { MOST_TICKS = 10 };
/* What a user's range may span. Ends closer than the first part of the upper one give ticks that read alike.
 */
#define LEAST_SPAN 0.01
#define LEAST_END 1e-30
#define MOST_END 1e30

bool axis_can_show(const Axis *axis, double value)
{
    return isfinite(value) && (!axis->log || value > 0);
}

void axis_include(Axis *axis, double value)
{
    if (!axis_can_show(axis, value))
        return;
    axis->from = axis->log && axis->to == 0 ? value : fmin(axis->from, value);
    axis->to = fmax(axis->to, value);
}

/* Sizes, and times on a logarithmic axis, carry their unit on each tick instead. */
static const char *shown_unit(const Axis *axis, double *scale)
{
    static const struct {
        Unit unit;
        double below, scale;
        const char *name;
    } shown[] = {
        {UNIT_FLOPS_PER_SECOND, INFINITY, 1e9, "GFLOP/s"},
        {UNIT_BYTES_PER_SECOND, INFINITY, 1e9, "GB/s"},
        {UNIT_HERTZ, INFINITY, 1e9, "GHz"},
        {UNIT_PER_SECOND, INFINITY, 1e6, "million/s"},
        {UNIT_FLOPS_PER_BYTE, INFINITY, 1, "flop/byte"},
        {UNIT_RATIO, INFINITY, 0.01, "%"},
        {UNIT_SECONDS, 3e-6, 1e-9, "ns"},
        {UNIT_SECONDS, 3e-3, 1e-6, "µs"},
        {UNIT_SECONDS, 3, 1e-3, "ms"},
        {UNIT_SECONDS, INFINITY, 1, "s"},
    };
    *scale = 1;
    for (size_t i = 0; i < G_N_ELEMENTS(shown) && !(axis->unit == UNIT_SECONDS && axis->log); i++)
        if (shown[i].unit == axis->unit &&
            (axis->written_to > 0 ? axis->written_to : axis->to) < shown[i].below) {
            *scale = shown[i].scale;
            return shown[i].name;
        }
    return NULL;
}

double axis_scale(const Axis *axis)
{
    double scale = 1;
    shown_unit(axis, &scale);
    return scale;
}

static Text tick_text(const Axis *axis, double shown)
{
    static const char *const times[] = {"ns", "µs", "ms", "s"};
    if (axis->unit == UNIT_BYTES)
        return text_of("%s", quantity_text(shown, UNIT_BYTES).text);
    if (axis->unit != UNIT_SECONDS || !axis->log)
        return text_of("%.7g", shown);
    int step = (int)CLAMP(floor(log10(shown * 1.001) / 3) + 3, 0, 3);
    return text_of("%.4g %s", shown / pow(1000, step - 3), times[step]);
}

double axis_part(const Axis *axis, double value)
{
    return axis->log ? log(value / axis->from) / log(axis->to / axis->from)
                     : (value - axis->from) / (axis->to - axis->from);
}

static void add_tick(GArray *ticks, const Axis *axis, double shown, bool is_major)
{
    AxisTick tick = {shown * axis_scale(axis), is_major ? tick_text(axis, shown) : (Text){""}, is_major};
    if (fabs(axis_part(axis, tick.value) - 0.5) <= 0.5001)
        g_array_append_val(ticks, tick);
}

static int most_ticks(const Axis *axis)
{
    return axis->most_ticks ? axis->most_ticks : MOST_TICKS;
}

static void add_binary_ticks(GArray *ticks, const Axis *axis)
{
    int first = (int)fmax(0, floor(log2(axis->from))), last = (int)ceil(log2(axis->to));
    int every = 1 + (last - first - 1) / most_ticks(axis);
    for (int power = first; power <= last; power++)
        add_tick(ticks, axis, exp2(power), power % every == 0);
}

static void add_decimal_ticks(GArray *ticks, const Axis *axis)
{
    double scale = axis_scale(axis), decades = log10(axis->to / axis->from);
    int every = 1 + (int)(decades / most_ticks(axis));
    for (int power = (int)floor(log10(axis->from / scale)); power <= (int)ceil(log10(axis->to / scale));
         power++)
        for (int digit = 1; digit < (every > 1 ? 2 : 10); digit++)
            add_tick(ticks, axis, digit * pow(10, power),
                     (digit == 1 && power % every == 0) ||
                         (decades < 0.26 * most_ticks(axis) && (digit == 2 || digit == 5)) ||
                         decades < 0.07 * most_ticks(axis));
}

static void add_even_ticks(GArray *ticks, const Axis *axis)
{
    double scale = axis_scale(axis), least = (axis->to - axis->from) / scale / most_ticks(axis);
    double decade = pow(10, floor(log10(least))), digit = least / decade;
    double step = decade * (digit > 5 ? 10 : digit > 2 ? 5 : digit > 1 ? 2 : 1);
    step = axis->unit == UNIT_COUNT ? fmax(step, 1) : step;
    for (int i = 0; i <= most_ticks(axis) + 1; i++)
        add_tick(ticks, axis, (floor(axis->from / scale / step) + i) * step, true);
}

static GArray *logarithmic_ticks(const Axis *axis)
{
    GArray *ticks = g_array_new(FALSE, FALSE, sizeof(AxisTick));
    if (axis->log && (axis->unit == UNIT_BYTES || axis->unit == UNIT_COUNT))
        add_binary_ticks(ticks, axis);
    else if (axis->log)
        add_decimal_ticks(ticks, axis);
    return ticks;
}

GArray *axis_ticks(const Axis *axis)
{
    GArray *ticks = logarithmic_ticks(axis);
    int majors = 0;
    for (guint i = 0; i < ticks->len; i++)
        majors += g_array_index(ticks, AxisTick, i).is_major;
    if (!axis->log || (majors < 2 && axis->to < axis->from * 10)) {
        g_array_set_size(ticks, 0);
        add_even_ticks(ticks, axis);
    }
    return ticks;
}

Text axis_name(const Axis *axis)
{
    double scale = 1;
    const char *unit = shown_unit(axis, &scale);
    return unit ? text_of("%s (%s)", axis->label, unit) : text_of("%s", axis->label);
}

static bool read_end(const Axis *axis, char *text, double *end)
{
    char *rest = NULL;
    if (!*g_strstrip(text))
        return true;
    *end = g_ascii_strtod(text, &rest) * axis_scale(axis);
    return (!*rest || quantity_parse(text, axis->unit, end, NULL)) && *end <= MOST_END &&
           (*end >= LEAST_END || *end == 0);
}

bool axis_set_range(Axis *axis, const char *flag, const char *text, GError **error)
{
    if (!text)
        return true;
    g_autofree char *printable = text_printable(text);
    g_auto(GStrv) ends = g_strsplit(printable, ":", -1);
    axis->written_to = axis->to;
    if (g_strv_length(ends) != 2 || !read_end(axis, ends[0], &axis->from) ||
        !read_end(axis, ends[1], &axis->to))
        return error_set(error, STATUS_BAD_INPUT,
                         "%s takes FROM:TO of the axis \"%s\", such as %s, not \"%s\"", flag,
                         axis_name(axis).text,
                         axis->unit == UNIT_BYTES     ? "4KiB:1GiB"
                         : axis->unit == UNIT_SECONDS ? "1ns:2us"
                                                      : "1:100",
                         text_of("%s", printable).text);
    if (axis->log && axis->from == 0)
        return error_set(error, STATUS_BAD_INPUT, "%s cannot start at 0, because the axis is logarithmic",
                         flag);
    return axis->from < axis->to * (1 - LEAST_SPAN) ||
           error_set(error, STATUS_BAD_INPUT, "%s must rise by at least %g%%, but goes from %s to %s", flag,
                     LEAST_SPAN * 100, quantity_text(axis->from, axis->unit).text,
                     quantity_text(axis->to, axis->unit).text);
}

void axis_apply_range(Chart *chart, const char *name, const Axis *axis)
{
    double scale = axis_scale(axis);
    /* gnuplot warns of a range from 0 while the axis is still logarithmic from the panel before. */
    chart_command(chart, "unset logscale %s", name);
    chart_command(chart, "set %srange [%.9g:%.9g]", name, axis->from / scale, axis->to / scale);
    if (axis->log)
        chart_command(chart, "set logscale %s", name);
}

void axis_apply(Chart *chart, const char *name, const Axis *axis)
{
    chart_command(chart, "set %slabel %s", name, chart_quote(axis_name(axis).text).text);
    axis_apply_range(chart, name, axis);
    g_autoptr(GArray) ticks = logarithmic_ticks(axis);
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < ticks->len; i++) {
        const AxisTick *tick = &g_array_index(ticks, AxisTick, i);
        g_string_append_printf(list, "%s'%s' %.9g %d", i ? ", " : "", tick->text.text,
                               tick->value / axis_scale(axis), !tick->is_major);
    }
    if (list->len)
        chart_command(chart, "set %stics (%s)", name, list->str);
    else
        chart_command(chart, "set %stics %s", name,
                      axis->unit == UNIT_COUNT && axis->to - axis->from <= (double)MOST_TICKS ? "1"
                                                                                              : "autofreq");
}
