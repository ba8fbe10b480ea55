/* Sets a key's entries in rows, like words in a paragraph, on columns where they are alike in length. */
#include "plots/legend.h"

#include <math.h>

#define ROW_HEIGHT (1.3 * (double)CHART_LABEL_SIZE)
#define DASHED_SAMPLE 36.0
#define LINE_SAMPLE 20.0
#define SMALL_SAMPLE 12.0
#define AFTER_SAMPLE 4.0
#define BETWEEN 12.0
#define MARGIN 3.0
#define REMARK_COLOUR "#333333"

typedef struct {
    Look look; /* without a colour for a remark */
    char *text;
} Entry;

/* Where the next entry goes. */
typedef struct {
    const Chart *chart;
    Chart *target; /* NULL while it only measures */
    Area area;
    double x;
    int row;
} Pen;

static void entry_clear(void *entry)
{
    g_free(((Entry *)entry)->text);
}

Legend *legend_new(void)
{
    Legend *legend = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_array_set_clear_func(legend, entry_clear);
    return legend;
}

static const Entry *entry_at(const Legend *legend, guint position)
{
    return &g_array_index(legend, Entry, position);
}

void legend_add(Legend *legend, const Look *look, const char *text)
{
    Entry entry = {look ? *look : (Look){0}, text_printable(text)};
    g_array_append_val(legend, entry);
}

bool legend_equal(const Legend *a, const Legend *b)
{
    for (guint i = 0; a->len == b->len && i < a->len; i++) {
        const Entry *left = entry_at(a, i), *right = entry_at(b, i);
        if (!g_str_equal(left->text, right->text) || g_strcmp0(left->look.colour, right->look.colour) != 0 ||
            g_strcmp0(left->look.dashes, right->look.dashes) != 0 || left->look.mark != right->look.mark)
            return false;
    }
    return a->len == b->len;
}

static double sample_width(const Look *look)
{
    if (look->dashes)
        return DASHED_SAMPLE;
    return look->line_width > 0 && !look->is_arrow ? LINE_SAMPLE : SMALL_SAMPLE;
}

static double indent_of(const Entry *entry)
{
    return entry->look.colour ? sample_width(&entry->look) + AFTER_SAMPLE : 0;
}

static double entry_width(const Chart *chart, const Entry *entry)
{
    return indent_of(entry) + typeset_width(chart, entry->text, CHART_LABEL_SIZE);
}

static void draw_sample(Chart *chart, const Look *look, Point from)
{
    Point to = {from.x + sample_width(look), from.y};
    if (look->fill > 0)
        chart_command(chart,
                      "set object rectangle from %s to %s front noclip fillcolor rgb '%s' fillstyle solid %g "
                      "border rgb '#444444' linewidth 0.6",
                      typeset_place(chart, (Point){from.x, from.y - 4}).text,
                      typeset_place(chart, (Point){to.x, to.y + 4}).text, look->colour, look->fill);
    if (look->line_width > 0)
        chart_command(chart, "set arrow from %s to %s %s linewidth %g dashtype %s linecolor rgb '%s'",
                      typeset_place(chart, from).text, typeset_place(chart, to).text,
                      look->is_arrow
                          ? text_of("head filled size screen %.5f, 22 fixed", 6.0 / chart->width).text
                          : "nohead",
                      look->line_width, look->dashes ? look->dashes : "solid", look->colour);
    if (look->mark)
        chart_command(
            chart,
            "set label '' at %s point pointtype %d pointsize %g linewidth 1.2 linecolor rgb '%s' front",
            typeset_place(chart, (Point){(from.x + to.x) / 2, from.y}).text, look->mark,
            fmin(look->mark_size, ROW_HEIGHT * 0.42 / LOOK_MARK_RADIUS), look->colour);
}

static void new_row(Pen *pen)
{
    pen->row += pen->x > 0;
    pen->x = 0;
}

/* The next entry starts at a multiple of `column`, if that is above 0. */
static void set_entry(Pen *pen, const Entry *entry, double column)
{
    double room = pen->area.right - pen->area.left, width = entry_width(pen->chart, entry);
    if (pen->x + fmax(width, column - BETWEEN) > room)
        new_row(pen);
    g_auto(GStrv) lines = typeset_wrap(pen->chart, entry->text, CHART_LABEL_SIZE, room - indent_of(entry));
    for (int i = 0; lines[i]; i++) {
        pen->row += i > 0;
        Point at = {pen->area.left + pen->x, pen->area.top - (pen->row + 0.5) * ROW_HEIGHT};
        if (pen->target && i == 0 && entry->look.colour)
            draw_sample(pen->target, &entry->look, at);
        if (pen->target)
            typeset_text(pen->target, (Point){at.x + indent_of(entry), at.y},
                         (Type){CHART_LABEL_SIZE, ALIGN_LEFT, 0, entry->look.colour ? NULL : REMARK_COLOUR},
                         lines[i]);
    }
    pen->x += column > 0 ? column : width + BETWEEN;
}

/* Returns the number of rows. */
static int set_entries(const Legend *legend, Pen pen, double column)
{
    for (guint i = 0; i < legend->len; i++)
        if (entry_at(legend, i)->look.colour)
            set_entry(&pen, entry_at(legend, i), column);
    new_row(&pen);
    for (guint i = 0; i < legend->len; i++)
        if (!entry_at(legend, i)->look.colour)
            set_entry(&pen, entry_at(legend, i), 0);
    new_row(&pen);
    return pen.row;
}

/* Columns are easier to read, and worth one more row in a key that has several anyway. */
static double column_for(const Legend *legend, Pen pen)
{
    double column = 0;
    for (guint i = 0; i < legend->len; i++)
        if (entry_at(legend, i)->look.colour)
            column = fmax(column, entry_width(pen.chart, entry_at(legend, i)) + BETWEEN);
    int flowing = set_entries(legend, pen, 0), aligned = set_entries(legend, pen, column);
    return flowing > 1 && aligned <= flowing + (flowing > 2) ? column : 0;
}

static Pen pen_in(const Chart *chart, Area area)
{
    return (Pen){.chart = chart, .area = {area.left + MARGIN, area.right - MARGIN, area.bottom, area.top}};
}

double legend_height(const Legend *legend, const Chart *chart, double width)
{
    Pen pen = pen_in(chart, (Area){.right = width});
    return legend->len ? set_entries(legend, pen, column_for(legend, pen)) * ROW_HEIGHT + MARGIN : 0;
}

void legend_draw(const Legend *legend, Chart *chart, Area area)
{
    Pen pen = pen_in(chart, area);
    double column = column_for(legend, pen);
    pen.target = chart;
    set_entries(legend, pen, column);
}
