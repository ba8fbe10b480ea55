/* Takes the texts' places from gnuplot's cairolatex terminal, which would pass users' text on as TeX. */
#include "plots/latex.h"

#include <string.h>

#include "base/file.h"
#include "base/interrupt.h"
#include "plots/gnuplot.h"
#include "plots/picture.h"
#include "plots/typeset.h"

#define GRAPHICS_MARK "% Drawn by Rafter.\n"
#define SCRIPT "picture.gp"
#define DATA "picture.dat"
#define PICTURE "picture.tex"
#define GRAPHICS "picture.pdf"
enum { TAIL_BYTES = 128 };

char *latex_graphics_path(const char *path)
{
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    GString *graphics = g_string_new_len(path, name - path);
    for (const char *at = name; at < strrchr(name, '.'); at++)
        if (g_ascii_isalnum(*at) || strchr("-_", *at))
            g_string_append_c(graphics, *at);
        else
            g_string_append_printf(graphics, "+%02x", (unsigned char)*at);
    return g_string_free(g_string_append(graphics, "-inc.pdf"), FALSE);
}

/* A PDF's offsets count from its start, so the mark is at its end. */
bool latex_graphics_are_ours(const char *path)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return !g_file_test(path, G_FILE_TEST_EXISTS);
    char tail[TAIL_BYTES];
    g_autoptr(FILE) file = fopen(path, "rb");
    return file && fseek(file, -TAIL_BYTES, SEEK_END) == 0 && fread(tail, TAIL_BYTES, 1, file) == 1 &&
           memmem(tail, TAIL_BYTES, GRAPHICS_MARK, strlen(GRAPHICS_MARK));
}

/* Commands that the default font encoding has, and that are no wider than Arial's characters. */
static const char *command_for(gunichar character)
{
    static const struct {
        gunichar character;
        const char *command;
    } commands[] = {
        {'#', "\\#"},
        {'$', "\\$"},
        {'%', "\\%"},
        {'&', "\\&"},
        {'_', "\\_"},
        {'{', "\\{"},
        {'}', "\\}"},
        {'\\', "\\textbackslash{}"},
        {'^', "\\^{}"},
        {'~', "\\~{}"},
        {'<', "\\textless{}"},
        {'>', "\\textgreater{}"},
        {'|', "\\textbar{}"},
        {'"', "\\texttt{\\char34}"},
        {'`', "{`}"},
        {'-', "-{}"},
        {0xB5, "$\\mu$"},
        {0xD7, "$\\times$"},
        {0xB2, "$^2$"},
        {0xB3, "$^3$"},
        {0xDF, "\\ss{}"},
        {0xF8, "\\o{}"},
        {0x2013, "--"},
        {0x2020, "$\\dagger$"},
        {0x2021, "$\\ddagger$"},
        {0x2026, ".\\kern.05em.\\kern.05em."},
        {0x2192, "$\\to$"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (commands[i].character == character)
            return commands[i].command;
    return NULL;
}

/* pdfLaTeX builds these from a letter and an accent. It has no ogonek by default. */
static bool is_accented_latin(gunichar character)
{
    enum { LAST_LATIN = 0x17F, OGONEK = 0x328 };
    gunichar letter = 0, accent = 0;
    return character <= LAST_LATIN && g_unichar_decompose(character, &letter, &accent) && accent != OGONEK;
}

static void append_escaped(GString *tex, const char *text)
{
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (command_for(character))
            g_string_append(tex, command_for(character));
        else if (character < 128 || is_accented_latin(character))
            g_string_append_unichar(tex, character);
        else
            g_string_append_printf(tex, "\\rafterother{%.*s}", (int)(g_utf8_next_char(at) - at), at);
    }
}

/* One of gnuplot's lines: \put(x,y){\rotatebox{40}{\makebox(0,0)[l]{\strut{}TEXT}}}% */
static void append_text(GString *tex, const char *line, const char *colour)
{
    const char *strut = strstr(line, "\\strut{}");
    int open = 0;
    for (const char *at = line; strut && at < strut; at++)
        open += (*at == '{') - (*at == '}');
    const char *start = strut ? strut + strlen("\\strut{}") : NULL, *end = line + strlen(line) - 1 - open;
    if (!strut || end <= start)
        return;
    g_autofree char *text = g_utf8_make_valid(start, end - start);
    g_string_append_printf(tex, "%.*s\\raftercolour{%s}", (int)(start - line), line, colour);
    append_escaped(tex, text);
    g_string_append_printf(tex, "%s\n", end);
}

static const char opening[] = "\\begingroup\n"
                              "\\fontsize{%g}{%g}\\selectfont\\frenchspacing\n"
                              "\\setlength{\\unitlength}{0.05bp}%%\n"
                              "\\def\\raftercolour#1{\\ifdefined\\definecolor\\color[rgb]{#1}\\fi}%%\n"
                              "\\def\\rafterother#1{\\ifdefined\\Umathchar#1\\else?\\fi}%%\n"
                              "\\def\\rafterfolder{}%%\n"
                              "\\ifdefined\\CurrentFilePath\\ifx\\CurrentFilePath\\empty\\else\\edef\\rafterf"
                              "older{\\CurrentFilePath/}\\fi\\fi\n";

/* NULL when gnuplot's file is cut short. */
static GString *our_picture(const Chart *chart, const char *theirs, const char *graphics)
{
    const char *begin = strstr(theirs, "\\begin{picture}");
    if (!begin || !strstr(begin, "\\end{picture}"))
        return NULL;
    g_autofree char *doubts = doubts_text(chart->doubts, "% ", ""), *name = g_path_get_basename(graphics);
    g_auto(GStrv) lines = g_strsplit(begin, "\n", -1);
    GString *tex = g_string_new("% Drawn by Rafter. \\input this file in a document that loads graphicx.\n");
    g_string_append(tex, doubts);
    g_string_append_printf(tex, opening, picture_font_size(chart), picture_font_size(chart) * LINE_PITCH);
    g_string_append_printf(tex, "\\noindent%s\n\\put(0,0){\\includegraphics{\\rafterfolder %s}}%%\n",
                           lines[0], name);
    Text colour = {"0,0,0"};
    for (char **line = lines; *line; line++) {
        g_strchug(*line);
        if (g_str_has_prefix(*line, "\\put("))
            append_text(tex, *line, colour.text);
        else if (sscanf(*line, "\\colorrgb{%20[0-9.,]}", colour.text) != 1)
            colour = (Text){"0,0,0"};
    }
    return g_string_append(tex, "\\end{picture}%\n\\endgroup\n");
}

static bool write_in(const char *folder, const char *name, const char *text, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return file_write(path, text, strlen(text), error);
}

static GString *read_in(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL), *bytes = NULL;
    gsize length = 0;
    return g_file_get_contents(path, &bytes, &length, NULL) ? g_string_new_len(bytes, (gssize)length)
                                                            : g_string_new(NULL);
}

static bool mark_graphics(GString *pdf)
{
    const char *tail = pdf->str + (pdf->len > TAIL_BYTES ? pdf->len - TAIL_BYTES : 0);
    const char *last = memmem(tail, (size_t)(pdf->str + pdf->len - tail), "startxref", strlen("startxref"));
    if (!last || !strstr(last, "%%EOF"))
        return false;
    g_string_insert(pdf, last - pdf->str, GRAPHICS_MARK);
    return true;
}

static bool draw_in(const char *folder, const Chart *chart, const char *path, GError **error)
{
    g_autofree char *script_path = g_build_filename(folder, SCRIPT, NULL),
                    *graphics = latex_graphics_path(path),
                    *script = picture_script(chart, PICTURE_TEX, DATA, PICTURE),
                    *whole = g_strconcat(script, "unset output\nset print '-'\nprint 'drawn'\n", NULL);
    if (!write_in(folder, DATA, chart->data->str, error) || !write_in(folder, SCRIPT, whole, error))
        return false;
    g_autoptr(GString) said = gnuplot_draw(script_path, path, error);
    if (!said)
        return false;
    g_autoptr(GString) theirs = read_in(folder, PICTURE), pdf = read_in(folder, GRAPHICS),
                       tex = our_picture(chart, theirs->str, graphics);
    if (!tex || !mark_graphics(pdf))
        return error_set(error, STATUS_FAILED, "gnuplot could not draw %s: its files in %s are cut short",
                         path, g_get_tmp_dir());
    return file_write(graphics, pdf->str, pdf->len, error) && file_write(path, tex->str, tex->len, error);
}

bool latex_write(const Chart *chart, const char *path, GError **error)
{
    G_GNUC_UNUSED g_auto(InterruptHold) hold = interrupt_hold();
    g_autofree char *folder = g_dir_make_tmp("rafter-XXXXXX", error);
    if (!folder)
        return false;
    bool is_written = draw_in(folder, chart, path, error);
    file_remove_folder(folder);
    return is_written;
}
