/* Sets text without gnuplot's layout, whose guesses at a width differ from one format to the next. */
#include "plots/typeset.h"

#include <math.h>
#include <string.h>

#define SPARE_WIDTH 1.03
#define TITLE_MARGIN 0.35

/* Arial's and Helvetica's, in thousandths of the font size, from the space to the tilde. */
static const short ascii_widths[] = {
    278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333,  278, 278, 556, 556, 556,
    556, 556, 556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722, 722, 667,
    611, 778, 722, 278, 500, 667, 556, 833, 722, 778, 667, 778, 722, 667,  611, 722, 667, 944, 667,
    667, 611, 278, 278, 278, 469, 556, 333, 556, 556, 500, 556, 556, 278,  556, 556, 222, 222, 500,
    222, 833, 556, 556, 556, 556, 333, 500, 278, 556, 500, 722, 500, 500,  500, 334, 260, 334, 584};
G_STATIC_ASSERT(G_N_ELEMENTS(ascii_widths) == '~' - ' ' + 1);

static double character_ems(gunichar character)
{
    enum { ELLIPSIS = 0x2026 };
    if (character <= '~')
        return ascii_widths[MAX(character, ' ') - ' '] / 1000.0;
    if (g_unichar_iswide(character) || character == ELLIPSIS)
        return 1;
    return g_unichar_isupper(character) ? 0.8 : 0.62;
}

double typeset_ems(const char *text)
{
    double ems = 0;
    for (const char *at = text; *at; at = g_utf8_next_char(at))
        ems += character_ems(g_utf8_get_char(at));
    return ems * SPARE_WIDTH;
}

double typeset_width(const Chart *chart, const char *text, int size)
{
    return typeset_ems(text) * size * chart->text_widening;
}

/* Where the line that starts at `start` ends. It takes at least one character. */
static const char *line_end(const char *start, double most_ems)
{
    const char *space = NULL, *bracket = NULL;
    double ems = 0;
    for (const char *at = start; *at; at = g_utf8_next_char(at)) {
        space = *at == ' ' ? at : space;
        bracket = *at == ' ' && at[1] == '(' && ems > most_ems / 3 ? at : bracket;
        ems += character_ems(g_utf8_get_char(at)) * SPARE_WIDTH;
        if (ems <= most_ems || at == start)
            continue;
        if (bracket && typeset_ems(bracket + 1) <= most_ems)
            return bracket;
        return space ? space : at;
    }
    return start + strlen(start);
}

GStrv typeset_wrap(const Chart *chart, const char *text, int size, double width)
{
    g_autofree char *printable = text_printable(text);
    GPtrArray *lines = g_ptr_array_new();
    for (const char *start = printable + strspn(printable, " "); *start; start += strspn(start, " ")) {
        const char *end = line_end(start, width / size / chart->text_widening + 1e-6);
        g_ptr_array_add(lines, g_strndup(start, (size_t)(end - start)));
        start = end;
    }
    g_ptr_array_add(lines, NULL);
    return (GStrv)g_ptr_array_free(lines, FALSE);
}

Text typeset_place(const Chart *chart, Point at)
{
    return text_of("screen %.5f, %.5f", at.x / chart->width, at.y / chart->height);
}

void typeset_text(Chart *chart, Point at, Type type, const char *text)
{
    static const char *const alignments[] = {"left", "center", "right"};
    chart_command(chart, "set label %s at %s %s rotate by %ld font ',%d' textcolor rgb '%s' front",
                  chart_quote(text).text, typeset_place(chart, at).text, alignments[type.align - ALIGN_LEFT],
                  lround(type.degrees), type.size, type.colour ? type.colour : TEXT_COLOUR);
}

static GStrv title_lines(const Chart *chart, const char *title, double width)
{
    return typeset_wrap(chart, title, chart->font_size, width - chart->font_size);
}

double typeset_title_height(const Chart *chart, const char *title, double width)
{
    g_auto(GStrv) lines = title_lines(chart, title, width);
    return lines[0] ? (g_strv_length(lines) * LINE_PITCH + TITLE_MARGIN) * chart->font_size : 0;
}

void typeset_title(Chart *chart, const char *title, Area area)
{
    g_auto(GStrv) lines = title_lines(chart, title, area.right - area.left);
    for (int i = 0; lines[i]; i++)
        typeset_text(chart,
                     (Point){(area.left + area.right) / 2,
                             area.top - ((i + 0.5) * LINE_PITCH + TITLE_MARGIN / 2) * chart->font_size},
                     (Type){.size = chart->font_size}, lines[i]);
}
