/* Bars that lie flat, since functions have long names. */
#include "analysis/profile/chart_profile.h"

#include <math.h>

#include "model/short_names.h"

#define LEAST_SHARE 0.01
enum { MOST_BARS = 12, NAME_CHARACTERS = 36, BAR_PIXELS = 32, FRAME_PIXELS = 170 };

static const Part *whole_at(const Profile *profile, guint index)
{
    return &((const Function *)profile->functions->pdata[index])->whole;
}

Chart *chart_profile(const Profile *profile)
{
    const char *all[MOST_BARS];
    guint count = 0;
    for (; count < MIN(profile->functions->len, MOST_BARS) &&
           profile_share(profile, whole_at(profile, count)) >= LEAST_SHARE;
         count++)
        all[count] = ((const Function *)profile->functions->pdata[count])->name;
    if (count == 0)
        return NULL;
    g_auto(GStrv) names = short_names(all, count, NAME_CHARACTERS);
    Chart *chart = chart_new("time", "Time by function",
                             "Each function's time on its busiest thread, and what a well-written loop with "
                             "its flops and bytes would take.");
    bool has_attainable = false;
    chart->height = FRAME_PIXELS + BAR_PIXELS * (int)count;
    chart_command(chart, "set title %s", chart_quote(chart->title).text);
    chart_command(chart,
                  "set xlabel \"seconds\"; set xrange [0:*]; set yrange [%u.6:-0.6]; set ytics () scale 0; "
                  "set grid noytics",
                  count - 1);
    chart_command(chart, "set key above right horizontal; set style fill solid noborder");
    int block = chart_block(chart, "position, seconds, attainable seconds");
    for (guint i = 0; i < count; i++) {
        const Part *whole = whole_at(profile, i);
        has_attainable |= !isnan(whole->assessment.gain);
        chart_command(chart, "set ytics add (%s %u)", chart_quote(names[i]).text, i);
        chart_row(chart, "%u %.6g %.6g", i, whole->time.seconds,
                  isnan(whole->assessment.gain) ? 0 : whole->time.seconds / whole->assessment.gain);
    }
    Text attainable = text_of(
        ", data index %d using ($3/2):1:($3/2):(0.18) with boxxyerror lc rgb \"%s\" title \"attainable\"",
        block, chart_colour(1));
    chart_command(
        chart,
        "plot data index %d using ($2/2):1:($2/2):(0.36) with boxxyerror lc rgb \"%s\" title \"measured\"%s",
        block, chart_colour(0), has_attainable ? attainable.text : "");
    return chart;
}
