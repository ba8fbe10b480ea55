/* Writes the gnuplot commands for an axis. */
#include "plots/axis.h"

#include <math.h>

enum { MOST_TICKS = 10 };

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
        if (shown[i].unit == axis->unit && axis->to < shown[i].below) {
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
    if (axis->unit != UNIT_SECONDS)
        return text_of("%.7g", shown);
    int step = (int)CLAMP(floor(log10(shown * 1.001) / 3) + 3, 0, 3);
    return text_of("%.4g %s", shown / pow(1000, step - 3), times[step]);
}

static void add_tick(GString *ticks, const Axis *axis, double shown, bool is_major)
{
    double scale = axis_scale(axis);
    if (shown * scale >= axis->from * 0.999 && shown * scale <= axis->to * 1.001)
        g_string_append_printf(ticks, "%s'%s' %.9g %d", ticks->len ? ", " : "",
                               is_major ? tick_text(axis, shown).text : "", shown, !is_major);
}

static int most_ticks(const Axis *axis)
{
    return axis->most_ticks ? axis->most_ticks : MOST_TICKS;
}

static void add_binary_ticks(GString *ticks, const Axis *axis)
{
    int first = (int)fmax(0, floor(log2(axis->from))), last = (int)ceil(log2(axis->to));
    int every = 1 + (last - first - 1) / most_ticks(axis);
    for (int power = first; power <= last; power++)
        add_tick(ticks, axis, exp2(power), power % every == 0);
}

static void add_decimal_ticks(GString *ticks, const Axis *axis)
{
    double scale = axis_scale(axis), decades = log10(axis->to / axis->from);
    int every = 1 + (int)(decades / most_ticks(axis));
    for (int power = (int)floor(log10(axis->from / scale)); power <= (int)ceil(log10(axis->to / scale));
         power++)
        for (int digit = 1; digit < (every > 1 ? 2 : 10); digit++)
            add_tick(ticks, axis, digit * pow(10, power),
                     (digit == 1 && power % every == 0) || (decades < 2.6 && (digit == 2 || digit == 5)) ||
                         decades < 0.7);
}

void axis_apply(Chart *chart, const char *name, const Axis *axis)
{
    double scale = 1;
    const char *unit = shown_unit(axis, &scale);
    g_autofree char *label = unit ? g_strdup_printf("%s (%s)", axis->label, unit) : g_strdup(axis->label);
    chart_command(chart, "set %slabel %s", name, chart_quote(label).text);
    /* gnuplot warns of a range from 0 while the axis is still logarithmic from the panel before. */
    chart_command(chart, "unset logscale %s", name);
    chart_command(chart, "set %srange [%.9g:%.9g]", name, axis->from / scale, axis->to / scale);
    if (axis->log)
        chart_command(chart, "set logscale %s", name);
    g_autoptr(GString) ticks = g_string_new(NULL);
    if (axis->log && (axis->unit == UNIT_BYTES || axis->unit == UNIT_COUNT))
        add_binary_ticks(ticks, axis);
    else if (axis->log)
        add_decimal_ticks(ticks, axis);
    if (ticks->len)
        chart_command(chart, "set %stics (%s)", name, ticks->str);
    else
        chart_command(chart, "set %stics %s", name,
                      axis->unit == UNIT_COUNT && axis->to - axis->from <= (double)MOST_TICKS ? "1"
                                                                                              : "autofreq");
}
