/* The MPI suite's charts: the fits over their points, the ring's forms and filling, and the collectives. */
#include <math.h>

#include "model/message_curve.h"
#include "model/segments.h"
#include "plots/lines.h"
#include "suites/mpi/parts.h"
#include "suites/mpi/ring_forms.h"

enum { STEPS_PER_SEGMENT = 32, PANEL_TICKS = 6 };

typedef struct {
    const Machine *machine;
    const char *name;  /* "intra" or "inter" */
    const char *place; /* "within a node" */
} Scope;

/* One pattern's times, and what turns them into the bandwidth that its keys hold. */
typedef struct {
    Key stem;
    const char *qualifiers;
    const Curve *times; /* NULL when it was not measured */
    int ranks;
    double messages;
} Pattern;

static Pattern pattern_of(const Scope *scope, const char *words, const char *qualifiers)
{
    Pattern pattern = {key_of("mpi.%s%s", scope->name, words), qualifiers, .messages = 1};
    const Figure *bandwidth =
        machine_figure(scope->machine, key_of("%s.bandwidth%s", pattern.stem.text, qualifiers));
    const Curve *times = machine_curve(scope->machine, key_of("%s.time%s", pattern.stem.text, qualifiers));
    if (!bandwidth || !times || times->points->len == 0)
        return pattern;
    pattern.times = times;
    pattern.ranks = bandwidth->ranks;
    pattern.messages = message_count(pattern.stem.text, bandwidth->ranks);
    return pattern;
}

static Lines begin_panel(Chart *chart, Unit unit)
{
    Lines lines = lines_begin(
        chart, (Axis){.label = "Message size", .unit = UNIT_BYTES, .log = true, .most_ticks = PANEL_TICKS},
        (Axis){
            .label = unit == UNIT_SECONDS ? "Time" : "Bandwidth", .unit = unit, .log = unit == UNIT_SECONDS});
    lines.key_below = true;
    return lines;
}

/* Adds times as they are, or as bandwidths, whichever the panel shows. */
static void add_times(Lines *lines, const Pattern *pattern, const Curve *times, const char *title,
                      Stroke stroke, int style)
{
    g_autoptr(Curve) shown = curve_new(UNIT_BYTES, lines->y.unit);
    for (guint i = 0; times && i < times->points->len; i++) {
        Point point = curve_point(times, i);
        curve_add(shown, point.x,
                  lines->y.unit == UNIT_SECONDS ? point.y : pattern->messages * point.x / point.y);
    }
    lines_add(lines, shown, title, stroke, style);
}

/* The fit's times over the measured sizes, with a step at each break. */
static Curve *fitted_times(const Machine *machine, const Pattern *pattern, const char *part)
{
    Curve *curve = curve_new(UNIT_BYTES, UNIT_SECONDS);
    Segments fit;
    if (!segments_of(machine, text_of("%s%s", pattern->stem.text, part).text, pattern->qualifiers, &fit,
                     NULL))
        return curve;
    double smallest = fmax(1, curve_point(pattern->times, 0).x);
    double largest = curve_point(pattern->times, pattern->times->points->len - 1).x;
    for (int i = 0; i < fit.count; i++) {
        const Segment *segment = &fit.segments[i];
        double from = fmax(smallest, segment->from),
               to = i + 1 < fit.count ? segment[1].from * 0.999 : largest;
        for (int step = 0; step <= STEPS_PER_SEGMENT && from < to; step++) {
            double bytes = from * pow(to / from, (double)step / (double)STEPS_PER_SEGMENT);
            curve_add(curve, bytes, segment->latency + pattern->messages * bytes / segment->bandwidth);
        }
    }
    return curve;
}

static void add_fitted(Lines *lines, const Scope *scope, const Pattern *pattern, const char *title, int style)
{
    if (!pattern->times)
        return;
    g_autoptr(Curve) segmented = fitted_times(scope->machine, pattern, "");
    g_autoptr(Curve) line = fitted_times(scope->machine, pattern, ".line");
    doubts_add_figure(lines->chart->doubts,
                      machine_figure(scope->machine, key_of("%s.latency", pattern->stem.text)));
    doubts_add_figure(lines->chart->doubts,
                      machine_figure(scope->machine, key_of("%s.bandwidth", pattern->stem.text)));
    add_times(lines, pattern, pattern->times, title, STROKE_POINTS, style);
    add_times(lines, pattern, segmented, "fit in segments", STROKE_LINE, style);
    add_times(lines, pattern, line, "fit as one line", STROKE_DASHED_LINE, style);
}

static void draw_fits(Lines *lines, const Scope *scope)
{
    Pattern pingpong = pattern_of(scope, "", ""), ring = pattern_of(scope, ".ring", "");
    add_fitted(lines, scope, &pingpong, "ping-pong, one way", 0);
    add_fitted(lines, scope, &ring, text_of("ring, %d per node", ring.ranks).text, 1);
}

static void draw_forms(Lines *lines, const Scope *scope)
{
    for (int i = 0; i < RING_FORMS; i++) {
        Pattern ring = pattern_of(scope, text_of(".ring%s", ring_form(i).words).text, "");
        add_times(lines, &ring, ring.times, ring_form(i).label, STROKE_MARKED_LINE, i);
    }
}

static void draw_fillings(Lines *lines, const Scope *scope)
{
    g_autoptr(GPtrArray) fills = ring_bandwidths(scope->machine, scope->name);
    for (guint i = 0; i < fills->len; i++) {
        const char *key = ((const Figure *)fills->pdata[i])->key;
        Pattern ring = pattern_of(scope, ".ring", key_qualifiers(key));
        add_times(lines, &ring, ring.times, text_of("%d per node", ring.ranks).text, STROKE_MARKED_LINE,
                  (int)i);
    }
}

static void add_size_charts(const Scope *scope, GPtrArray *charts)
{
    static const struct {
        const char *suffix, *subject, *caption;
        void (*draw)(Lines *lines, const Scope *scope);
        guint least_curves; /* below which it would say nothing new */
    } kinds[] = {
        {"", "Messages",
         "Measured times with both fits of T = L + n/B. A ring's bandwidth is per node, sent plus received.",
         draw_fits, 1},
        {"-forms", "Ring forms",
         "The ring shift with MPI_Sendrecv, with MPI_Isend and MPI_Irecv, and with MPI_Put. Cold messages "
         "come "
         "from memory that has left the caches. Bandwidth is per node, sent plus received.",
         draw_forms, 2},
        {"-ranks", "Ring by ranks",
         "The ring shift as more of a node's ranks take part. Where bandwidth per node stops rising with "
         "them, the link or the memory is saturated.",
         draw_fillings, 2},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        Text subject = text_of("%s %s", kinds[i].subject, scope->place);
        g_autofree char *title =
            g_strdup_printf("%s of %s", subject.text, chart_subject(scope->machine, "cpu", 0).text);
        g_autoptr(Chart) chart =
            chart_new(text_of("mpi-%s%s", scope->name, kinds[i].suffix).text, title, kinds[i].caption);
        chart_begin_panels(chart, 2);
        /* Keeps the label clear of the key. */
        chart_command(chart, "set xlabel offset 0, 0.7");
        Lines times = begin_panel(chart, UNIT_SECONDS), rates = begin_panel(chart, UNIT_BYTES_PER_SECOND);
        kinds[i].draw(&times, scope);
        kinds[i].draw(&rates, scope);
        bool is_worth_showing = times.entries->len >= kinds[i].least_curves;
        lines_end(&times, text_of("%s: time", subject.text).text);
        lines_end(&rates, text_of("%s: bandwidth", subject.text).text);
        chart_end_panels(chart);
        if (is_worth_showing)
            g_ptr_array_add(charts, g_steal_pointer(&chart));
    }
}

static void add_collectives(const Machine *machine, GPtrArray *charts)
{
    static const char *const names[] = {"barrier", "broadcast", "allreduce", "alltoall"};
    g_autofree char *title = g_strdup_printf("Collectives on %s", chart_subject(machine, "cpu", 0).text);
    g_autoptr(Chart) chart =
        chart_new("mpi-collectives", title,
                  "Each operation on 8 bytes per rank, with the ranks dealt to the nodes in turn.");
    Lines lines = lines_begin(chart, (Axis){.label = "Ranks", .unit = UNIT_COUNT, .log = true},
                              (Axis){.label = "Time", .unit = UNIT_SECONDS, .log = true});
    for (int i = 0; i < (int)G_N_ELEMENTS(names); i++) {
        const Curve *times = machine_curve(machine, key_of("mpi.%s.time", names[i]));
        const Figure *growth = machine_figure(machine, key_of("mpi.%s.growth", names[i]));
        bool is_classed = growth && growth->reason && !isnan(growth->value);
        if (times && times->points->len > 1)
            lines_add(&lines, times,
                      is_classed ? text_of("%s (%s)", names[i], growth->reason).text : names[i],
                      STROKE_MARKED_LINE, i);
    }
    if (lines_end(&lines, title))
        g_ptr_array_add(charts, g_steal_pointer(&chart));
}

void mpi_draw(const Machine *machine, GPtrArray *charts)
{
    add_size_charts(&(Scope){machine, "intra", "within a node"}, charts);
    add_size_charts(&(Scope){machine, "inter", "between nodes"}, charts);
    add_collectives(machine, charts);
}
