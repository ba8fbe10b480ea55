/* Bins the calls into cells. A cell has the colour of its longest kind of call, as deep as its share in MPI,
 * so calls far shorter than a cell still show at their true weight. */
#include "analysis/messages/timeline.h"

#include <math.h>

#include "base/text.h"

/* Viewers smooth an image as they enlarge it, so each row is repeated up to about this many lines. */
enum { COLUMNS = 760, MOST_ROWS = 256, SHADES = 8, HUES = 3, ITERATIONS_SHOWN = 3, CALLS_SHOWN = 60 };
enum { NO_RECORD = 1 + HUES * SHADES };

static const struct {
    const char *label;
    unsigned colour;
} hues[HUES] = {{"point to point", 0xd55e00}, {"collective", 0x0072b2}, {"other MPI", 0x009e73}};

#define COMPUTING_COLOUR 0xf0efe9U

typedef struct {
    int64_t from, to;
    uint8_t cells[MOST_ROWS][COLUMNS];
} Panel;

struct Timeline {
    uint32_t ranks, rows, ranks_per_row;
    int64_t begin;
    int count;
    Panel panels[2];
};

static void add_rank(const Panel *panel, const Rank *rank, double (*shares)[HUES])
{
    double scale = COLUMNS / (double)(panel->to - panel->from);
    for (guint i = rank_call_reaching(rank, panel->from);
         i < rank->calls->len && rank_call(rank, i)->enter < panel->to; i++) {
        const Call *call = rank_call(rank, i);
        double from = (double)(MAX(call->enter, panel->from) - panel->from) * scale,
               to = (double)(call_leave(call) - panel->from) * scale;
        int hue = call->kind == CALL_MESSAGE ? 0 : call->kind == CALL_COLLECTIVE ? 1 : 2;
        for (int column = (int)from; column < COLUMNS && column < to; column++)
            shares[column][hue] += MIN(to, column + 1) - MAX(from, column);
    }
}

static uint8_t cell_of(const double *shares, uint32_t ranks)
{
    int longest = 0;
    double sum = 0;
    for (int hue = 0; hue < HUES; hue++) {
        longest = shares[hue] > shares[longest] ? hue : longest;
        sum += shares[hue];
    }
    long shade = lround(fmin(sum / ranks, 1) * SHADES);
    return (uint8_t)(shade ? longest * SHADES + shade : 0);
}

static void add_panel(Timeline *timeline, const Trace *trace, int64_t from, int64_t to)
{
    Panel *panel = &timeline->panels[timeline->count++];
    panel->from = from;
    panel->to = to;
    for (uint32_t row = 0; row < timeline->rows; row++) {
        double shares[COLUMNS][HUES] = {{0}};
        uint32_t present = 0;
        for (uint32_t r = row * timeline->ranks_per_row;
             r < MIN((row + 1) * timeline->ranks_per_row, trace->size); r++) {
            present += trace->ranks[r].is_present;
            add_rank(panel, &trace->ranks[r], shares);
        }
        for (int column = 0; column < COLUMNS; column++)
            panel->cells[row][column] = present ? cell_of(shares[column], present) : NO_RECORD;
    }
}

/* From the middle of the run, past its start-up. */
static int64_t detail_length(const Trace *trace, int64_t middle, double period)
{
    if (period > 0)
        return (int64_t)fmin(ITERATIONS_SHOWN * period / NANOSECOND, (double)TRACE_LATEST);
    const Rank *rank = &trace->ranks[trace->size / 2];
    guint last = rank_call_reaching(rank, middle) + CALLS_SHOWN;
    return last < rank->calls->len ? rank_call(rank, last)->enter - middle : 0;
}

Timeline *timeline_of(const Trace *trace, double period)
{
    int64_t length = trace->end - trace->begin, middle = trace->begin + length / 2;
    if (length <= 0)
        return NULL;
    Timeline *timeline = g_new0(Timeline, 1);
    timeline->ranks = trace->size;
    timeline->ranks_per_row = (trace->size + MOST_ROWS - 1) / MOST_ROWS;
    timeline->rows = (trace->size + timeline->ranks_per_row - 1) / timeline->ranks_per_row;
    timeline->begin = trace->begin;
    add_panel(timeline, trace, trace->begin, trace->end);
    int64_t detail = detail_length(trace, middle, period);
    if (detail > 0 && detail < length / 3)
        add_panel(timeline, trace, middle, middle + detail);
    return timeline;
}

void timeline_free(Timeline *timeline)
{
    g_free(timeline);
}

static unsigned blend(unsigned colour, int shade)
{
    unsigned blended = 0;
    for (int shift = 0; shift < 24; shift += 8)
        blended |= ((colour >> shift & 255) * (unsigned)shade +
                    (COMPUTING_COLOUR >> shift & 255) * (unsigned)(SHADES - shade)) /
                       SHADES
                   << shift;
    return blended;
}

static void set_colours(Chart *chart)
{
    g_autoptr(GString) palette = g_string_new(NULL);
    for (int cell = 1; cell < NO_RECORD; cell++)
        g_string_append_printf(palette, "%d '#%06x', ", cell,
                               blend(hues[(cell - 1) / SHADES].colour, (cell - 1) % SHADES + 1));
    chart_command(chart, "set palette defined (0 '#%06x', %s%d '#888888')", COMPUTING_COLOUR, palette->str,
                  NO_RECORD);
    chart_command(chart, "set cbrange [0:%d]\nunset colorbox\nunset grid", NO_RECORD);
    for (int entry = 0; entry <= HUES; entry++) {
        double left = 0.16 + 0.19 * entry, bottom = 12.0 / chart->height;
        chart_command(
            chart,
            "set object %d rectangle from screen %.3f, %.4f to screen %.3f, %.4f fillcolor rgb '#%06x' "
            "fillstyle solid border rgb '#444444' noclip",
            entry + 1, left, bottom, left + 0.025, bottom + 14.0 / chart->height,
            entry ? hues[entry - 1].colour : COMPUTING_COLOUR);
        chart_command(chart, "set label %d '%s' at screen %.3f, %.4f", entry + 1,
                      entry ? hues[entry - 1].label : "between calls", left + 0.033,
                      bottom + 7.0 / chart->height);
    }
}

static void draw_panel(Chart *chart, const Timeline *timeline, const Panel *panel, const char *title)
{
    uint32_t repeats = MOST_ROWS / timeline->rows;
    double seconds = (double)(panel->to - panel->from) * NANOSECOND, scale = seconds >= 1      ? 1
                                                                             : seconds >= 1e-3 ? 1e3
                                                                                               : 1e6;
    int block =
        chart_block(chart, "a line per row of ranks; 0 is between calls, then 8 shades of each kind of call");
    g_autoptr(GString) line = g_string_new(NULL);
    for (uint32_t row = 0; row < timeline->rows; row++) {
        g_string_truncate(line, 0);
        for (int column = 0; column < COLUMNS; column++)
            g_string_append_printf(line, "%d ", panel->cells[row][column]);
        for (uint32_t repeat = 0; repeat < repeats; repeat++)
            chart_row(chart, "%s", line->str);
    }
    chart_command(chart, "set title %s offset 0, -0.6", chart_quote(title).text);
    chart_command(chart, "set xlabel 'Time (%s)' offset 0, 0.5\nset xrange [0:%.9g]",
                  scale == 1     ? "s"
                  : scale == 1e3 ? "ms"
                                 : "us",
                  seconds * scale);
    chart_command(
        chart, "plot data index %d matrix using (($1 + 0.5) * %.9g):(($2 + 0.5) * %.9g - 0.5):3 with image",
        block, seconds * scale / COLUMNS, (double)timeline->ranks_per_row / repeats);
}

Chart *timeline_chart(const Timeline *timeline, const char *name, const char *subject)
{
    enum { ABOVE = 36, BELOW = 64, KEY = 34 };
    Text title = text_of("Timeline of %s", subject);
    g_autofree char *caption = g_strdup_printf(
        "What each rank does when. The deeper the colour, the more of that moment is spent in MPI%s.",
        timeline->ranks_per_row > 1 ? text_of("; a row is the mean of %u ranks", timeline->ranks_per_row).text
                                    : "");
    Chart *chart = chart_new(name, title.text, caption);
    int height = (int)CLAMP(24 * timeline->ranks, 96, MOST_ROWS), pitch = ABOVE + height + BELOW;
    chart->height = timeline->count * pitch + KEY;
    set_colours(chart);
    chart_command(
        chart, "set ylabel 'Rank'\nset yrange [%.1f:-0.5]\nset ytics 0, %u, %u\nset format y '%%.0f'",
        timeline->ranks - 0.5, timeline->ranks <= 8 ? 1U : 1U << g_bit_storage((timeline->ranks - 1) / 8),
        timeline->ranks - 1);
    chart_command(chart, "set lmargin at screen 0.11; set rmargin at screen 0.955\nset multiplot");
    for (int i = 0; i < timeline->count; i++) {
        const Panel *panel = &timeline->panels[i];
        chart_command(chart, "set tmargin at screen %.4f; set bmargin at screen %.4f",
                      1 - (double)(i * pitch + ABOVE) / chart->height,
                      1 - (double)(i * pitch + ABOVE + height) / chart->height);
        draw_panel(
            chart, timeline, panel,
            i == 0
                ? title.text
                : text_of(
                      "Detail, from %s",
                      quantity_text((double)(panel->from - timeline->begin) * NANOSECOND, UNIT_SECONDS).text)
                      .text);
        chart_command(chart, "unset object\nunset label");
    }
    chart_command(chart, "unset multiplot");
    return chart;
}
