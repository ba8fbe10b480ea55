/* Draws each figure over time in a panel of its own: the runs, their levels, and the changes. */
#include <math.h>

#include "analysis/history/history.h"
#include "model/selection.h"
#include "model/short_names.h"
#include "plots/axis.h"

enum { MOST_PANELS = 32, MOST_MARKS = 200, MOST_TICKS = 4, TITLE_CHARACTERS = 44 };
/* In pixels. */
enum {
    PANEL_HEIGHT = 250,
    LONE_PANEL_HEIGHT = 420,
    HEADING_HEIGHT = 40,
    CHANGE_LABEL_WIDTH = 66,
    FRAME_WIDTH = 110
};
enum { RUN_COLOUR = 0, WORSE_COLOUR = 1, BETTER_COLOUR = 2 };
#define DAY 86400.0
/* The least part of its middle that an axis spans, so that quiet runs look quiet. */
#define LEAST_SPAN 0.12

typedef struct {
    const History *history;
    Chart *chart;
    int columns;
    double start, span; /* of the axis, in seconds */
} Sheet;

/* In days from the first run. */
static double x_of(const Sheet *sheet, double time)
{
    return (time - g_array_index(sheet->history->times, double, 0)) / DAY;
}

static double x_of_run(const Sheet *sheet, guint run)
{
    return x_of(sheet, g_array_index(sheet->history->times, double, run));
}

static const Observation *observation_at(const Track *track, guint position)
{
    return &g_array_index(track->observations, Observation, position);
}

static void add_tick(const Sheet *sheet, GString *ticks, double time, const char *format)
{
    if (time >= sheet->start && time <= sheet->start + sheet->span)
        g_string_append_printf(ticks, "%s'%s' %.8g", ticks->len ? ", " : "",
                               machine_time_text(time, format).text, x_of(sheet, time));
}

static void add_month_ticks(const Sheet *sheet, GString *ticks)
{
    double wanted = sheet->span / (30.4 * DAY) / (MOST_TICKS + 1);
    int step = wanted > 6 ? 12 * (int)ceil(wanted / 12) : wanted > 4 ? 6 : (int)ceil(wanted);
    g_autoptr(GDateTime) start = g_date_time_new_from_unix_utc((gint64)sheet->start);
    for (int months = 0; start && months < 12 + (MOST_TICKS + 2) * step; months += step) {
        g_autoptr(GDateTime) date =
            g_date_time_new_utc(g_date_time_get_year(start) + months / 12, months % 12 + 1, 1, 0, 0, 0);
        if (date)
            add_tick(sheet, ticks, (double)g_date_time_to_unix(date), step < 12 ? "%Y-%m" : "%Y");
    }
}

static void set_time_axis(const Sheet *sheet)
{
    static const double steps[] = {60,    300, 900,     1800,    3600,    10800,    21600,
                                   43200, DAY, 2 * DAY, 4 * DAY, 7 * DAY, 14 * DAY, 21 * DAY};
    g_autoptr(GString) ticks = g_string_new(NULL);
    size_t chosen = 0;
    while (chosen < G_N_ELEMENTS(steps) && steps[chosen] * MOST_TICKS < sheet->span)
        chosen++;
    if (chosen == G_N_ELEMENTS(steps))
        add_month_ticks(sheet, ticks);
    for (int i = 0; chosen < G_N_ELEMENTS(steps) && i <= MOST_TICKS; i++)
        add_tick(sheet, ticks, (ceil(sheet->start / steps[chosen]) + i) * steps[chosen],
                 steps[chosen] < DAY ? "%m-%d %R" : "%F");
    chart_command(sheet->chart, "set xrange [%.8g:%.8g]", x_of(sheet, sheet->start),
                  x_of(sheet, sheet->start + sheet->span));
    if (ticks->len)
        chart_command(sheet->chart, "set xtics (%s) font ',%d'", ticks->str, CHART_LABEL_SIZE - 1);
}

/* With room above for the changes' labels. */
static Axis value_axis(const Track *track)
{
    double low = INFINITY, high = 0;
    for (guint i = 0; i < track->observations->len; i++) {
        double value = merit_value(observation_at(track, i)->merit, track->example->unit);
        low = fmin(low, value);
        high = fmax(high, value);
    }
    double middle = (low + high) / 2, span = fmax(high - low, LEAST_SPAN * middle);
    return (Axis){.label = track->example->unit == UNIT_SECONDS ? "Time" : "Rate",
                  .unit = track->example->unit,
                  .from = fmax(0, middle - 0.6 * span),
                  .to = middle + (track->stretches->len > 1 ? 1.1 : 0.6) * span};
}

/* The largest first, and only where there is room; the table has them all. */
static void mark_changes(const Sheet *sheet, const Track *track)
{
    g_autoptr(GPtrArray) left = g_ptr_array_new();
    for (guint i = 0; i < sheet->history->changes->len; i++) {
        Change *change = &g_array_index(sheet->history->changes, Change, i);
        if (change->track != track)
            continue;
        g_ptr_array_add(left, change);
        double x = x_of_run(sheet, change->first_after);
        chart_command(
            sheet->chart,
            "set arrow from %.8g, graph 0 to %.8g, graph 0.76 nohead dashtype (4, 4) linecolor rgb '%s'", x,
            x, chart_colour(change->ratio < 1 ? WORSE_COLOUR : BETTER_COLOUR));
    }
    double width =
        sheet->span / DAY * CHANGE_LABEL_WIDTH / ((double)CHART_WIDTH / sheet->columns - FRAME_WIDTH);
    double least = x_of(sheet, sheet->start) + width / 2,
           most = x_of(sheet, sheet->start + sheet->span) - width / 2;
    while (left->len > 0) {
        const Change *largest = left->pdata[0];
        for (guint i = 1; i < left->len; i++)
            if (fabs(log(((const Change *)left->pdata[i])->ratio)) > fabs(log(largest->ratio)))
                largest = left->pdata[i];
        double x = fmax(least, fmin(most, x_of_run(sheet, largest->first_after)));
        Text day =
            machine_time_text(g_array_index(sheet->history->times, double, largest->first_after), "%F");
        chart_command(
            sheet->chart,
            "set label \"%+.0f%%\\n%s\" at %.8g, graph 0.93 center front font ',%d' textcolor rgb '%s'",
            100 * (largest->after / largest->before - 1), day.text, x, CHART_LABEL_SIZE - 1,
            chart_colour(largest->ratio < 1 ? WORSE_COLOUR : BETTER_COLOUR));
        for (guint i = left->len; i-- > 0;)
            if (fabs(fmax(least, fmin(most, x_of_run(sheet, ((const Change *)left->pdata[i])->first_after))) -
                     x) < width)
                g_ptr_array_remove_index(left, i);
    }
}

/* Returns the block, or -1 where there is no such run. */
static int write_runs(const Sheet *sheet, const Track *track, double scale, bool only_odd)
{
    int block = -1;
    for (guint i = 0, written = 0; i < track->observations->len; i++) {
        const Observation *run = observation_at(track, i);
        if (only_odd && (!run->is_odd || written++ >= MOST_MARKS))
            continue;
        if (block < 0)
            block = chart_block(sheet->chart, text_of("%s: days from the first run, and %s",
                                                      track->example->key, only_odd ? "odd values" : "values")
                                                  .text);
        chart_row(sheet->chart, "%.8g %.6g", x_of_run(sheet, run->run),
                  merit_value(run->merit, track->example->unit) / scale);
    }
    return block;
}

static void draw_panel(const Sheet *sheet, const Track *track)
{
    Chart *chart = sheet->chart;
    Axis axis = value_axis(track);
    double scale = axis_scale(&axis);
    axis_apply(chart, "y", &axis);
    double rough = (axis.to - axis.from) / scale / 8, power = pow(10, floor(log10(rough)));
    chart_command(chart, "set ytics %.6g font ',%d'\nset ylabel font ',%d'",
                  power * (rough > 5 * power   ? 10
                           : rough > 2 * power ? 5
                                               : 2),
                  CHART_LABEL_SIZE - 1, CHART_LABEL_SIZE);
    chart_command(chart, "set title %s offset 0, -0.6",
                  chart_quote(point_short_name(track_name(track).text, TITLE_CHARACTERS).text).text);
    mark_changes(sheet, track);
    int runs = write_runs(sheet, track, scale, false), odd = write_runs(sheet, track, scale, true),
        levels = chart_block(chart, "levels: from, value, days");
    for (guint i = 0; i < track->stretches->len; i++) {
        const Stretch *stretch = &g_array_index(track->stretches, Stretch, i);
        double from = x_of_run(sheet, observation_at(track, stretch->first)->run);
        chart_row(chart, "%.8g %.6g %.8g", from, merit_value(stretch->level, axis.unit) / scale,
                  x_of_run(sheet, observation_at(track, stretch->end - 1)->run) - from);
    }
    /* A mark takes ten times the bytes of a line's corner. */
    chart_command(chart, "plot data index %d with %s linecolor rgb '%s', \\", runs,
                  track->observations->len > MOST_MARKS ? "lines linewidth 0.7"
                                                        : "points pointtype 7 pointsize 0.4",
                  chart_colour(RUN_COLOUR));
    if (odd >= 0)
        chart_command(chart,
                      "    data index %d with points pointtype 6 pointsize 0.9 linecolor rgb '#444444', \\",
                      odd);
    chart_command(
        chart,
        "    data index %d using 1:2:3:(0) with vectors nohead linewidth 1.6 linecolor rgb '#000000'\n"
        "unset label\nunset arrow",
        levels);
}

static GPtrArray *choose_tracks(const History *history)
{
    GPtrArray *tracks = g_ptr_array_new();
    for (guint i = 0; i < history->tracks->len; i++)
        g_ptr_array_add(tracks, history->tracks->pdata[i]);
    for (guint i = tracks->len; i-- > 0 && tracks->len > MOST_PANELS;)
        if (((const Track *)tracks->pdata[i])->stretches->len == 1)
            g_ptr_array_remove_index(tracks, i);
    g_ptr_array_set_size(tracks, (gint)MIN(tracks->len, MOST_PANELS));
    return tracks;
}

Chart *history_chart(const History *history, guint *left_out)
{
    g_autoptr(GPtrArray) tracks = choose_tracks(history);
    guint last = history->runs->len - 1;
    *left_out = history->tracks->len - tracks->len;
    Text title =
        text_of("%s from %s to %s",
                point_short_name(((const Machine *)history->runs->pdata[last])->name, TITLE_CHARACTERS).text,
                history_date(history, 0).text, history_date(history, last).text);
    Chart *chart =
        chart_new("history", title.text,
                  "Each run's figure in blue, with a ring if it is odd. Black lines are the levels, and a "
                  "dashed line stands at the first run of a new level.");
    double first = g_array_index(history->times, double, 0),
           length = g_array_index(history->times, double, last) - first;
    double margin = length > 0 ? fmax(0.03 * length, 60) : DAY;
    Sheet sheet = {history, chart, tracks->len > 1 ? 2 : 1, first - margin, length + 2 * margin};
    int rows = ((int)tracks->len + sheet.columns - 1) / sheet.columns;
    chart->height = HEADING_HEIGHT + (tracks->len > 1 ? rows * PANEL_HEIGHT : LONE_PANEL_HEIGHT);
    chart_command(chart, "set multiplot layout %d, %d title %s\nset lmargin 9\nset rmargin 4", rows,
                  sheet.columns, chart_quote(title.text).text);
    set_time_axis(&sheet);
    for (guint i = 0; i < tracks->len; i++)
        draw_panel(&sheet, tracks->pdata[i]);
    chart_command(chart, "unset multiplot");
    return chart;
}
