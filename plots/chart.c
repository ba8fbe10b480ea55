/* Builds gnuplot scripts and runs them. */
#include "plots/chart.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "base/file.h"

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

Chart *chart_new(const char *name, const char *title, const char *caption)
{
    Chart *chart = g_new(Chart, 1);
    *chart = (Chart){.name = g_strdup(name),
                     .title = g_strdup(title),
                     .caption = g_strdup(caption),
                     .script = g_string_new(NULL),
                     .data = g_string_new(NULL),
                     .doubts = doubts_new(),
                     .width = CHART_WIDTH,
                     .height = CHART_HEIGHT};
    return chart;
}

void chart_free(Chart *chart)
{
    g_free(chart->name);
    g_free(chart->title);
    g_free(chart->caption);
    g_string_free(chart->script, TRUE);
    g_string_free(chart->data, TRUE);
    g_ptr_array_unref(chart->doubts);
    g_free(chart);
}

void chart_command(Chart *chart, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(chart->script, format, arguments);
    va_end(arguments);
    g_string_append_c(chart->script, '\n');
}

void chart_row(Chart *chart, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(chart->data, format, arguments);
    va_end(arguments);
    g_string_append_c(chart->data, '\n');
}

/* gnuplot runs backquotes and expands @macros before it reads a string, so these go as octal escapes, which
 * it decodes afterwards. */
Quoted chart_quote(const char *text)
{
    Quoted quoted;
    size_t length = 0;
    quoted.text[length++] = '"';
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        bool continues_character = (*at & 0xC0) == 0x80;
        if (length + (continues_character ? 4 : 12) > sizeof quoted.text)
            break;
        if (strchr("\"'`@\\#$", *at))
            length += (size_t)g_snprintf(quoted.text + length, 5, "\\%03o", *at);
        else
            quoted.text[length++] = (char)(*at < ' ' ? ' ' : *at);
    }
    g_strlcpy(quoted.text + length, "\"", 2);
    return quoted;
}

int chart_block(Chart *chart, const char *comment)
{
    g_string_append_printf(chart->data, "%s# %s\n", chart->blocks ? "\n\n" : "", chart_quote(comment).text);
    return chart->blocks++;
}

/* Okabe and Ito's palette, without the yellow that fades on white. */
const char *chart_colour(int position)
{
    static const char *const colours[CHART_COLOURS] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                                       "#e69f00", "#56b4e9", "#444444"};
    return colours[position % CHART_COLOURS];
}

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

/* The script names its files with "./", because gnuplot runs a name that starts with "<" or "|" as a command.
 */
static char *whole_script(const Chart *chart, const Format *format, const char *data_path,
                          const char *picture_path)
{
    g_autofree char *data_name = g_path_get_basename(data_path),
                    *picture_name = g_path_get_basename(picture_path),
                    *doubts = doubts_text(chart->doubts, "# ", "\\`@");
    return g_strdup_printf("# Run gnuplot on this file, in its own folder, to draw the chart again.\n%s"
                           "set terminal %s size %g, %g noenhanced font 'Arial,%d' %s\n"
                           "set output exists('draft') ? draft : './' . %s\n"
                           "data = './' . %s\n%s%s",
                           doubts, format->terminal, chart->width * format->scale,
                           chart->height * format->scale, CHART_FONT_SIZE, format->options,
                           chart_quote(picture_name).text, chart_quote(data_name).text, style,
                           chart->script->str);
}

/* gnuplot writes to a draft, which takes the picture's name only when it is whole. */
static bool draw(const char *script_path, const char *path, GError **error)
{
    g_autofree char *gnuplot = g_find_program_in_path("gnuplot");
    if (!gnuplot)
        return error_set(error, STATUS_UNAVAILABLE,
                         "gnuplot is not installed, so %s is not drawn; its .gp and .dat files are written",
                         path);
    g_autofree char *folder = g_path_get_dirname(path), *script_name = g_path_get_basename(script_path),
                    *messages = NULL;
    g_autofree char *script = g_strconcat("./", script_name, NULL),
                    *draft_name = g_strdup_printf(".draft-%08x", g_random_int());
    g_autofree char *redirect = g_strdup_printf("draft = '%s'", draft_name),
                    *draft = g_build_filename(folder, draft_name, NULL);
    char *argv[] = {gnuplot, "--default-settings", "-e", redirect, script, NULL};
    int status = 0;
    if (!g_spawn_sync(folder, argv, NULL, G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL, &messages, &status,
                      error))
        return false;
    if (status == 0 && g_rename(draft, path) == 0)
        return true;
    const char *last_line = strrchr(g_strstrip(messages), '\n');
    const char *cause = last_line ? last_line + 1 : messages;
    error_set(error, STATUS_FAILED, "gnuplot could not draw %s: %s", path,
              status == 0 ? g_strerror(errno) : cause);
    g_unlink(draft);
    return false;
}

bool chart_write(const Chart *chart, const char *path, GError **error)
{
    if (!chart_check_path(path, error))
        return false;
    const Format *format = format_of(path);
    int stem = (int)(strlen(path) - strlen(format->suffix));
    g_autofree char *script_path = g_strdup_printf("%.*s.gp", stem, path),
                    *data_path = g_strdup_printf("%.*s.dat", stem, path);
    g_autofree char *script = whole_script(chart, format, data_path, path);
    return file_write(data_path, chart->data->str, chart->data->len, error) &&
           file_write(script_path, script, strlen(script), error) && draw(script_path, path, error);
}

Text chart_subject(const Machine *machine, const char *device, int threads)
{
    const char *model = facts_text(machine->hardware, key_of("%s.model", device).text);
    g_autoptr(GString) details = g_string_new(model ? model : "");
    if (!model && !g_str_equal(device, "cpu"))
        g_string_append(details, device);
    if (threads > 0 && g_str_equal(device, "cpu"))
        g_string_append_printf(details, "%s%d thread%s", details->len ? ", " : "", threads,
                               threads == 1 ? "" : "s");
    g_autofree char *name = g_utf8_make_valid(text_of("%.80s", machine->name).text, -1);
    g_autofree char *rest = g_utf8_make_valid(text_of("%.120s", details->str).text, -1);
    return details->len ? text_of("%s (%s)", name, rest) : text_of("%s", name);
}
