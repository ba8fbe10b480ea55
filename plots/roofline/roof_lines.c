/* Cuts each roof to the axes, and finds the best place that is left for its label. */
#include "plots/roofline/roof_lines.h"

#include <math.h>
#include <string.h>

#include "plots/roofline/shown_roofs.h"

/* Ceilings closer than this factor are drawn as one line. */
#define SAME_CEILING 1.03
#define HEAVY 2.3
#define LIGHT 1.2
enum { LABEL_CHARACTERS = 48, MACHINE_CHARACTERS = 24 };

typedef struct {
    Point from, to;   /* the label goes as near `from` as it can */
    Text text, brief; /* the second has no unit where the axis shows it */
    Look look;
    const Machine *machine;
    bool is_chosen, is_lowest; /* the second of its machine's levels */
    bool is_labelled;
    Point gap; /* as labels_along gives it */
} RoofLine;

static const Roof *roof_at(const GArray *roofs, guint position)
{
    return &g_array_index(roofs, Roof, position);
}

static void name_line(Canvas *canvas, RoofLine *line, const Roof *roof, const char *label, Verdict verdict)
{
    Source source = roof->figure->source;
    Text name = point_short_name(label, LABEL_CHARACTERS);
    Text ending = text_of("%s%s", canvas_sign(canvas, verdict),
                          strstr(label, source_names[source]) ? "" : canvas_source(canvas, source).text);
    line->brief = line->text =
        text_of("%s: %s%s", name.text, quantity_text(roof->value, roof->figure->unit).text, ending.text);
    if (roof->figure->unit == canvas->y.unit)
        line->brief = text_of("%s: %s%s", name.text, number_text(roof->value / axis_scale(&canvas->y)).text,
                              ending.text);
    if (canvas_is_narrow(canvas))
        line->text = line->brief;
}

static Look line_look(Look look, bool is_heavy, const char *dashes)
{
    return (Look){.colour = look.colour,
                  .line_width = is_heavy ? HEAVY : LIGHT,
                  .dashes = look.dashes ? look.dashes : dashes};
}

/* In grey, dashes stand for machines, so there only a line's weight can tell its kind. */
static bool dashes_are_free(const Canvas *canvas)
{
    return canvas->count == 1 || !canvas->style->is_grey;
}

static void add_levels(Canvas *canvas, guint machine, GArray *lines)
{
    const Roofline *roofline = canvas->rooflines[machine];
    double top = fmin(shown_roofs_span(canvas, roofline->ceilings).most, canvas->y.to);
    for (guint i = 0; i < roofline->levels->len; i++) {
        const Roof *level = roof_at(roofline->levels, i);
        double start = fmax(canvas->x.from, canvas->y.from / level->value),
               end = fmin(canvas->x.to, top / level->value);
        if (!canvas_shows(canvas, level) || start >= end)
            continue;
        bool is_chosen = level == roofline->level;
        bool is_aside = level->is_link || (level->figure->source == SOURCE_SPEC && !is_chosen);
        RoofLine line = {.from = {start, start * level->value},
                         .to = {end, end * level->value},
                         .look = line_look(canvas->count == 1 ? canvas_level_look(canvas, level)
                                                              : canvas_machine_look(canvas, machine),
                                           canvas->count == 1 ? !is_aside : is_chosen,
                                           is_aside && dashes_are_free(canvas) ? "(8, 4)" : NULL),
                         .machine = roofline->machine,
                         .is_chosen = is_chosen,
                         .is_lowest = level->value == shown_roofs_span(canvas, roofline->levels).least};
        name_line(canvas, &line, level, level->label.text, level->figure->verdict);
        g_array_append_val(lines, line);
    }
}

/* `same` are ceilings of nearly one value, highest first. */
static void add_ceiling(Canvas *canvas, guint machine, const GPtrArray *same, bool is_top, GArray *lines)
{
    const Roofline *roofline = canvas->rooflines[machine];
    const Roof *ceiling = same->pdata[0];
    double start = fmax(canvas->x.from, ceiling->value / shown_roofs_span(canvas, roofline->levels).most);
    if (start >= canvas->x.to || ceiling->value < canvas->y.from || ceiling->value > canvas->y.to)
        return;
    RoofLine line = {
        .from = {canvas->x.to, ceiling->value}, .to = {start, ceiling->value}, .machine = roofline->machine};
    g_autoptr(GString) label = g_string_new(NULL);
    bool is_heavy = canvas->count == 1 && is_top;
    Verdict verdict = VERDICT_NONE;
    for (guint i = 0; i < same->len; i++) {
        const Roof *roof = same->pdata[i];
        bool needs_precision = i == 0 || roof->figure->label ||
                               !g_str_equal(ceiling_precision(roof).text, ceiling_precision(ceiling).text);
        g_string_append_printf(label, "%s%s", i ? ", " : "",
                               needs_precision ? roof->label.text : roof_word_label(roof->name.text).text);
        line.is_chosen |= roof == roofline->ceiling;
        is_heavy |= line.is_chosen || (canvas->count == 1 && ceiling_is_added(roof, roofline));
        verdict = MAX(verdict, roof->figure->verdict);
    }
    line.look = line_look(canvas->count == 1 ? (Look){.colour = is_heavy ? "#000000" : "#555555"}
                                             : canvas_machine_look(canvas, machine),
                          is_heavy, !is_heavy && dashes_are_free(canvas) ? "(5, 4)" : NULL);
    name_line(canvas, &line, ceiling, label->str, verdict);
    g_array_append_val(lines, line);
}

static void add_ceilings(Canvas *canvas, guint machine, GArray *lines)
{
    const GArray *ceilings = canvas->rooflines[machine]->ceilings;
    g_autoptr(GPtrArray) same = g_ptr_array_new();
    bool is_top = true;
    for (guint i = 0; i < ceilings->len; i++) {
        const Roof *ceiling = roof_at(ceilings, i);
        if (!canvas_shows(canvas, ceiling))
            continue;
        if (same->len > 0 && ceiling->value * SAME_CEILING <= ((const Roof *)same->pdata[0])->value) {
            add_ceiling(canvas, machine, same, is_top, lines);
            g_ptr_array_set_size(same, 0);
            is_top = false;
        }
        g_ptr_array_add(same, (void *)ceiling);
    }
    add_ceiling(canvas, machine, same, is_top, lines);
}

void roof_lines_fit_axis(Canvas *canvas)
{
    /* The signs of these lines are not yet known to be on the chart. */
    Canvas trial = *canvas;
    trial.x.to = trial.y.to = INFINITY;
    for (guint machine = 0; machine < canvas->count; machine++) {
        g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(RoofLine));
        add_ceilings(&trial, machine, lines);
        double lowest = shown_roofs_span(canvas, canvas->rooflines[machine]->levels).least;
        for (guint i = 0; i < lines->len; i++) {
            const RoofLine *line = &g_array_index(lines, RoofLine, i);
            canvas_leave_room_right(canvas, i == 0 && canvas->count == 1 ? line->to.x : line->to.y / lowest,
                                    typeset_width(canvas->chart, line->text.text, CHART_LABEL_SIZE));
        }
    }
}

static Point part_way(const RoofLine *line, double part)
{
    return (Point){line->from.x * pow(line->to.x / line->from.x, part),
                   line->from.y * pow(line->to.y / line->from.y, part)};
}

/* Under the lowest level there is no other line, but an application's points need that room. */
static void label_along(Canvas *canvas, RoofLine *line)
{
    bool is_below = line->is_lowest && canvas->count == 1 && points_count(canvas->points) == 0;
    const char *colour = line->look.colour;
    line->is_labelled =
        labels_along(&canvas->labels, line->from, line->to, is_below, line->text.text, colour, &line->gap) ||
        labels_along(&canvas->labels, line->from, line->to, is_below, line->brief.text, colour, &line->gap);
}

static void label_by_leader(Canvas *canvas, RoofLine *line)
{
    line->is_labelled = line->is_labelled || labels_point_at_line(&canvas->labels, line->from, line->to,
                                                                  line->brief.text, line->look.colour);
}

/* The roofs that bounds refer to have first pick. */
static void label_each(Canvas *canvas, GArray *lines, void (*label)(Canvas *, RoofLine *))
{
    for (int chosen = 1; chosen >= 0; chosen--)
        for (guint i = 0; i < lines->len; i++)
            if (g_array_index(lines, RoofLine, i).is_chosen == chosen)
                label(canvas, &g_array_index(lines, RoofLine, i));
}

/* A line that is too crowded for its label gets an entry in the key. */
static void draw_line(Canvas *canvas, const RoofLine *line)
{
    Point gap = line->gap;
    Text entry = canvas->count == 1
                     ? line->text
                     : text_of("%s, %s", point_short_name(line->machine->name, MACHINE_CHARACTERS).text,
                               line->text.text);
    canvas_block(canvas, entry.text, line->is_labelled ? NULL : entry.text, line->look);
    canvas_row(canvas, line->from);
    if (gap.y > 0) {
        canvas_row(canvas, part_way(line, gap.x));
        chart_row(canvas->chart, "%s", "");
        canvas_row(canvas, part_way(line, gap.y));
    }
    canvas_row(canvas, line->to);
}

bool roof_lines_draw(Canvas *canvas)
{
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(RoofLine));
    for (guint machine = 0; machine < canvas->count; machine++) {
        add_levels(canvas, machine, lines);
        add_ceilings(canvas, machine, lines);
    }
    for (guint i = 0; i < lines->len; i++)
        labels_avoid_line(&canvas->labels, g_array_index(lines, RoofLine, i).from,
                          g_array_index(lines, RoofLine, i).to);
    label_each(canvas, lines, label_along);
    label_each(canvas, lines, label_by_leader);
    for (guint i = 0; i < lines->len; i++)
        draw_line(canvas, &g_array_index(lines, RoofLine, i));
    return lines->len > 0;
}
