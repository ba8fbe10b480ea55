/* The clusters as marks over instructions and their rate, or as bars over duration; and the folded bursts. */
#include "analysis/phases/found.h"
#include "plots/axis.h"
#include "plots/legend.h"

enum { MOST_MARKS = 2000, MOST_FOLDS = 6, BAND_HEIGHT = 80, ABOVE = 50, AXIS = 70, LEFT = 160, RIGHT = 30 };

#define GREY "#aaaaaa"
/* Cells with less of the time are not drawn, or bursts of nanoseconds would squeeze the rest together. */
#define LEAST_SHOWN 1e-4

static const char *colour_of(const Phases *phases, int phase)
{
    return phase == NO_PHASE ? GREY : chart_colour(phases->phases[phase].number - 1);
}

/* The colours repeat, so the second round is hollow. */
static const char *style_of(const Phases *phases, int phase)
{
    bool is_hollow = phase != NO_PHASE && (phases->phases[phase].number - 1) / CHART_COLOURS % 2;
    if (!phases->is_by_counters)
        return is_hollow ? "1:2:3:4:(0):2 with boxxyerror fillstyle empty border"
                         : "1:2:3:4:(0):2 with boxxyerror";
    return is_hollow ? "1:2:3 with points pointtype 6 pointsize variable"
                     : "1:2:3 with points pointtype 7 pointsize variable";
}

static Text key_of_phase(const Phases *phases, int phase)
{
    if (phase == NO_PHASE)
        return text_of("no phase");
    return text_of("phase %d (%.0f%%)", phases->phases[phase].number,
                   100 * phases->phases[phase].tally.seconds / phases->total.seconds);
}

static Point place_of(const Phases *phases, const Tally *tally)
{
    if (phases->is_by_counters)
        return (Point){tally_instructions(tally), tally_instructions_per_cycle(tally)};
    return (Point){tally->seconds / tally->bursts, tally->seconds / phases->total.seconds};
}

static int most_time_first(const void *a, const void *b)
{
    double first = ((const Spot *)a)->tally.seconds, second = ((const Spot *)b)->tally.seconds;
    return (first < second) - (first > second);
}

static GArray *shown_spots(const Phases *phases)
{
    GArray *spots = g_array_copy(phases->spots);
    g_array_sort(spots, most_time_first);
    guint count = 0;
    while (count < MIN(spots->len, MOST_MARKS) &&
           g_array_index(spots, Spot, count).tally.seconds >= LEAST_SHOWN * phases->total.seconds)
        count++;
    return g_array_set_size(spots, MAX(count, 1));
}

static void apply_axes(Chart *chart, const Phases *phases, const GArray *spots)
{
    Axis x = {.label = "Duration of a burst", .unit = UNIT_SECONDS, .log = true};
    Axis y = {.label = "Share of the computation", .unit = UNIT_RATIO};
    if (phases->is_by_counters) {
        x = (Axis){.label = "Instructions of a burst", .unit = UNIT_COUNT, .log = true};
        y = (Axis){.label = "Instructions per cycle", .unit = UNIT_COUNT};
    }
    for (guint i = 0; i < spots->len; i++) {
        Point place = place_of(phases, &g_array_index(spots, Spot, i).tally);
        axis_include(&x, place.x / 2);
        axis_include(&x, place.x * 2);
        axis_include(&y, place.y * 1.15);
    }
    axis_apply(chart, "x", &x);
    axis_apply(chart, "y", &y);
    if (phases->is_by_counters)
        chart_command(chart, "set xtics autofreq; set mxtics 10; set format x '%%.0e'; set ytics autofreq");
}

/* False when the phase has nothing to show. Its number stands over its heaviest cell. */
static bool add_spots(Chart *chart, const Phases *phases, const GArray *spots, int phase)
{
    bool has_block = false;
    double heaviest = g_array_index(spots, Spot, 0).tally.seconds;
    for (guint i = 0; i < spots->len; i++) {
        const Spot *spot = &g_array_index(spots, Spot, i);
        if (spot->phase != phase)
            continue;
        Point place = place_of(phases, &spot->tally);
        place.y *= phases->is_by_counters ? 1 : 100;
        if (!has_block)
            chart_block(chart, key_of_phase(phases, phase).text);
        if (!has_block && phase != NO_PHASE)
            chart_command(chart, "set label '%d' at %.6g, %.6g center offset 0, %s front",
                          phases->phases[phase].number, place.x, place.y,
                          phases->is_by_counters ? "1.3" : "0.7");
        has_block = true;
        if (phases->is_by_counters)
            chart_row(chart, "%.6g %.4g %.3f", place.x, place.y,
                      0.35 + 2 * sqrt(spot->tally.seconds / heaviest));
        else
            chart_row(chart, "%.6g %.4g %.6g %.6g", place.x, place.y, census_column_seconds(spot->column),
                      census_column_seconds(spot->column + 1));
    }
    return has_block;
}

static Chart *clusters_chart(const Phases *phases, const char *name)
{
    Chart *chart = chart_new(
        text_of("%s-clusters", name).text, "Phases of computation",
        phases->is_by_counters
            ? "The bursts of computation between MPI calls. A mark's area follows the time of its bursts."
            : "The time in bursts of computation between MPI calls, by their duration in steps of 4.4%.");
    g_autoptr(GArray) spots = shown_spots(phases);
    apply_axes(chart, phases, spots);
    chart_command(chart, "set title 'Phases of computation on %u rank%s'", phases->ranks,
                  phases->ranks == 1 ? "" : "s");
    chart_command(chart, "set key outside right top reverse Left samplen 1.5\nset style fill solid noborder");
    g_autoptr(GString) plot = g_string_new(NULL);
    for (int i = 0; i <= phases->count; i++) {
        int phase = i < phases->count ? i : NO_PHASE;
        if (add_spots(chart, phases, spots, phase))
            g_string_append_printf(plot, "%sdata index %d using %s linecolor rgb '%s' title %s",
                                   plot->len ? ", " : "", chart->blocks - 1, style_of(phases, phase),
                                   colour_of(phases, phase),
                                   chart_quote(key_of_phase(phases, phase).text).text);
    }
    chart_command(chart, "plot %s", plot->str);
    return chart;
}

static const FoldedFunction *function_in(const Fold *fold, const char *name)
{
    for (guint i = 0; i < fold->functions->len; i++)
        if (g_str_equal(((const FoldedFunction *)fold->functions->pdata[i])->name, name))
            return fold->functions->pdata[i];
    return NULL;
}

/* Each phase's first function gets a colour before any phase's second. */
static GPtrArray *coloured_names(const GPtrArray *folded)
{
    GPtrArray *names = g_ptr_array_new();
    for (guint place = 0; place < CHART_COLOURS; place++)
        for (guint p = 0; p < folded->len && names->len < CHART_COLOURS; p++) {
            const Fold *fold = ((const Phase *)folded->pdata[p])->fold;
            const FoldedFunction *function =
                place < fold->functions->len ? fold->functions->pdata[place] : NULL;
            if (function && function->samples >= 0.02 * fold->samples &&
                !g_ptr_array_find_with_equal_func(names, function->name, g_str_equal, NULL))
                g_ptr_array_add(names, function->name);
        }
    return names;
}

/* Stacks one function, or with a NULL name all that are left, on what each slice holds so far. */
static bool add_layer(Chart *chart, const GPtrArray *folded, const char *name, double stacked[][MOST_SLICES])
{
    bool has_block = false;
    for (guint p = 0; p < folded->len; p++) {
        const Fold *fold = ((const Phase *)folded->pdata[p])->fold;
        const FoldedFunction *function = name ? function_in(fold, name) : NULL;
        for (int s = 0; s < fold->slices && (function || !name); s++) {
            double samples = function ? function->in_slice[s] : fold->in_slice[s] - stacked[p][s];
            if (samples == 0)
                continue;
            if (!has_block)
                chart_block(chart, "a function: from and to, in percent of the burst; its bar's ends");
            has_block = true;
            double bottom = p + 0.42 - 0.84 * stacked[p][s] / fold->in_slice[s];
            chart_row(chart, "%.4g %.4g %.4f %.4f", 100.0 * s / fold->slices, 100.0 * (s + 1) / fold->slices,
                      bottom, bottom - 0.84 * samples / fold->in_slice[s]);
            stacked[p][s] += samples;
        }
    }
    return has_block;
}

static void lay_out_folds(Chart *chart, const Legend *legend, int bands)
{
    int right = chart->width - RIGHT, key_height = (int)legend_height(legend, chart, right - LEFT) + 10;
    chart->height = key_height + AXIS + BAND_HEIGHT * bands + ABOVE;
    chart_fix_margins(chart, LEFT, right, key_height + AXIS, chart->height - ABOVE);
    legend_draw(legend, chart, (Area){LEFT, right, 0, key_height});
}

static Chart *folds_chart(const GPtrArray *folded, const char *name)
{
    Chart *chart =
        chart_new(text_of("%s-folded", name).text, "What runs when in a typical burst",
                  "The timer samples of all bursts of a phase, by how far into its burst each fell. A "
                  "bar's height is the function's share of the samples there; white has none.");
    g_autoptr(GPtrArray) names = coloured_names(folded);
    chart_command(chart,
                  "set title 'What runs when in a typical burst'; set xlabel 'Time into the burst (%%)'");
    chart_command(chart, "set xrange [0:100]; set yrange [%.1f:-0.5]; set ytics scale 0 ()",
                  folded->len - 0.5);
    for (guint p = 0; p < folded->len; p++) {
        const Phase *phase = folded->pdata[p];
        chart_command(chart, "set ytics add ('phase %d, %s' %u)", phase->number,
                      quantity_text(phase->tally.seconds / phase->tally.bursts, UNIT_SECONDS).text, p);
    }
    chart_command(chart, "unset grid; unset key\nset style fill solid border");
    double stacked[MOST_FOLDS][MOST_SLICES] = {{0}};
    g_autoptr(GString) plot = g_string_new(NULL);
    g_autoptr(GArray) legend = legend_new();
    for (guint i = 0; i <= names->len; i++) {
        const char *function = i < names->len ? names->pdata[i] : NULL;
        Look look = {.colour = function ? chart_colour((int)i) : GREY, .fill = 1};
        if (!add_layer(chart, folded, function, stacked))
            continue;
        g_string_append_printf(plot, "%sdata index %d using 1:3:1:2:3:4 with boxxyerror linecolor rgb '%s'",
                               plot->len ? ", " : "", chart->blocks - 1, look.colour);
        legend_add(legend, &look, function ? short_function_name(function).text : "others");
    }
    lay_out_folds(chart, legend, (int)folded->len);
    chart_command(chart, "plot %s", plot->str);
    return chart;
}

void phases_add_charts(const Phases *phases, const char *name, GPtrArray *charts)
{
    if (phases->spots->len > 0)
        g_ptr_array_add(charts, clusters_chart(phases, name));
    g_autoptr(GPtrArray) folded = g_ptr_array_new();
    for (int i = 0; i < phases->count && folded->len < MOST_FOLDS; i++)
        if (phases->phases[i].fold)
            g_ptr_array_add(folded, (void *)&phases->phases[i]);
    if (folded->len > 0)
        g_ptr_array_add(charts, folds_chart(folded, name));
}
