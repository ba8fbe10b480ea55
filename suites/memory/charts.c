/* The memory suite's charts. */
#include <math.h>

#include "base/statistics.h"
#include "model/hierarchy.h"
#include "model/roofline.h"
#include "plots/bars.h"
#include "plots/heat_map.h"
#include "plots/lines.h"
#include "suites/memory/parts.h"

enum { MOST_THREADS = 4096 };

static const Axis bandwidth_axis = {.label = "Bandwidth", .unit = UNIT_BYTES_PER_SECOND};
static const Axis threads_axis = {.label = "Threads", .unit = UNIT_COUNT};

static double shown_value(Chart *chart, const Machine *machine, Key key)
{
    doubts_add_figure(chart->doubts, machine_figure(machine, key));
    return machine_value(machine, key);
}

static void add_bytes_bars(Chart *chart, Bars *bars, const Figure *figure)
{
    doubts_add_figure(chart->doubts, figure);
    numbers_add(bars->values, figure ? figure->value : NAN);
    numbers_add(bars->values, figure && figure->traffic > 0 ? figure->traffic : NAN);
}

static bool draw_stream(Chart *chart, const Machine *machine)
{
    static const char *const kernels[] = {"copy", "scale", "add", "triad"};
    Bars bars = bars_begin(chart->title, bandwidth_axis);
    bars_name(bars.members, "ordinary stores, named bytes");
    bars_name(bars.members, "ordinary stores, traffic");
    bars_name(bars.members, "non-temporal stores");
    for (size_t i = 0; i < G_N_ELEMENTS(kernels); i++) {
        bars_name(bars.groups, "%s", kernels[i]);
        add_bytes_bars(chart, &bars, machine_figure(machine, key_of("cpu.stream.%s.ordinary", kernels[i])));
        numbers_add(bars.values,
                    shown_value(chart, machine, key_of("cpu.stream.%s.non_temporal", kernels[i])));
    }
    return bars_end(&bars, chart);
}

static bool draw_lattice(Chart *chart, const Machine *machine)
{
    static const char *const variants[][2] = {{"streams2.copy", "2 streams"},
                                              {"streams19.copy", "2x19, padded"},
                                              {"streams19.power_of_two", "2x19, power of two"},
                                              {"streams19.strips", "2x19, strips"},
                                              {"streams19.update", "19 in place"}};
    Bars bars = bars_begin(chart->title, bandwidth_axis);
    bars_name(bars.members, "named bytes");
    bars_name(bars.members, "traffic");
    for (size_t i = 0; i < G_N_ELEMENTS(variants); i++) {
        const Figure *figure = machine_figure(machine, key_of("cpu.%s", variants[i][0]));
        if (!figure)
            continue;
        bars_name(bars.groups, "%s", variants[i][1]);
        add_bytes_bars(chart, &bars, figure);
    }
    return bars_end(&bars, chart);
}

static bool draw_stream_count(Chart *chart, const Machine *machine)
{
    Lines lines = lines_begin(chart, (Axis){.label = "Arrays read, and as many written", .unit = UNIT_COUNT},
                              bandwidth_axis);
    lines_add(&lines, machine_curve(machine, key_of("cpu.stream_count")), NULL, STROKE_MARKED_LINE, 0);
    return lines_end(&lines, chart->title);
}

static bool draw_latency(Chart *chart, const Machine *machine)
{
    Lines lines = lines_begin(chart, (Axis){.label = "Working set", .unit = UNIT_BYTES, .log = true},
                              (Axis){.label = "Time per load", .unit = UNIT_SECONDS, .log = true});
    const Curve *huge = machine_curve(machine, key_of("cpu.latency.huge_pages"));
    lines_add(&lines, huge, "huge pages", STROKE_MARKED_LINE, 0);
    lines_add(&lines, machine_curve(machine, key_of("cpu.latency.small_pages")), "small pages",
              STROKE_MARKED_LINE, 1);
    for (size_t i = 0; i <= G_N_ELEMENTS(cpu_level_names) && huge && huge->points->len > 0; i++) {
        bool is_loaded = i == G_N_ELEMENTS(cpu_level_names);
        double latency = shown_value(
            chart, machine, key_of("cpu.%s.latency", is_loaded ? "dram.loaded" : cpu_level_names[i]));
        g_autoptr(Curve) level = curve_new(UNIT_BYTES, UNIT_SECONDS);
        curve_add(level, curve_point(huge, 0).x, latency);
        curve_add(level, curve_point(huge, huge->points->len - 1).x, latency);
        Text title =
            text_of("%s: %s", is_loaded ? "DRAM under load" : roof_word_label(cpu_level_names[i]).text,
                    quantity_text(latency, UNIT_SECONDS).text);
        lines_add(&lines, level, title.text, STROKE_DASHED_LINE, 2 + (int)(i < 3 ? i : i - 1));
    }
    return lines_end(&lines, chart->title);
}

static void add_thread_curve(Lines *lines, const Machine *machine, const char *stem, const char *title,
                             int style)
{
    const Figure *whole = machine_figure(machine, key_of("%s", stem));
    g_autoptr(Curve) curve = curve_new(UNIT_COUNT, UNIT_BYTES_PER_SECOND);
    for (int threads = 1; whole && threads <= MIN(whole->threads, MOST_THREADS); threads++)
        curve_add(curve, threads, machine_value(machine, key_of("%s@threads=%d", stem, threads)));
    lines_add(lines, curve, title, STROKE_MARKED_LINE, style);
}

static bool draw_scaling(Chart *chart, const Machine *machine)
{
    const Curve *peak = machine_curve(machine, key_of("cpu.scaling.peak"));
    double saturation = machine_value(machine, key_of("cpu.dram.saturation"));
    if (!peak)
        return false;
    chart_begin_panels(chart, 2);
    Lines lines =
        lines_begin(chart, threads_axis, (Axis){.label = "FP64 peak", .unit = UNIT_FLOPS_PER_SECOND});
    lines.key_below = true;
    lines_add(&lines, peak, "best instruction mix", STROKE_MARKED_LINE, 6);
    bool drawn = lines_end(&lines, chart->title);

    lines = lines_begin(chart, threads_axis, bandwidth_axis);
    lines.key_below = true;
    lines_add(&lines, machine_curve(machine, key_of("cpu.scaling.dram")), "best kernel", STROKE_MARKED_LINE,
              0);
    add_thread_curve(&lines, machine, "cpu.streams2.copy", "2 streams", 1);
    add_thread_curve(&lines, machine, "cpu.streams19.copy", "2x19 streams", 2);
    g_autoptr(Curve) upright = curve_new(UNIT_COUNT, UNIT_BYTES_PER_SECOND);
    curve_add(upright, saturation, 0);
    curve_add(upright, saturation, lines.y.to);
    lines_add(&lines, saturation > 0 ? upright : NULL, "saturation", STROKE_DASHED_LINE, -1);
    lines_end(&lines, "DRAM, in named bytes");
    chart_end_panels(chart);
    return drawn;
}

static bool draw_matrix(Chart *chart, const Matrix *matrix, const char *title, Axis y)
{
    if (!matrix)
        return false;
    Bars bars = bars_begin(title, y);
    for (guint m = 0; m < matrix->columns->len; m++)
        bars_name(bars.members, "memory %d", matrix_number(matrix->columns, m));
    for (guint d = 0; d < matrix->rows->len; d++) {
        int domain = matrix_number(matrix->rows, d);
        bars_name(bars.groups, "%s%d", matrix->rows->len <= 4 ? "domain " : "", domain);
        for (guint m = 0; m < matrix->columns->len; m++)
            numbers_add(bars.values, matrix_value(matrix, domain, matrix_number(matrix->columns, m)));
    }
    return bars_end(&bars, chart);
}

static bool draw_numa(Chart *chart, const Machine *machine)
{
    chart_begin_panels(chart, 2);
    bool drawn = draw_matrix(chart, machine_matrix(machine, key_of("cpu.numa.bandwidth")), chart->title,
                             (Axis){.label = "Triad bandwidth", .unit = UNIT_BYTES_PER_SECOND});
    draw_matrix(chart, machine_matrix(machine, key_of("cpu.numa.latency")), "One thread of each domain",
                (Axis){.label = "Latency", .unit = UNIT_SECONDS});
    chart_end_panels(chart);
    return drawn;
}

static bool draw_intensity(Chart *chart, const Machine *machine)
{
    Lines lines =
        lines_begin(chart, (Axis){.label = "Arithmetic intensity", .unit = UNIT_FLOPS_PER_BYTE, .log = true},
                    (Axis){.label = "Performance", .unit = UNIT_FLOPS_PER_SECOND, .log = true});
    int style = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(cpu_level_names); i++) {
        const Curve *curve = machine_curve(machine, key_of("cpu.intensity.%s", cpu_level_names[i]));
        lines_add(&lines, curve, roof_word_label(cpu_level_names[i]).text, STROKE_MARKED_LINE, style);
        style += curve != NULL;
    }
    lines_add(&lines, machine_curve(machine, key_of("cpu.plain_intensity.l1")), "L1, plain C",
              STROKE_MARKED_LINE, 6);
    return lines_end(&lines, chart->title);
}

static bool draw_locality(Chart *chart, const Machine *machine)
{
    return heat_maps_draw(chart, machine, &(HeatPanel){chart->title, "cpu.locality"}, 1);
}

void memory_draw(const Machine *machine, GPtrArray *charts)
{
    static const struct {
        const char *name, *title, *caption;
        bool (*draw)(Chart *, const Machine *);
    } kinds[] = {
        {"stream", "STREAM",
         "STREAM counts named bytes. With ordinary stores the traffic is higher, because each stored line is "
         "read first.",
         draw_stream},
        {"streams19", "Many streams",
         "A copy of 19 arrays at once, as a D3Q19 lattice Boltzmann code does it, beside a copy of one.",
         draw_lattice},
        {"stream-count", "Copy against stream count",
         "Named bytes of the plain many-stream copy. It falls where prefetchers and TLBs run out of entries.",
         draw_stream_count},
        {"latency", "Latency",
         "The time of one dependent load in a random chase. Small pages add TLB misses.", draw_latency},
        {"scaling", "Scaling", "Peak rate and DRAM bandwidth as threads are added in the placement's order.",
         draw_scaling},
        {"numa", "NUMA", "From each domain's cores to each memory node, with the pages' placement checked.",
         draw_numa},
        {"intensity", "Intensity sweep",
         "One polynomial loop at rising intensity, with its data in each level, and the same loop as plain "
         "C.",
         draw_intensity},
        {"locality", "Locality",
         "A large array is updated block by block, and each block several times before the next.",
         draw_locality},
    };
    const Figure *whole = machine_figure(machine, key_of("cpu.stream.copy"));
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        g_autofree char *title = g_strdup_printf(
            "%s on %s", kinds[i].title, chart_subject(machine, "cpu", whole ? whole->threads : 0).text);
        g_autoptr(Chart) chart = chart_new(kinds[i].name, title, kinds[i].caption);
        if (kinds[i].draw(chart, machine))
            g_ptr_array_add(charts, g_steal_pointer(&chart));
    }
}
