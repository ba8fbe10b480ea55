/* The matrix as a heat map of blocks of ranks, and beside a large one its first ranks, pair by pair. */
#include <math.h>

#include "analysis/patterns/patterns.h"
#include "plots/axis.h"

enum { MOST_CELLS = 128, CLOSE_UP_RANKS = 64, MOST_BOXES = 2500, SHADES = 32 };
enum { PANEL = 460, LEFT = 90, BETWEEN = 95, ABOVE = 70, BELOW = 70, COLOUR_BAR = 165 };

/* Below this part of the heaviest pair, all get the lightest shade. */
#define LEAST_SHOWN 1e-6

typedef struct {
    uint32_t row, from, to; /* in cells */
    int shade;
} Box;

typedef struct {
    uint32_t ranks, block; /* how many are shown, and how many share a cell's side */
    GArray *boxes;
} Panel;

static int shade_of(const Axis *colours, double bytes)
{
    if (bytes == 0)
        return -1;
    double part = log(bytes / colours->from) / log(colours->to / colours->from);
    return (int)round(CLAMP(part, 0, 1) * (double)SHADES);
}

/* Cells of one shade side by side are one box, which keeps a full matrix's picture small. */
static GArray *find_boxes(const Traffic *traffic, const Axis *colours, uint32_t ranks, uint32_t block)
{
    uint32_t cells = (ranks + block - 1) / block;
    g_autofree double *heaviest = g_new0(double, (size_t)cells *cells);
    for (uint32_t i = 0; i < traffic->starts[ranks]; i++) {
        Flow flow = traffic->flows[i];
        size_t cell = (size_t)(flow.source / block) * cells + flow.target / block;
        if (flow.target < ranks)
            heaviest[cell] = MAX(heaviest[cell], flow.bytes);
    }
    GArray *boxes = g_array_new(FALSE, FALSE, sizeof(Box));
    for (uint32_t row = 0; row < cells; row++)
        for (uint32_t from = 0, to = 1; from < cells; from = to++) {
            const double *line = &heaviest[(size_t)row * cells];
            int shade = shade_of(colours, line[from]);
            while (to < cells && shade_of(colours, line[to]) == shade)
                to++;
            if (shade >= 0)
                g_array_append_val(boxes, ((Box){row, from, to, shade}));
        }
    return boxes;
}

static Panel panel_of(const Traffic *traffic, const Axis *colours, uint32_t ranks)
{
    Panel panel = {ranks, (ranks + MOST_CELLS - 1) / MOST_CELLS, NULL};
    for (;; panel.block *= 2) {
        panel.boxes = find_boxes(traffic, colours, ranks, panel.block);
        if (panel.boxes->len <= MOST_BOXES || ranks <= CLOSE_UP_RANKS * panel.block)
            return panel;
        g_array_unref(panel.boxes);
    }
}

static void draw_panel(Chart *chart, Panel panel, const Axis *colours, int position, const char *title)
{
    int block = chart_block(chart, "target, source, the box's edges, bytes");
    for (guint i = 0; i < panel.boxes->len; i++) {
        Box box = g_array_index(panel.boxes, Box, i);
        uint32_t left = box.from * panel.block, top = box.row * panel.block;
        chart_row(chart, "%u %u %.1f %.1f %.1f %.1f %.4g", left, top, left - 0.5,
                  MIN(box.to * panel.block, panel.ranks) - 0.5, top - 0.5,
                  MIN(top + panel.block, panel.ranks) - 0.5,
                  colours->from * pow(colours->to / colours->from, box.shade / (double)SHADES));
    }
    uint32_t tick = 1;
    while (tick * (panel.ranks > 10000 ? 4 : 8) < panel.ranks)
        tick *= 2;
    double left = LEFT + position * (PANEL + BETWEEN);
    chart_fix_margins(chart, left, left + (double)PANEL, BELOW, BELOW + PANEL);
    chart_command(chart, "set xrange [-0.5:%.1f]; set yrange [%.1f:-0.5]", panel.ranks - 0.5,
                  panel.ranks - 0.5);
    chart_command(chart, "set xtics 0, %u, %u; set ytics 0, %u, %u", tick, panel.ranks - 1, tick,
                  panel.ranks - 1);
    chart_command(chart, "set format x '%%.0f'; set format y '%%.0f'");
    chart_command(chart, "set title %s", chart_quote(title).text);
    chart_command(chart, "plot data index %d using 1:2:3:4:5:6:7 with boxxyerror linecolor palette", block);
}

static void begin_sheet(Chart *chart, int panels, const Axis *colours)
{
    chart->width = LEFT + panels * (PANEL + BETWEEN) - BETWEEN + COLOUR_BAR;
    chart->height = ABOVE + PANEL + BELOW;
    axis_apply(chart, "cb", colours);
    /* Darker is more, so that a faint pair is near the white of a silent one, in grey print too. */
    chart_command(chart,
                  "set palette defined (0 '#fde725', 1 '#5ec962', 2 '#21918c', 3 '#3b528b', 4 '#440154')");
    chart_command(chart, "set colorbox user origin screen %.4f, screen %.4f size screen %.4f, screen %.4f",
                  1 - ((double)COLOUR_BAR - 20.0) / chart->width, (double)BELOW / chart->height,
                  18.0 / chart->width, (double)PANEL / chart->height);

    chart_command(chart, "set xlabel 'Receiving rank'; set ylabel 'Sending rank'; set cblabel offset 0.5, 0");
    chart_command(chart, "unset grid\nset style fill solid noborder\nset multiplot");
}

static Axis colours_of(const Traffic *traffic)
{
    Axis colours = {.label = "Bytes of a pair", .unit = UNIT_BYTES, .log = true, .most_ticks = 8};
    for (uint32_t i = 0; i < traffic->pairs; i++)
        axis_include(&colours, traffic->flows[i].bytes);
    colours.to = MAX(colours.to, 4);
    colours.from = MAX(1, CLAMP(colours.from, LEAST_SHOWN * colours.to, colours.to / 4));
    return colours;
}

Chart *traffic_heat_map(const Traffic *traffic, const char *name)
{
    if (traffic->bytes == 0)
        return NULL;
    Axis colours = colours_of(traffic);
    Panel whole = panel_of(traffic, &colours, traffic->ranks);
    Panel corner = panel_of(traffic, &colours, MIN(traffic->ranks, CLOSE_UP_RANKS));
    bool has_corner = whole.block > 1 && corner.boxes->len > 0;
    Text cells =
        text_of(" A cell is the heaviest pair among %u senders and %u receivers.", whole.block, whole.block);
    Chart *chart = chart_new(name, "Communication matrix",
                             text_of("The bytes that each rank sends to each other; white is none.%s",
                                     whole.block > 1 ? cells.text : "")
                                 .text);
    begin_sheet(chart, has_corner ? 2 : 1, &colours);
    Text blocks = text_of(", in blocks of %u", whole.block);
    draw_panel(chart, whole, &colours, 0,
               text_of("Bytes between %u ranks%s", traffic->ranks, whole.block > 1 ? blocks.text : "").text);
    chart_command(chart, "unset colorbox");
    if (has_corner)
        draw_panel(chart, corner, &colours, 1, text_of("The first %d ranks", CLOSE_UP_RANKS).text);
    chart_command(chart, "unset multiplot");
    g_array_unref(whole.boxes);
    g_array_unref(corner.boxes);
    return chart;
}
