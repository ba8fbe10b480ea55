/* Reads lengths and lists, and refuses a size at which no chart can be read. */
#include "cli/style_options.h"

#include <string.h>

#define INCH 72.0
#define USUAL_WIDTH (6.25 * INCH)
#define USUAL_FONT_SIZE 8.0
#define LEAST_FONT_SIZE 4.0
#define MOST_FONT_SIZE 72.0
#define MOST_LENGTH (50 * INCH)
/* In font sizes. */
#define LEAST_WIDTH 18.0
#define MOST_SIDE 400.0

void style_options_clear(StyleOptions *options)
{
    g_free(options->width);
    g_free(options->height);
    g_free(options->font_size);
    g_free(options->title);
    g_free(options->xrange);
    g_free(options->yrange);
    g_strfreev(options->roofs);
    g_strfreev(options->kernels);
}

static Text shown(const char *text)
{
    g_autofree char *printable = text_printable(text);
    return text_of("%s", printable);
}

/* "pt" is TeX's, in which \the\columnwidth prints. */
static bool read_length(const char *flag, const char *text, double *points, GError **error)
{
    static const struct {
        const char *name;
        double points;
    } units[] = {{"in", INCH}, {"cm", INCH / 2.54}, {"mm", INCH / 25.4}, {"pt", INCH / 72.27}, {"bp", 1}};
    if (!text)
        return true;
    char *unit = NULL;
    double number = g_ascii_strtod(text, &unit);
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++)
        if (g_ascii_strcasecmp(unit + strspn(unit, " "), units[i].name) == 0)
            *points = number * units[i].points;
    return (*points >= 1 && *points <= MOST_LENGTH) ||
           error_set(error, STATUS_BAD_INPUT,
                     "%s takes a length of up to %gin with its unit, such as 3.3in, 8.4cm, 84mm or 240pt, "
                     "not \"%s\"",
                     flag, MOST_LENGTH / INCH, shown(text).text);
}

static bool read_font_size(const char *text, double *size, GError **error)
{
    if (!text)
        return true;
    char *unit = NULL;
    *size = g_ascii_strtod(text, &unit);
    return ((!*unit || g_str_equal(unit, "pt")) && *size >= LEAST_FONT_SIZE && *size <= MOST_FONT_SIZE) ||
           error_set(error, STATUS_BAD_INPUT, "--font-size takes %g to %g points, not \"%s\"",
                     LEAST_FONT_SIZE, MOST_FONT_SIZE, shown(text).text);
}

static bool read_size(const StyleOptions *options, ChartStyle *style, GError **error)
{
    if (!read_length("--width", options->width, &style->width, error) ||
        !read_length("--height", options->height, &style->height, error) ||
        !read_font_size(options->font_size, &style->font_size, error))
        return false;
    if (!options->width && !options->height && !options->font_size && !style->is_for_latex)
        return true;
    style->width = options->width ? style->width : USUAL_WIDTH;
    style->font_size = options->font_size ? style->font_size : USUAL_FONT_SIZE;
    if (style->width < LEAST_WIDTH * style->font_size)
        return error_set(error, STATUS_BAD_INPUT, "text of %g pt needs a --width of at least %gin",
                         style->font_size, LEAST_WIDTH * style->font_size / INCH);
    return MAX(style->width, style->height) <= MOST_SIDE * style->font_size ||
           error_set(error, STATUS_BAD_INPUT,
                     "text of %g pt would be lost on more than %.3gin; give a larger --font-size",
                     style->font_size, MOST_SIDE * style->font_size / INCH);
}

/* At commas and bars, but not at those among a C++ name's arguments. */
static void add_parts(GPtrArray *parts, const char *list)
{
    g_autofree char *text = text_printable(list);
    int depth = 0;
    for (const char *start = text, *at = text;; at++) {
        depth += (*at == '(' || *at == '<' || *at == '[') - (*at == ')' || *at == '>' || *at == ']');
        if (*at && (depth > 0 || !strchr(",|", *at)))
            continue;
        g_autofree char *part = g_strstrip(g_strndup(start, (size_t)(at - start)));
        if (*part)
            g_ptr_array_add(parts, g_steal_pointer(&part));
        if (!*at)
            return;
        start = at + 1;
    }
}

static bool split_lists(const char *flag, GStrv *lists, GError **error)
{
    if (!*lists)
        return true;
    GPtrArray *parts = g_ptr_array_new();
    for (char **list = *lists; *list; list++)
        add_parts(parts, *list);
    g_ptr_array_add(parts, NULL);
    g_strfreev(*lists);
    *lists = (GStrv)g_ptr_array_free(parts, FALSE);
    return **lists || error_set(error, STATUS_BAD_INPUT, "%s needs at least one name", flag);
}

bool style_options_read(StyleOptions *options, const char *path, ChartStyle *style, GError **error)
{
    if (!split_lists("--roofs", &options->roofs, error) ||
        !split_lists("--kernels", &options->kernels, error))
        return false;
    *style = (ChartStyle){.is_grey = options->is_grey,
                          .is_for_latex = chart_is_latex(path),
                          .title = options->title,
                          .xrange = options->xrange,
                          .yrange = options->yrange,
                          .roofs = options->roofs,
                          .kernels = options->kernels};
    return read_size(options, style, error);
}
