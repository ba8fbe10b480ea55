/* Draws a group's figures as histograms, one above the other on a common axis, with the slow nodes marked. */
#include "analysis/fleet/chart_fleet.h"

#include <math.h>

#include "model/selection.h"
#include "model/short_names.h"

enum { MOST_CHARTS = 24, MOST_ROWS = 24, BINS = 140, NAME_CHARACTERS = 24, LABEL_CHARACTERS = 40 };
/* In pixels. */
enum { ROW_HEIGHT = 54, HEAD_HEIGHT = 50, FOOT_HEIGHT = 100, LEAST_PLOT_WIDTH = 560, CHARACTER_WIDTH = 8 };
/* In rows: a histogram stands on its row's number, and rows count downwards. */
#define TALLEST_BIN 0.72
#define MARK_HEIGHT 0.14
#define NAME_HEIGHT 0.48
/* The axis ends here, and what is faster is drawn at its end. */
#define MOST_RATIO 2.0
enum { BIN_COLOUR = 0, SLOW_COLOUR = 1 };

typedef struct {
    Chart *chart;
    const GPtrArray *rows; /* of Distribution */
    double from, to;       /* ratios */
    GString *plot;
} Sheet;

static const Score *score_at(const Distribution *distribution, guint position)
{
    return &g_array_index(distribution->scores, Score, position);
}

static bool is_behind(const Score *score)
{
    return score->standing == STANDING_SLOW || score->standing == STANDING_DOUBTFUL;
}

static bool has_node_behind(const Distribution *distribution)
{
    for (guint i = 0; i < distribution->scores->len; i++)
        if (is_behind(score_at(distribution, i)))
            return true;
    return false;
}

/* In the group's order. Where not all fit, those with a slow node do. */
static GPtrArray *choose_rows(const NodeGroup *group, guint *judged)
{
    GPtrArray *rows = g_ptr_array_new();
    for (guint i = 0; i < group->distributions->len; i++)
        if (((const Distribution *)group->distributions->pdata[i])->usable > 1)
            g_ptr_array_add(rows, group->distributions->pdata[i]);
    *judged = rows->len;
    for (guint i = rows->len; i-- > 0 && rows->len > MOST_ROWS;)
        if (!has_node_behind(rows->pdata[i]))
            g_ptr_array_remove_index(rows, i);
    g_ptr_array_set_size(rows, (gint)MIN(rows->len, MOST_ROWS));
    return rows;
}

static void choose_range(Sheet *sheet)
{
    double low = 0.9, high = 1.05;
    for (guint row = 0; row < sheet->rows->len; row++) {
        const Distribution *distribution = sheet->rows->pdata[row];
        low = fmin(low, distribution->limit);
        for (guint i = 0; i < distribution->scores->len; i++) {
            low = fmin(low, score_at(distribution, i)->ratio);
            high = fmax(high, score_at(distribution, i)->ratio);
        }
    }
    high = fmin(high, MOST_RATIO);
    sheet->from = low - (high - low) * 0.04;
    sheet->to = high + (high - low) * 0.02;
}

static double bin_width(const Sheet *sheet)
{
    return (sheet->to - sheet->from) / BINS;
}

static guint bin_of(const Sheet *sheet, double ratio)
{
    return (guint)fmin(BINS - 1, (ratio - sheet->from) / bin_width(sheet));
}

/* Heights go with the root of the count, so that one node shows beside hundreds. */
static void write_bins(const Sheet *sheet, guint row)
{
    const Distribution *distribution = sheet->rows->pdata[row];
    guint counts[BINS] = {0}, most = 4;
    for (guint i = 0; i < distribution->scores->len; i++) {
        const Score *score = score_at(distribution, i);
        guint count = isnan(score->ratio) || is_behind(score) ? 0 : ++counts[bin_of(sheet, score->ratio)];
        most = MAX(most, count);
    }
    for (guint bin = 0; bin < BINS; bin++) {
        double left = 100 * (sheet->from + bin * bin_width(sheet));
        if (counts[bin] > 0)
            chart_row(sheet->chart, "%.5g %.5g %u %.4g %u", left, left + 100 * bin_width(sheet), row + 1,
                      row + 1 - TALLEST_BIN * sqrt((double)counts[bin] / most), counts[bin]);
    }
}

static void add_marks(const Sheet *sheet, Standing standing, const char *title, int mark)
{
    int block = -1;
    for (guint row = 0; row < sheet->rows->len; row++) {
        const Distribution *distribution = sheet->rows->pdata[row];
        bool is_marked[BINS] = {false};
        for (guint i = 0; i < distribution->scores->len; i++) {
            const Score *score = score_at(distribution, i);
            if (score->standing != standing || is_marked[bin_of(sheet, score->ratio)])
                continue;
            is_marked[bin_of(sheet, score->ratio)] = true;
            block = block < 0 ? chart_block(sheet->chart, title) : block;
            chart_row(sheet->chart, "%.5g %.4g", 100 * score->ratio, row + 1 - MARK_HEIGHT);
        }
    }
    if (block >= 0)
        g_string_append_printf(
            sheet->plot,
            ", \\\n    data index %d with points pointtype %d pointsize 0.8 linecolor rgb '%s' title '%s'",
            block, mark, chart_colour(SLOW_COLOUR), title);
}

static int by_ratio(const void *a, const void *b)
{
    double left = (*(Score *const *)a)->ratio, right = (*(Score *const *)b)->ratio;
    return (left > right) - (left < right);
}

/* From the worst on. Nodes that lie under a name are counted in it. */
static void add_names(const Sheet *sheet, guint row)
{
    const Distribution *distribution = sheet->rows->pdata[row];
    g_autoptr(GPtrArray) behind = g_ptr_array_new();
    for (guint i = 0; i < distribution->scores->len; i++)
        if (is_behind(score_at(distribution, i)))
            g_ptr_array_add(behind, (void *)score_at(distribution, i));
    g_ptr_array_sort(behind, by_ratio);
    double character = (sheet->to - sheet->from) * CHARACTER_WIDTH / LEAST_PLOT_WIDTH;
    for (guint first = 0, end = 0; first < behind->len; first = end) {
        const Score *score = behind->pdata[first];
        Text name = point_short_name(score->member->name, NAME_CHARACTERS);
        double length = (double)g_utf8_strlen(name.text, -1), left = score->ratio - character / 2;
        for (end = first + 1; end < behind->len; end++)
            if (((const Score *)behind->pdata[end])->ratio >
                left + character * (length + (end > first + 1 ? 6 : 1)))
                break;
        Text label = end > first + 1 ? text_of("%s +%u", name.text, end - first - 1) : name;
        left = fmin(left, sheet->to - character * (double)g_utf8_strlen(label.text, -1));
        chart_command(sheet->chart, "set label %s at %.5g, %.4g left front font ',%d' textcolor rgb '%s'",
                      chart_quote(label.text).text, 100 * left, row + 1 - NAME_HEIGHT, CHART_LABEL_SIZE,
                      chart_colour(SLOW_COLOUR));
    }
}

static void add_axes(const Sheet *sheet)
{
    Chart *chart = sheet->chart;
    g_autoptr(GString) ticks = g_string_new(NULL);
    for (guint row = 0; row < sheet->rows->len; row++) {
        const Distribution *distribution = sheet->rows->pdata[row];
        g_string_append_printf(
            ticks, "%s%s %.4g, %s %.4g", row ? ", " : "",
            chart_quote(point_short_name(figure_name(distribution->example).text, LABEL_CHARACTERS).text)
                .text,
            row + 0.48,
            chart_quote(quantity_text(distribution->median, distribution->example->unit).text).text,
            row + 0.8);
        chart_command(chart,
                      "set arrow from graph 0, first %u to graph 1, first %u nohead linecolor rgb '#bbbbbb'",
                      row + 1, row + 1);
    }
    chart_command(chart, "set title %s", chart_quote(point_short_name(chart->title, 60).text).text);
    chart_command(chart, "set xlabel \"Speed against the median (%%)\"\nset xrange [%.5g:%.5g]",
                  100 * sheet->from, 100 * sheet->to);
    chart_command(chart, "set yrange [%u:0]\nset ytics (%s) scale 0 font ',%d'\nset grid noytics",
                  sheet->rows->len, ticks->str, CHART_LABEL_SIZE);
    chart_command(chart, "set bmargin at screen %.4g", (double)FOOT_HEIGHT / chart->height);
    chart_command(chart,
                  "set key at screen 0.6, screen %.4g center center horizontal maxrows 1 Left reverse "
                  "samplen 1.5 font ',%d'",
                  FOOT_HEIGHT / 5.0 / chart->height, CHART_LABEL_SIZE);
}

static void draw(Sheet *sheet)
{
    Chart *chart = sheet->chart;
    chart->height = HEAD_HEIGHT + FOOT_HEIGHT + ROW_HEIGHT * (int)sheet->rows->len;
    choose_range(sheet);
    add_axes(sheet);
    int bins = chart_block(chart, "bins: from and to (%), bottom, top, nodes");
    for (guint row = 0; row < sheet->rows->len; row++)
        write_bins(sheet, row);
    int limits = chart_block(chart, "the limits (%) and their rows");
    for (guint row = 0; row < sheet->rows->len; row++) {
        chart_row(chart, "%.5g %u", 100 * ((const Distribution *)sheet->rows->pdata[row])->limit, row + 1);
        add_names(sheet, row);
    }
    g_string_printf(
        sheet->plot,
        "plot data index %d using 1:3:1:2:4:3 with boxxyerror fillstyle solid noborder linecolor rgb '%s' "
        "title 'nodes', \\\n    data index %d using 1:2:(0):(-0.3) with vectors nohead linewidth 2 "
        "linecolor rgb '#444444' title 'limit'",
        bins, chart_colour(BIN_COLOUR), limits);
    add_marks(sheet, STANDING_SLOW, "slow", 7);
    add_marks(sheet, STANDING_DOUBTFUL, "to measure again", 6);
    chart_command(chart, "%s", sheet->plot->str);
}

GPtrArray *charts_of_fleet(const Fleet *fleet, guint *left_out)
{
    GPtrArray *charts = g_ptr_array_new_with_free_func((GDestroyNotify)chart_free);
    *left_out = 0;
    for (guint i = 0; i < fleet->groups->len; i++) {
        const NodeGroup *group = fleet->groups->pdata[i];
        guint judged = 0;
        g_autoptr(GPtrArray) rows = choose_rows(group, &judged);
        *left_out += rows->len > 0 && charts->len == MOST_CHARTS;
        if (rows->len == 0 || charts->len == MOST_CHARTS)
            continue;
        g_autofree char *title = g_strdup_printf("%u nodes with %s", group->members->len, group->hardware);
        g_autofree char *caption = g_strdup_printf(
            "%s. Each row shows how the nodes spread around the median, which stands under its name. A bar's "
            "height "
            "goes with the root of its count, and \"+N\" counts further slow nodes under a name.%s",
            title,
            judged > rows->len ? text_of(" Of %u figures, %u are drawn.", judged, rows->len).text : "");
        g_autoptr(GString) plot = g_string_new(NULL);
        Sheet sheet = {chart_new(text_of("group-%u", i + 1).text, title, caption), rows, 0, 0, plot};
        draw(&sheet);
        g_ptr_array_add(charts, sheet.chart);
    }
    return charts;
}
