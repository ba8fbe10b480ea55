/* The scaling of a program as tables, as JSON and as a picture. */
#include <math.h>
#include <string.h>

#include "analysis/messages/scaling.h"
#include "base/text.h"

static const char *const kind_names[] = {"strong", "weak"};

static const char *ratio_name(int ratio)
{
    static const char *const names[] = {"computation scaling", "  instruction scaling", "  IPC scaling",
                                        "global efficiency"};
    return ratio < FACTORS ? factor_names[ratio] : names[ratio - FACTORS];
}

static bool is_known(const Scaling *scaling, int ratio)
{
    for (guint i = 0; i < scaling->runs->len; i++)
        if (!isnan(scaling_run(scaling, i)->ratios[ratio]))
            return ratio < FACTORS || scaling->runs->len > 1;
    return false;
}

static Text percent_text(double ratio)
{
    return isnan(ratio) ? text_of("-") : text_of("%.2f%%", 100 * ratio);
}

static Table *runs_table(const Scaling *scaling)
{
    g_autoptr(GString) headings = g_string_new("ranks");
    for (guint i = 0; i < scaling->runs->len; i++)
        g_string_append_printf(headings, "|>%u", scaling_run(scaling, i)->ranks);
    Table *table = table_new("Scaling", headings->str);
    table_row(table, "time");
    for (guint i = 0; i < scaling->runs->len; i++)
        table_cell(table, "%s", quantity_text(scaling_run(scaling, i)->analysis->seconds, UNIT_SECONDS).text);
    table_row(table, "speed-up");
    for (guint i = 0; i < scaling->runs->len; i++)
        table_cell(table, "%s",
                   isnan(scaling_run(scaling, i)->speedup)
                       ? "-"
                       : number_text(scaling_run(scaling, i)->speedup).text);
    for (int ratio = 0; ratio < RATIOS; ratio++) {
        if (!is_known(scaling, ratio))
            continue;
        table_row(table, "%s", ratio_name(ratio));
        for (guint i = 0; i < scaling->runs->len; i++)
            table_cell(table, "%s", percent_text(scaling_run(scaling, i)->ratios[ratio]).text);
    }
    table_sentence(table,
                   "This is %s scaling%s. Computation scaling is the first run's useful time over each "
                   "run's, for equal work.",
                   kind_names[scaling->kind],
                   scaling->is_guessed ? ", to judge by the total work; --scaling overrides that" : "");
    return table;
}

static Table *extrapolation_table(const Scaling *scaling)
{
    const Extrapolation *columns = &g_array_index(scaling->extrapolations, Extrapolation, 0);
    guint count = scaling->extrapolations->len;
    g_autoptr(GString) headings = g_string_new("ranks");
    for (guint i = 0; i < count; i++)
        g_string_append_printf(headings, "|>%u", columns[i].ranks);
    Table *table = table_new("Extrapolated", headings->str);
    for (int factor = 0; factor < FACTORS; factor++) {
        if (isnan(columns[0].factors[factor].expected))
            continue;
        table_row(table, "%s", factor_names[factor]);
        for (guint i = 0; i < count; i++)
            table_cell(table, "%.1f%% (%.1f to %.1f)", 100 * columns[i].factors[factor].expected,
                       100 * columns[i].factors[factor].low, 100 * columns[i].factors[factor].high);
    }
    if (!isnan(columns[0].seconds.expected))
        table_row(table, "time in seconds");
    for (guint i = 0; i < count && !isnan(columns[0].seconds.expected); i++)
        table_cell(table, "%s (%s to %s)", number_text(columns[i].seconds.expected).text,
                   number_text(columns[i].seconds.low).text, number_text(columns[i].seconds.high).text);
    table_sentence(table, "A range runs from losses that grow in proportion to the ranks to losses that grow "
                          "no further. The time includes the trend of computation scaling. A cost that none "
                          "of the runs has, such as leaving the node, lies outside the range.");
    return table;
}

void scaling_add_tables(const Scaling *scaling, GPtrArray *tables)
{
    if (scaling->runs->len > 1)
        g_ptr_array_add(tables, runs_table(scaling));
    if (scaling->extrapolations->len > 0)
        g_ptr_array_add(tables, extrapolation_table(scaling));
}

static json_t *range_json(Range range)
{
    return json_pack("{so so so}", "value", json_of_number(range.expected), "low", json_of_number(range.low),
                     "high", json_of_number(range.high));
}

static json_t *run_json(const ScalingRun *run)
{
    static const char *const keys[] = {"computation", "instructions", "ipc", "global"};
    json_t *object =
        json_pack("{si so so}", "ranks", (int)run->ranks, "seconds", json_of_number(run->analysis->seconds),
                  "speedup", json_of_number(run->speedup));
    for (int ratio = 0; ratio < RATIOS; ratio++)
        json_object_set_new(object, ratio < FACTORS ? factor_keys[ratio] : keys[ratio - FACTORS],
                            json_of_number(run->ratios[ratio]));
    return object;
}

json_t *scaling_json(const Scaling *scaling)
{
    if (scaling->runs->len < 2)
        return json_null();
    json_t *runs = json_array(), *beyond = json_array();
    for (guint i = 0; i < scaling->runs->len; i++)
        json_array_append_new(runs, run_json(scaling_run(scaling, i)));
    for (guint i = 0; i < scaling->extrapolations->len; i++) {
        const Extrapolation *next = &g_array_index(scaling->extrapolations, Extrapolation, i);
        json_t *object =
            json_pack("{si so}", "ranks", (int)next->ranks, "seconds", range_json(next->seconds));
        for (int factor = 0; factor < FACTORS; factor++)
            json_object_set_new(object, factor_keys[factor], range_json(next->factors[factor]));
        json_array_append_new(beyond, object);
    }
    return json_pack("{ss so so}", "kind", kind_names[scaling->kind], "runs", runs, "extrapolation", beyond);
}

static int add_cells(Chart *chart, const Scaling *scaling)
{
    int rows = 0;
    chart_block(chart, "run, row, percent");
    for (int ratio = 0; ratio < RATIOS; ratio++) {
        if (!is_known(scaling, ratio))
            continue;
        const char *name = ratio_name(ratio);
        size_t depth = strspn(name, " ");
        chart_command(chart, "set label '%s' at screen %.4f, first %d", name + depth,
                      (16.0 + 9.0 * (double)depth) / chart->width, rows);
        for (guint i = 0; i < scaling->runs->len; i++)
            if (!isnan(scaling_run(scaling, i)->ratios[ratio]))
                chart_row(chart, "%u %d %.4f", i, rows, 100 * scaling_run(scaling, i)->ratios[ratio]);
        rows++;
    }
    return rows;
}

Chart *scaling_chart(const Scaling *scaling, const char *name)
{
    enum { LEFT = 190, RIGHT = 20, ABOVE = 62, BELOW = 16, ROW = 34 };
    guint count = scaling->runs->len;
    if (count == 0)
        return NULL;
    Chart *chart = chart_new(name, "Efficiency",
                             "Efficiencies in percent, with the factors of each indented below it. One under "
                             "about 80% is worth work.");
    chart->width = LEFT + RIGHT + (int)count * (count < 4 ? 150 : 80);
    int rows = add_cells(chart, scaling);
    chart->height = ABOVE + BELOW + rows * ROW;
    for (guint i = 0; i < count; i++)
        chart_command(chart, "set label '%u' at first %u, graph 1 center offset 0, 0.8",
                      scaling_run(scaling, i)->ranks, i);
    chart_command(chart, "set label 'ranks' at screen %.4f, graph 1 offset 0, 0.8", 16.0 / chart->width);
    chart_command(chart, "set label 'Efficiency (%%)' at screen 0.5, screen %.4f center",
                  1 - 16.0 / chart->height);
    chart_command(chart, "set lmargin at screen %.4f; set rmargin at screen %.4f",
                  (double)LEFT / chart->width, 1 - (double)RIGHT / chart->width);
    chart_command(chart, "set tmargin at screen %.4f; set bmargin at screen %.4f",
                  1 - (double)ABOVE / chart->height, (double)BELOW / chart->height);
    chart_command(chart,
                  "unset grid; unset border; unset tics; unset colorbox\nset xrange [-0.5:%.1f]; set yrange "
                  "[%.1f:-0.5]",
                  count - 0.5, rows - 0.5);
    chart_command(chart, "set cbrange [50:100]\nset palette defined (50 '#f08a4b', 80 '#fdf0d0', 100 "
                         "'#9ecae1')\nset style fill solid noborder");
    chart_command(chart, "plot data using 1:2:(0.49):(0.46):3 with boxxyerror linecolor palette, data using "
                         "1:2:(sprintf('%%.1f', $3)) with labels");
    return chart;
}
