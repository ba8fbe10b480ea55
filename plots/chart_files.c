/* Writes a chart's picture, script and data, and replaces no one else's files in doing so. */
#include <string.h>

#include "base/file.h"
#include "plots/chart.h"
#include "plots/gnuplot.h"
#include "plots/latex.h"
#include "plots/picture.h"

/* How each file begins. The script's line is the same in every release. */
#define SCRIPT_MARK "# Run gnuplot on this file, in its own folder, to draw the chart again."
#define DATA_MARK "# Rafter wrote these data for the gnuplot script of the same name."

bool chart_check_path(const char *path, GError **error)
{
    return picture_format(path) != PICTURE_UNKNOWN ||
           error_set(error, STATUS_BAD_INPUT,
                     "cannot tell the format of %s: end its name in .svg, .png or .pdf, or in .eps or .tex",
                     path);
}

bool chart_is_latex(const char *path)
{
    return picture_format(path) == PICTURE_TEX;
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
    g_autofree char *graphics = chart_is_latex(path) ? latex_graphics_path(path) : NULL;
    return g_strdupv(
        (char *[]){(char *)path, usual.script, usual.data, other.script, other.data, graphics, NULL});
}

/* A picture from release 1.0.0, or from running the script by hand, has no mark. */
bool chart_is_ours(const char *path)
{
    g_auto(SideFiles) usual = side_files(path, ""), other = side_files(path, ".rafter");
    return file_is_ours(path, PICTURE_MARK) ||
           ((has_our_script(&usual) || has_our_script(&other)) && file_is_ours(path, "Produced by GNUPLOT"));
}

/* By hand, gnuplot names a LaTeX picture's PDF after its .tex file, so the script names that after the PDF.
 */
static char *drawn_by_script(const char *path)
{
    if (!chart_is_latex(path))
        return g_path_get_basename(path);
    g_autofree char *graphics = latex_graphics_path(path);
    g_strlcpy(strrchr(graphics, '.'), ".tex", sizeof ".tex");
    return g_path_get_basename(graphics);
}

static bool write_side_files(const Chart *chart, const char *path, const SideFiles *files, GError **error)
{
    g_autofree char *data_name = g_path_get_basename(files->data), *picture_name = drawn_by_script(path),
                    *commands = picture_script(chart, picture_format(path), data_name, picture_name),
                    *doubts = doubts_text(chart->doubts, "# ", "\\`@"),
                    *script = g_strconcat(SCRIPT_MARK "\n", doubts, commands, NULL),
                    *data = g_strconcat(DATA_MARK "\n", chart->data->str, NULL);
    return file_write(files->data, data, strlen(data), error) &&
           file_write(files->script, script, strlen(script), error);
}

static bool write_all(const Chart *chart, const char *path, const SideFiles *files, GError **error)
{
    g_autofree char *graphics = chart_is_latex(path) ? latex_graphics_path(path) : NULL;
    if (graphics && !latex_graphics_are_ours(graphics))
        return error_set(error, STATUS_BAD_INPUT,
                         "%s needs %s, which Rafter did not draw; move it away, or choose another name", path,
                         graphics);
    if (!write_side_files(chart, path, files, error))
        return false;
    if (graphics)
        return latex_write(chart, path, error);
    g_autoptr(GString) picture = gnuplot_draw(files->script, path, error);
    if (picture)
        picture_finish(picture, chart, picture_format(path));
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
