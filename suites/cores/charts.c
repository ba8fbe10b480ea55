/* The heat map of the pairs, with the CPUs ordered by their groups, and false sharing against distance. */
#include <math.h>

#include "base/statistics.h"
#include "drivers/cpu/cores/settings.h"
#include "plots/lines.h"
#include "plots/panel.h"
#include "suites/cores/parts.h"

enum { MOST_CELLS = 64, MOST_TICKS = 16 };
enum { SIDE = 560, LEFT = 80, ABOVE = 50, BELOW = 70, COLOUR_BAR = 130 };
/* CPUs share cells until this part of the cells has a measured pair. */
#define LEAST_FILLED 0.98
/* The colours span at least this ratio, so that noise does not look like structure. */
#define LEAST_CONTRAST 1.5
#define ODD_SHARE 0.005

typedef struct {
    guint block, side; /* the CPUs along a cell, and the cells along the map */
    GArray *values;    /* row by row; NAN for none */
} Cells;

static int by_groups(const void *a, const void *b, void *data)
{
    const GPtrArray *groupings = data;
    guint left = *(const guint *)a, right = *(const guint *)b;
    for (guint i = 0; i < groupings->len; i++) {
        double difference =
            curve_point(groupings->pdata[i], left).y - curve_point(groupings->pdata[i], right).y;
        if (difference != 0)
            return difference > 0 ? 1 : -1;
    }
    return (left > right) - (left < right);
}

/* The CPUs' numbers: by the measured groups from the largest down, and within those by hwloc's. */
static GArray *order_cpus(const Machine *machine, const Matrix *matrix)
{
    g_autoptr(GPtrArray) groupings = g_ptr_array_new();
    for (SharedKind kind = 0; kind < SHARED_KINDS; kind++)
        g_ptr_array_insert(groupings, 0,
                           (void *)machine_curve(machine, key_of(REPORTED_KEY, shared_kind_names[kind])));
    for (int tier = 1; machine_curve(machine, key_of(TIER_KEY, tier)); tier++)
        g_ptr_array_insert(groupings, 0, (void *)machine_curve(machine, key_of(TIER_KEY, tier)));
    for (guint i = groupings->len; i-- > 0;)
        if (!groupings->pdata[i] || ((const Curve *)groupings->pdata[i])->points->len != matrix->rows->len)
            g_ptr_array_remove_index(groupings, i);
    GArray *order = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint row = 0; row < matrix->rows->len; row++)
        g_array_append_val(order, row);
    g_array_sort_with_data(order, by_groups, groupings);
    for (guint i = 0; i < order->len; i++)
        g_array_index(order, int, i) = matrix_number(matrix->rows, g_array_index(order, guint, i));
    return order;
}

static double block_median(const Matrix *matrix, const GArray *cpus, guint row, guint column, guint block)
{
    g_autoptr(GArray) times = numbers_new();
    for (guint a = row * block; a < MIN((row + 1) * block, cpus->len); a++)
        for (guint b = column * block; b < MIN((column + 1) * block, cpus->len); b++) {
            double time = matrix_value(matrix, matrix_number(cpus, a), matrix_number(cpus, b));
            if (time > 0)
                numbers_add(times, time);
        }
    return numbers_median(times);
}

/* An even block is likelier to end where groups do. */
static Cells cells_of(const Matrix *matrix, const GArray *cpus)
{
    for (guint block = 1;; block += block < 2 ? 1 : 2) {
        Cells cells = {block, (cpus->len + block - 1) / block, numbers_new()};
        guint filled = 0;
        for (guint row = 0; cells.side <= MOST_CELLS && row < cells.side; row++)
            for (guint column = 0; column < cells.side; column++) {
                double time = block_median(matrix, cpus, row, column, block);
                numbers_add(cells.values, time);
                filled += time > 0 || row == column;
            }
        if (filled >= LEAST_FILLED * cells.side * cells.side)
            return cells;
        g_array_unref(cells.values);
    }
}

/* A few disturbed pairs would otherwise take most of the colours. */
static Axis colours_of(const Cells *cells)
{
    g_autoptr(GArray) times = numbers_new();
    for (guint i = 0; i < cells->values->len; i++)
        if (g_array_index(cells->values, double, i) > 0)
            numbers_add(times, g_array_index(cells->values, double, i));
    Axis colours = {.label = "One way", .unit = UNIT_SECONDS};
    colours.from = numbers_quantile(times, 0);
    colours.to = numbers_quantile(times, 1 - ODD_SHARE);
    double widening = sqrt(fmax(1, LEAST_CONTRAST * colours.from / colours.to));
    colours.from /= widening;
    colours.to *= widening;
    return colours;
}

static Axis cpu_axis(Chart *chart, const char *name, const GArray *cpus, GArray *ticks)
{
    guint every = 1;
    while (cpus->len > every * MOST_TICKS)
        every *= 2;
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < cpus->len; i += every) {
        AxisTick tick = {i + 0.5, text_of("%d", matrix_number(cpus, i)), true};
        g_array_append_val(ticks, tick);
        g_string_append_printf(list, "%s'%s' %g", i ? ", " : "", tick.text.text, tick.value);
    }
    Axis axis = {.label = "CPU", .unit = UNIT_COUNT, .to = cpus->len};
    axis_apply(chart, name, &axis);
    chart_command(chart, "set %srange [0:%u]; set %stics scale 0 (%s)", name, cpus->len, name, list->str);
    return axis;
}

static void begin_sheet(Chart *chart, const Axis *colours)
{
    chart->width = LEFT + SIDE + COLOUR_BAR;
    chart->height = ABOVE + SIDE + BELOW;
    axis_apply(chart, "cb", colours);
    chart_command(chart, "set cbrange [%g:%g]; set cblabel offset 1, 0", colours->from / axis_scale(colours),
                  colours->to / axis_scale(colours));
    chart_command(chart,
                  "set palette defined (0 '#440154', 1 '#3b528b', 2 '#21918c', 3 '#5ec962', 4 '#fde725')");
    chart_command(chart, "unset grid\nset style fill solid border");
    chart_fix_margins(chart, LEFT, LEFT + SIDE, BELOW, BELOW + SIDE);
}

static int write_cells(Chart *chart, const Cells *cells, guint cpus, const Axis *colours)
{
    int block =
        chart_block(chart, "a cell's centre and edges, as positions in the order of the axes, and its time");
    for (guint bottom = 0, i = 0; bottom < cpus; bottom += cells->block)
        for (guint left = 0; left < cpus; left += cells->block, i++) {
            guint right = MIN(left + cells->block, cpus), top = MIN(bottom + cells->block, cpus);
            double time = g_array_index(cells->values, double, i);
            if (time > 0)
                chart_row(chart, "%g %g %u %u %u %u %.4g", (left + right) / 2.0, (bottom + top) / 2.0, left,
                          right, bottom, top, time / axis_scale(colours));
        }
    return block;
}

static Chart *draw_pairs(const Machine *machine)
{
    const Matrix *matrix = machine_matrix(machine, key_of(CORE_TO_CORE_KEY));
    if (!matrix || matrix->rows->len < 2)
        return NULL;
    g_autoptr(GArray) cpus = order_cpus(machine, matrix);
    Cells cells = cells_of(matrix, cpus);
    g_autoptr(GArray) G_GNUC_UNUSED values = cells.values;
    Axis colours = colours_of(&cells);
    if (!(colours.from > 0))
        return NULL;
    Text blocks =
        text_of(" A cell is the median of the measured pairs among %u by %u CPUs.", cells.block, cells.block);
    Chart *chart = chart_new(
        "core-to-core", text_of("Core to core on %s", chart_subject(machine, "cpu", 0).text).text,
        text_of("The time for a cache line to pass between two CPUs, which are ordered by their groups.%s",
                cells.block > 1 ? blocks.text : "")
            .text);
    doubts_add_figure(chart->doubts, machine_figure(machine, key_of(CORE_TO_CORE_KEY)));
    begin_sheet(chart, &colours);
    int block = write_cells(chart, &cells, cpus->len, &colours);
    Panel *panel = panel_begin(chart, chart->title);
    Axis x = cpu_axis(chart, "x", cpus, panel->x_ticks), y = cpu_axis(chart, "y", cpus, panel->y_ticks);
    chart_command(chart, "set title %s", chart_quote(chart->title).text);
    Dataset boxes = {.source = text_of("data index %d using 1:2:3:4:5:6:7 with boxxyerror", block)};
    g_array_append_val(panel->series, boxes);
    panel_plot(panel, chart, false);
    panel_set_colours(panel, colours);
    panel_end(panel, chart, x, y);
    return chart;
}

static Chart *draw_false_sharing(const Machine *machine)
{
    static const char *const updates[] = {VARIANT_PLAIN_UPDATE, VARIANT_ATOMIC_UPDATE};
    const Figure *shared = machine_figure(machine, key_of("cpu.false_sharing.%s", VARIANT_ATOMIC_UPDATE));
    g_autoptr(Chart) chart = chart_new(
        "false-sharing",
        text_of("False sharing on %s", chart_subject(machine, "cpu", shared ? shared->threads : 0).text).text,
        "Each thread updates a counter of its own. It is slowed while another thread's lies in the same "
        "line.");
    doubts_add_figure(chart->doubts, shared);
    Lines lines =
        lines_begin(chart, (Axis){.label = "Distance between counters", .unit = UNIT_BYTES, .log = true},
                    (Axis){.label = "Time per update", .unit = UNIT_SECONDS, .log = true});
    for (int i = 0; i < (int)G_N_ELEMENTS(updates); i++)
        lines_add(&lines, machine_curve(machine, key_of("cpu.false_sharing.%s", updates[i])), updates[i],
                  STROKE_MARKED_LINE, i);
    return lines_end(&lines, chart->title) ? g_steal_pointer(&chart) : NULL;
}

void cores_draw(const Machine *machine, GPtrArray *charts)
{
    Chart *const drawn[] = {draw_pairs(machine), draw_false_sharing(machine)};
    for (size_t i = 0; i < G_N_ELEMENTS(drawn); i++)
        if (drawn[i])
            g_ptr_array_add(charts, drawn[i]);
}
