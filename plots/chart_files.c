/* Writes a chart's picture, script and data, and replaces no one else's files in doing so. */
#include <string.h>

#include "base/file.h"
#include "plots/chart.h"
#include "plots/gnuplot.h"

/* How each file begins. The script's line is the same in every release. */
#define SCRIPT_MARK "# Run gnuplot on this file, in its own folder, to draw the chart again."
#define DATA_MARK "# Rafter wrote these data for the gnuplot script of the same name."
#define PICTURE_MARK "<!-- Drawn by Rafter."

typedef struct {
    const char *suffix, *terminal;
    double scale; /* the terminal's size units per pixel */
    const char *options;
} Format;

/* The font scales make text the same size against the canvas as in SVG. */
static const Format formats[] = {
    {".svg", "svg", 1, "dynamic background '#ffffff'"},
    {".png", "pngcairo", 2, "fontscale 1.5 linewidth 2 dashlength 2 pointscale 3"},
    {".pdf", "pdfcairo", 1.0 / 144, "fontscale 0.375 linewidth 1 pointscale 0.75"},
};

static const char style[] = "set encoding utf8\n"
                            "set border 15 linewidth 1 linecolor rgb '#444444'\n"
                            "set tics nomirror out scale 0.6, 0.3 textcolor rgb '#222222'\n"
                            "set grid back linetype 1 linewidth 0.6 linecolor rgb '#e4e4e4'\n"
                            "set datafile missing 'nan'\n"
                            "unset key\n";

static const Format *format_of(const char *path)
{
    const char *suffix = strrchr(path, '.');
    for (size_t i = 0; suffix && i < G_N_ELEMENTS(formats); i++)
        if (g_ascii_strcasecmp(suffix, formats[i].suffix) == 0)
            return &formats[i];
    return NULL;
}

bool chart_check_path(const char *path, GError **error)
{
    return format_of(path) ||
           error_set(error, STATUS_BAD_INPUT,
                     "cannot tell the format of %s: end its name in .svg, .png or .pdf", path);
}

typedef struct {
    char *script, *data;
} SideFiles;

static void side_files_clear(SideFiles *files)
{
    g_free(files->script);
    g_free(files->data);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SideFiles, side_files_clear)

static SideFiles side_files(const char *path, const char *infix)
{
    int stem = (int)(strrchr(path, '.') - path);
    return (SideFiles){g_strdup_printf("%.*s%s.gp", stem, path, infix),
                       g_strdup_printf("%.*s%s.dat", stem, path, infix)};
}

static bool has_our_script(const SideFiles *files)
{
    g_autofree char *start = file_start(files->script);
    return start && g_str_has_prefix(start, SCRIPT_MARK);
}

/* The one that is someone else's, or NULL. Release 1.0.0 left its data unmarked, but began them with a quoted
 * comment. */
static const char *foreign_file(const SideFiles *files)
{
    if (!file_is_ours(files->script, "\\A" SCRIPT_MARK))
        return files->script;
    bool is_ours = file_is_ours(files->data, "\\A" DATA_MARK) ||
                   (has_our_script(files) && file_is_ours(files->data, "\\A# \".*\"\\n"));
    return is_ours ? NULL : files->data;
}

GStrv chart_files(const char *path)
{
    g_auto(SideFiles) usual = side_files(path, ""), other = side_files(path, ".rafter");
    return g_strdupv((char *[]){(char *)path, usual.script, usual.data, other.script, other.data, NULL});
}

/* A picture from release 1.0.0, or from running the script by hand, has no mark. */
bool chart_is_ours(const char *path)
{
    g_auto(SideFiles) usual = side_files(path, ""), other = side_files(path, ".rafter");
    return file_is_ours(path, PICTURE_MARK) ||
           ((has_our_script(&usual) || has_our_script(&other)) && file_is_ours(path, "Produced by GNUPLOT"));
}

static bool is_svg(const Format *format)
{
    return g_str_equal(format->terminal, "svg");
}

/* gnuplot passes "&#x" and "]]>" into SVG as they are, and the first is the way to escape both. chart_quote
 * has written # as \043. */
static char *commands_for(const Chart *chart, const Format *format)
{
    if (!is_svg(format))
        return g_strdup(chart->script->str);
    g_autofree char *without_references = text_substitute(chart->script->str, "&\\043x", "&\\043x26;\\043x");
    return text_substitute(without_references, "]]>", "]]&\\043x3e;");
}

/* The script names its files with "./", because gnuplot runs a name that starts with "<" or "|" as a command.
 */
static char *whole_script(const Chart *chart, const char *data_path, const char *picture_path)
{
    const Format *format = format_of(picture_path);
    g_autofree char *data_name = g_path_get_basename(data_path),
                    *picture_name = g_path_get_basename(picture_path),
                    *doubts = doubts_text(chart->doubts, "# ", "\\`@"),
                    *commands = commands_for(chart, format);
    return g_strdup_printf(SCRIPT_MARK "\n%s"
                                       "set terminal %s size %g, %g noenhanced font 'Arial,%d' %s\n"
                                       "if (!exists('" GNUPLOT_PIPED "')) { set output './' . %s }\n"
                                       "data = './' . %s\n%s%s",
                           doubts, format->terminal, chart->width * format->scale,
                           chart->height * format->scale, CHART_FONT_SIZE, format->options,
                           chart_quote_bytes(picture_name).text, chart_quote_bytes(data_name).text, style,
                           commands);
}

/* After the XML declaration, which must come first. A comment cannot hold two hyphens in a row. */
static void add_comment(GString *svg, const Doubts *doubts)
{
    g_autofree char *lines = doubts_text(doubts, "  ", ""), *once = text_substitute(lines, "--", "- -"),
                    *parted = text_substitute(once, "--", "- -"),
                    *comment = g_strconcat(PICTURE_MARK "\n", parted, "-->\n", NULL);
    g_string_insert(svg, (gssize)text_line_length(svg->str), comment);
}

static bool write_all(const Chart *chart, const char *path, const SideFiles *files, GError **error)
{
    g_autofree char *script = whole_script(chart, files->data, path),
                    *data = g_strconcat(DATA_MARK "\n", chart->data->str, NULL);
    if (!file_write(files->data, data, strlen(data), error) ||
        !file_write(files->script, script, strlen(script), error))
        return false;
    g_autoptr(GString) picture = gnuplot_draw(files->script, path, error);
    if (picture && is_svg(format_of(path)))
        add_comment(picture, chart->doubts);
    return picture && file_write(path, picture->str, picture->len, error);
}

bool chart_write(const Chart *chart, const char *path, GError **error)
{
    if (!chart_check_path(path, error))
        return false;
    g_auto(SideFiles) usual = side_files(path, ""), other = side_files(path, ".rafter");
    const char *taken = foreign_file(&usual), *also_taken = taken ? foreign_file(&other) : NULL;
    if (also_taken)
        return error_set(error, STATUS_BAD_INPUT,
                         "%s needs a script and data beside it, but Rafter wrote neither %s nor %s; choose "
                         "another name",
                         path, taken, also_taken);
    if (!write_all(chart, path, taken ? &other : &usual, error))
        return false;
    if (taken)
        fprintf(stderr, "Rafter did not write %s, so the chart's script and data are %s and %s\n", taken,
                other.script, other.data);
    return true;
}
