/* Goes by a heading's names where there are any, and otherwise by the table's shape. */
#include "formats/traffic/sheet_layout.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "formats/text/kinds.h"

enum { MOST_LINES_ABOVE = 10000, SURVEYED_ROWS = 8, MOST_LINE_BYTES = 1 << 20 };

/* The heading, if any, and the first rows of numbers. */
typedef struct {
    GStrv heading;
    GPtrArray *rows;
    const char *second_row;
} Survey;

static void survey_clear(Survey *survey)
{
    g_strfreev(survey->heading);
    g_ptr_array_unref(survey->rows);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Survey, survey_clear)

char *sheet_with_tabs(const char *text)
{
    char *copy = g_malloc(strlen(text) + 1), *out = copy;
    for (; *text; text++)
        if (*text != ' ' && *text != '\t')
            *out++ = *text;
        else if (out > copy && !strchr("\t\n\r", out[-1]) && !strchr(" \t\n\r", text[1]))
            *out++ = '\t';
    *out = '\0';
    return copy;
}

static bool is_number(const char *cell)
{
    return !isnan(cell_number(cell, '.')) || !isnan(cell_number(cell, ','));
}

bool sheet_row_is_comment(const Row *row)
{
    const char *first = row->cells[0];
    bool is_spreadsheet_error =
        cell_is_missing(first) || (*first == '#' && !strchr(first, ' ') && strpbrk(first, "!?"));
    return (*first == '#' || *first == '%') && !is_spreadsheet_error;
}

bool sheet_row_has_numbers(const Row *row)
{
    if (sheet_row_is_comment(row))
        return false;
    guint numbers = 0, words = 0, blanks = 0;
    for (guint i = 0; i < MIN(row->width, 16); i++) {
        bool is_numeric = is_number(row->cells[i]), is_blank = !is_numeric && cell_is_missing(row->cells[i]);
        numbers += is_numeric;
        blanks += is_blank;
        words += !is_numeric && !is_blank;
    }
    return numbers + blanks >= 2 && numbers + blanks > words && (numbers > 0 || words <= 1);
}

typedef struct {
    GStrv cells;
    bool has_numbers;
} Line;

static bool keep_row(const Row *row, void *data, GError **error)
{
    Line *line = data;
    line->has_numbers = sheet_row_has_numbers(row);
    line->cells = g_new0(char *, row->width + 1);
    for (guint i = 0; i < row->width; i++)
        line->cells[i] = g_strdup(row->cells[i]);
    return true;
}

/* The cells are NULL for a blank line. */
static Line split_line(const char *start, char delimiter)
{
    g_autofree char *text = g_strndup(start, MIN(text_line_length(start), MOST_LINE_BYTES));
    g_autofree char *tabbed = delimiter == ' ' ? sheet_with_tabs(text) : NULL;
    Line line = {NULL, false};
    if (tabbed)
        delimiter = '\t';
    rows_visit_lines("", tabbed ? tabbed : text, tabbed ? tabbed : text, delimiter, keep_row, &line, NULL);
    return line;
}

static guint count_cells(const char *start, char delimiter, bool needs_numbers)
{
    Line line = split_line(start, delimiter);
    guint count = line.cells && (line.has_numbers || !needs_numbers) ? g_strv_length(line.cells) : 0;
    g_strfreev(line.cells);
    return count;
}

static const char *next_line(const char *line)
{
    do
        line += text_line_length(line);
    while (*line && (line[strspn(line, " \t")] == '\n' || line[strspn(line, " \t")] == '\r'));
    return line;
}

/* A line of a log may be numbers too, but the next is then seldom like it. */
static bool starts_table(const char *line, const char *above, char delimiter)
{
    guint width = count_cells(line, delimiter, true);
    if (width == 0)
        return false;
    const char *below = next_line(line);
    guint width_below = count_cells(below, delimiter, true);
    return !*below || width_below == width || (width_below > 0 && (!above || delimiter != ' ')) ||
           (above && delimiter != ' ' && count_cells(above, delimiter, false) == width);
}

static bool find_start(const char *text, SheetLayout *layout, const char **above)
{
    *above = NULL;
    const char *line = text;
    for (int tried = 0; *line && tried < MOST_LINES_ABOVE; tried++, *above = line, line = next_line(line))
        for (const char *mark = ";\t, "; *mark; mark++)
            if (memchr(line, *mark, text_line_length(line)) && starts_table(line, *above, *mark)) {
                layout->start = line;
                layout->delimiter = *mark;
                return true;
            }
    return false;
}

static Survey survey_rows(const SheetLayout *layout, const char *above)
{
    Survey survey = {.rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev),
                     .second_row = next_line(layout->start)};
    if (above)
        survey.heading = split_line(above + strspn(above, "#% "), layout->delimiter).cells;
    const char *at = layout->start;
    for (int tried = 0; *at && survey.rows->len < SURVEYED_ROWS && tried < 100; tried++, at = next_line(at)) {
        Line line = split_line(at, layout->delimiter);
        if (line.has_numbers)
            g_ptr_array_add(survey.rows, line.cells);
        else
            g_strfreev(line.cells);
    }
    return survey;
}

static const char *survey_cell(const Survey *survey, guint row, guint column)
{
    char **cells = survey->rows->pdata[row];
    for (guint i = 0; i < column && *cells; i++)
        cells++;
    return *cells ? *cells : "";
}

static char find_decimal_mark(const Survey *survey, char delimiter)
{
    char usual = delimiter == ';' ? ',' : '.', other = delimiter == ';' ? '.' : ',';
    for (guint row = 0; row < survey->rows->len; row++)
        for (char **cell = survey->rows->pdata[row]; *cell; cell++)
            if (isnan(cell_number(*cell, usual)) && !isnan(cell_number(*cell, other)))
                return other;
    return usual;
}

/* A delimiter at the end of every line adds no column. */
static guint find_width(const Survey *survey)
{
    guint width = g_strv_length(survey->rows->pdata[0]);
    for (guint row = 0; row < survey->rows->len; row++)
        if (*survey_cell(survey, row, width - 1))
            return width;
    return width - 1;
}

static double unit_of(const char *name)
{
    double decimal = 1, binary = 1;
    for (const char *prefix = "kmgt"; *prefix; prefix++) {
        decimal *= 1000;
        binary *= 1024;
        if (text_matches(name, text_of("(?<![a-z])%ci(b|bytes?)(?![a-z])", *prefix).text))
            return binary;
        if (text_matches(name, text_of("(?<![a-z])%c(ilo|ega|iga|era)?(b|bytes?)(?![a-z])", *prefix).text))
            return decimal;
    }
    return 1;
}

/* Earlier rows have the first choice, so that "bytes" beats "size" and "message bytes" is no count. */
static bool name_columns(char *const *heading, SheetLayout *layout)
{
    static const struct {
        int column;
        const char *words;
    } names[] = {
        {COLUMN_BYTES, "(k|m|g|t)i?b|[a-z]*bytes?"},
        {COLUMN_BYTES, "volume|amount|size|weight|traffic|value|data"},
        {COLUMN_COUNT, "count|messages|msgs|calls|n_?msgs?"},
        {COLUMN_SOURCE, "(source|src|from|sender|send|origin|row)(rank)?"},
        {COLUMN_TARGET, "(target|tgt|dst|dest|destination|to|receiver|recv|peer|col|column)(rank)?"},
        {COLUMN_SOURCE, "rank"},
    };
    int *columns = layout->columns;
    for (size_t n = 0; n < G_N_ELEMENTS(names); n++)
        for (int i = 0; heading[i] && i < 64 && columns[names[n].column] < 0; i++)
            if (i != columns[0] && i != columns[1] && i != columns[2] && i != columns[3] &&
                text_matches(heading[i], text_of("(?<![a-z])(%s)(?![a-z])", names[n].words).text))
                columns[names[n].column] = i;
    if (columns[COLUMN_BYTES] >= 0)
        layout->unit = unit_of(heading[columns[COLUMN_BYTES]]);
    return columns[COLUMN_SOURCE] >= 0 && columns[COLUMN_TARGET] >= 0;
}

/* Whether the cells from (row, column) on, across or down, count up from 0 or 1. */
static bool counts_up(const Survey *survey, guint row, guint column, bool is_down, guint length)
{
    if (row >= survey->rows->len)
        return false;
    double first = cell_number(survey_cell(survey, row, column), '.');
    for (guint i = 1; i < MIN(length, 64); i++)
        if (cell_number(survey_cell(survey, row + (is_down ? i : 0), column + (is_down ? 0 : i)), '.') !=
            first + i)
            return false;
    return length >= 2 && (first == 0 || first == 1);
}

static bool has_empty_diagonal(const Survey *survey, guint first_row, guint labels)
{
    for (guint i = 0; first_row + i < survey->rows->len; i++)
        if (cell_number(survey_cell(survey, first_row + i, labels + i), '.') > 0)
            return false;
    return true;
}

static bool starts_with_ranks(const Survey *survey, double below)
{
    for (guint row = 0; row < survey->rows->len; row++)
        for (guint column = 0; column < 2; column++)
            if (!(cell_number(survey_cell(survey, row, column), '.') < below))
                return false;
    return true;
}

/* A small table must come out square. In a large one, a row or a column that counts up is labels. */
static bool fit_dense(const Survey *survey, SheetLayout *layout)
{
    guint rows = survey->rows->len, width = layout->width;
    bool is_large = width > SURVEYED_ROWS - 2;
    const char *corner = survey_cell(survey, 0, 0);
    bool has_corner = !is_number(corner) && rows > 2 && counts_up(survey, 1, 0, true, rows - 1);
    for (int form = 3; form >= 0; form--) {
        guint heading = (guint)form & 1, labels = (guint)form >> 1;
        bool is_named = rows > heading && !is_number(survey_cell(survey, heading, 0)) &&
                        !cell_is_missing(survey_cell(survey, heading, 0));
        if ((heading && !(labels && has_corner) && !counts_up(survey, 0, labels, false, width - labels)) ||
            (labels && !is_named && !counts_up(survey, heading, 0, true, rows - heading)) ||
            (heading && labels && is_number(corner) && !is_large) ||
            (!is_large && rows - heading != width - labels))
            continue;
        bool may_be_list = width <= 4 && is_number(corner) && !has_empty_diagonal(survey, heading, labels);
        if (may_be_list && starts_with_ranks(survey, 2 * rows))
            continue;
        layout->labels = labels;
        layout->start = heading ? survey->second_row : layout->start;
        return true;
    }
    return false;
}

bool sheet_find_layout(const char *text, SheetLayout *layout)
{
    *layout = (SheetLayout){.columns = {-1, -1, -1, -1}, .unit = 1};
    const char *above = NULL;
    if (!find_start(text, layout, &above))
        return false;
    g_auto(Survey) survey = survey_rows(layout, above);
    layout->decimal_mark = find_decimal_mark(&survey, layout->delimiter);
    layout->width = find_width(&survey);
    guint names = survey.heading ? g_strv_length(survey.heading) : 0;
    layout->is_list = survey.heading && names >= layout->width && names <= layout->width + 1 &&
                      name_columns(survey.heading, layout);
    if (layout->is_list)
        return true;
    bool fits_list = layout->width == 3 || layout->width == 4;
    layout->is_guess =
        fits_list && survey.rows->len == layout->width && starts_with_ranks(&survey, 2 * layout->width);
    if (fit_dense(&survey, layout))
        return true;
    layout->is_list = fits_list && is_number(survey_cell(&survey, 0, 0));
    bool names_amounts =
        layout->columns[COLUMN_BYTES] > COLUMN_TARGET || layout->columns[COLUMN_COUNT] == COLUMN_BYTES;
    layout->has_unknown_heading = survey.heading && !names_amounts;
    layout->unit = names_amounts ? layout->unit : 1;
    for (int i = 0; i < (names_amounts ? COLUMN_BYTES : LIST_COLUMNS); i++)
        layout->columns[i] = i < (int)layout->width ? i : -1;
    return layout->width > 2;
}
