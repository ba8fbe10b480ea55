/* Scales each of gnuplot's terminals so that all draw the same picture. */
#include "plots/picture.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "plots/gnuplot.h"

#define POINTS_PER_INCH 72.0
/* For a chart without a size on paper. */
#define POINTS_PER_PIXEL 0.5
#define DOTS_PER_PIXEL 2.0
/* For one with a size. Its text is as large as the document's, beside which a screen's lines look heavy. */
#define DOTS_PER_INCH 300.0
#define PAPER_LINES 0.75

static const struct {
    const char *suffix, *terminal;
} formats[] = {
    [PICTURE_SVG] = {".svg", "svg"},
    [PICTURE_PNG] = {".png", "pngcairo"},
    [PICTURE_PDF] = {".pdf", "pdfcairo"},
    [PICTURE_EPS] = {".eps", "epscairo"},
    [PICTURE_TEX] = {".tex", "cairolatex pdf"},
};

static const char style[] = "set encoding utf8\n"
                            "set border 15 linewidth 1 linecolor rgb '#444444'\n"
                            "set tics nomirror out scale 0.6, 0.3 textcolor rgb '#222222'\n"
                            "set grid back linetype 1 linewidth 0.6 linecolor rgb '#e4e4e4'\n"
                            "set datafile missing 'nan'\n"
                            "unset key\n";

PictureFormat picture_format(const char *path)
{
    const char *suffix = strrchr(path, '.');
    for (size_t i = 0; suffix && i < G_N_ELEMENTS(formats); i++)
        if (g_ascii_strcasecmp(suffix, formats[i].suffix) == 0)
            return (PictureFormat)i;
    return PICTURE_UNKNOWN;
}

static double points_per_pixel(const Chart *chart)
{
    return chart->paper.width > 0 ? chart->paper.width / chart->width : POINTS_PER_PIXEL;
}

double picture_font_size(const Chart *chart)
{
    return chart->paper.width > 0 ? chart->paper.font_size : (double)CHART_LABEL_SIZE * POINTS_PER_PIXEL;
}

static Point size_in_points(const Chart *chart)
{
    return (Point){round(chart->width * points_per_pixel(chart)),
                   round(chart->height * points_per_pixel(chart))};
}

/* Cairo's terminals take a font's size at 96 dots per inch, and draw marks two thirds as large as SVG's. A
 * line of width 1 is half a point in PDF and a quarter in EPS and LaTeX. A page's size is cut down to whole
 * points. */
static Text terminal_options(const Chart *chart, PictureFormat format)
{
    bool is_sized = chart->paper.width > 0;
    double lines = is_sized ? PAPER_LINES : 1, points = points_per_pixel(chart);
    double dots = is_sized ? points * DOTS_PER_INCH / POINTS_PER_INCH : DOTS_PER_PIXEL;
    Point page = size_in_points(chart);
    if (format == PICTURE_SVG)
        return text_of("size %d, %d dynamic background '#ffffff' linewidth %g", chart->width, chart->height,
                       lines);
    if (format == PICTURE_PNG)
        return text_of("size %.0f, %.0f fontscale %g linewidth %g dashlength %g pointscale %g",
                       chart->width * dots, chart->height * dots, dots * 0.75, dots * lines, dots,
                       dots * 1.5);
    return text_of("size %.5f, %.5f fontscale %.6g linewidth %g dashlength %g pointscale %g",
                   (page.x + 0.01) / POINTS_PER_INCH, (page.y + 0.01) / POINTS_PER_INCH,
                   picture_font_size(chart) / (double)CHART_LABEL_SIZE * 0.75,
                   points * (format == PICTURE_PDF ? 2 : 4) * lines, points * 2.6, points * 1.5);
}

/* "#rrggbb", or "#ttrrggbb" with a transparency. EPS has none, and would become a bitmap, so the colour is
 * mixed with the paper instead. */
static void recolour(char *digits, bool has_transparency, bool is_grey, bool is_opaque)
{
    unsigned long value = strtoul(digits, NULL, 16), transparency = value >> 24;
    double channels[] = {(double)(value >> 16 & 255), (double)(value >> 8 & 255), (double)(value & 255)};
    double grey = 0.299 * channels[0] + 0.587 * channels[1] + 0.114 * channels[2];
    value = is_opaque ? 0 : transparency;
    for (size_t i = 0; i < G_N_ELEMENTS(channels); i++) {
        double channel = is_grey ? grey : channels[i];
        value = value << 8 | (unsigned long)lround(
                                 channel + (is_opaque ? (255 - channel) * (double)transparency / 255 : 0));
    }
    int length = has_transparency ? 8 : 6;
    memcpy(digits, text_of("%0*lx", length, value).text, (size_t)length);
}

/* chart_quote writes # as \043, so only a colour begins with '#. gnuplot passes "&#x" and "]]>" into SVG as
 * they are, and the first is the way to escape both. */
static char *commands_for(const Chart *chart, PictureFormat format)
{
    g_autofree char *commands = g_strdup(chart->script->str);
    for (char *at = strstr(commands, "'#"); at; at = strstr(at + 1, "'#")) {
        size_t digits = strspn(at + 2, "0123456789abcdefABCDEF");
        if (digits == 6 || digits == 8)
            recolour(at + 2, digits == 8, chart->is_grey, format == PICTURE_EPS);
    }
    if (format != PICTURE_SVG)
        return g_steal_pointer(&commands);
    g_autofree char *without_references = text_substitute(commands, "&\\043x", "&\\043x26;\\043x");
    return text_substitute(without_references, "]]>", "]]&\\043x3e;");
}

/* The script names its files with "./", because gnuplot runs a name that starts with "<" or "|" as a command.
 */
char *picture_script(const Chart *chart, PictureFormat format, const char *data_name,
                     const char *picture_name)
{
    g_autofree char *commands = commands_for(chart, format);
    bool is_latex = format == PICTURE_TEX;
    g_autofree char *output =
        g_strdup_printf(is_latex ? "set output './' . %s\nset format '%%g'"
                                 : "if (!exists('" GNUPLOT_PIPED "')) { set output './' . %s }",
                        chart_quote_bytes(picture_name).text);
    return g_strdup_printf("set terminal %s %sfont 'Arial,%d' %s\n%s\ndata = './' . %s\n%s%s",
                           formats[format].terminal, is_latex ? "" : "noenhanced ", chart->font_size,
                           terminal_options(chart, format).text, output, chart_quote_bytes(data_name).text,
                           style, commands);
}

/* After the XML declaration, which must come first. A comment cannot hold two hyphens in a row. */
static void add_comment(GString *svg, const Doubts *doubts)
{
    g_autofree char *lines = doubts_text(doubts, "  ", ""), *once = text_substitute(lines, "--", "- -"),
                    *parted = text_substitute(once, "--", "- -"),
                    *comment = g_strconcat(PICTURE_MARK "\n", parted, "-->\n", NULL);
    g_string_insert(svg, (gssize)text_line_length(svg->str), comment);
}

static void add_size(GString *svg, Point size)
{
    const char *element = strstr(svg->str, "<svg");
    if (element)
        g_string_insert(svg, element + strlen("<svg") - svg->str,
                        text_of(" width=\"%gpt\" height=\"%gpt\"", size.x, size.y).text);
}

static uint32_t crc_of(const unsigned char *bytes, size_t count)
{
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < count * 8; i++)
        crc = crc >> 1 ^ ((crc ^ (uint32_t)(bytes[i / 8] >> i % 8)) & 1 ? 0xEDB88320 : 0);
    return ~crc;
}

/* The chunk from which word processors and LaTeX take a PNG's size. It follows the header chunk. */
static void add_resolution(GString *png)
{
    enum { HEADER_BYTES = 33, FIELD = 4, CONTENT_BYTES = 9, IN_METRES = 1 };
    uint32_t per_metre = GUINT32_TO_BE((uint32_t)lround(DOTS_PER_INCH / 0.0254));
    unsigned char chunk[3 * FIELD + CONTENT_BYTES] = {0,   0,   0,   CONTENT_BYTES,   'p',
                                                      'H', 'Y', 's', [16] = IN_METRES};
    memcpy(&chunk[8], &per_metre, FIELD);
    memcpy(&chunk[12], &per_metre, FIELD);
    uint32_t crc = GUINT32_TO_BE(crc_of(chunk + FIELD, FIELD + CONTENT_BYTES));
    memcpy(chunk + sizeof chunk - FIELD, &crc, FIELD);
    if (png->len > HEADER_BYTES)
        g_string_insert_len(png, HEADER_BYTES, (const char *)chunk, sizeof chunk);
}

void picture_finish(GString *picture, const Chart *chart, PictureFormat format)
{
    if (chart->paper.width > 0 && format == PICTURE_SVG)
        add_size(picture, size_in_points(chart));
    if (chart->paper.width > 0 && format == PICTURE_PNG)
        add_resolution(picture);
    if (format == PICTURE_SVG)
        add_comment(picture, chart->doubts);
}
