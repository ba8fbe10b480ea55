/* libcsv, with line numbers. */
#include "formats/text/rows.h"

#include <csv.h>
#include <math.h>
#include <string.h>

#include "base/text.h"

enum { MOST_HEADER_BYTES = 1 << 20, MOST_NUMBER_BYTES = 64 };

typedef struct {
    GString *bytes; /* the row's cells, each with its NUL */
    GPtrArray *cells;
    size_t cell_count, line, row_line;
    bool is_by_line, is_cut;
    RowVisitor *visit;
    void *data;
    GError *error;
} Splitter;

static void take_cell(void *cell, size_t length, void *data)
{
    Splitter *splitter = data;
    if (splitter->cell_count++ < ROW_MOST_CELLS)
        g_string_append_c(g_string_append_len(splitter->bytes, length ? cell : "", (gssize)length), '\0');
}

static void take_row(int terminator, void *data)
{
    Splitter *splitter = data;
    if (splitter->error)
        return;
    Row row = {.line = splitter->row_line, .is_cut = splitter->is_cut};
    g_ptr_array_set_size(splitter->cells, 0);
    for (char *cell = splitter->bytes->str, *next; cell < splitter->bytes->str + splitter->bytes->len;
         cell = next) {
        next = cell + strlen(cell) + 1;
        g_ptr_array_add(splitter->cells, g_strstrip(cell));
        row.count = *cell ? splitter->cells->len : row.count;
    }
    row.cells = (char **)splitter->cells->pdata;
    row.width = splitter->cells->len;
    if (splitter->cell_count > ROW_MOST_CELLS && !splitter->is_by_line)
        error_set(&splitter->error, STATUS_BAD_INPUT, "the row has more than %d cells, which is the limit",
                  ROW_MOST_CELLS);
    else if (row.count > 0 && splitter->cell_count <= ROW_MOST_CELLS)
        splitter->visit(&row, splitter->data, &splitter->error);
    g_string_truncate(splitter->bytes, 0);
    splitter->cell_count = 0;
    if (!splitter->error)
        splitter->row_line = 0;
}

static int is_space(unsigned char character)
{
    return character == ' ';
}

/* A whole row has been visited at its line's end, or is visited here if the text ends without one. */
static void end_line(Splitter *splitter, struct csv_parser *parser)
{
    csv_set_opts(parser, CSV_STRICT | CSV_STRICT_FINI);
    splitter->is_cut = csv_fini(parser, take_cell, take_row, splitter) != 0;
    csv_set_opts(parser, CSV_REPALL_NL);
    if (splitter->is_cut)
        csv_fini(parser, take_cell, take_row, splitter);
    splitter->is_cut = false;
    splitter->row_line = splitter->error ? splitter->row_line : 0;
}

/* Returns the error, if any, and leaves its line in `row_line`. */
static GError *split(Splitter *splitter, const char *from, const char *to, char delimiter)
{
    splitter->bytes = g_string_new(NULL);
    splitter->cells = g_ptr_array_new();
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)delimiter);
    csv_set_space_func(&parser, is_space);
    csv_set_blk_size(&parser, 1 << 16);
    for (size_t length; from < to && !splitter->error; from += length, splitter->line++) {
        length = text_line_length(from);
        splitter->row_line = splitter->row_line ? splitter->row_line : splitter->line;
        if (csv_parse(&parser, from, length, take_cell, take_row, splitter) != length && !splitter->error)
            error_set(&splitter->error, STATUS_FAILED, "%s", csv_strerror(csv_error(&parser)));
        if (splitter->is_by_line && !splitter->error)
            end_line(splitter, &parser);
    }
    /* Strict only now: a quotation mark inside a bare cell is text. */
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    if (!splitter->error && csv_fini(&parser, take_cell, take_row, splitter) != 0)
        error_set(&splitter->error, STATUS_BAD_INPUT, "a quotation mark is opened and never closed");
    csv_free(&parser);
    g_string_free(splitter->bytes, TRUE);
    g_ptr_array_unref(splitter->cells);
    return splitter->error;
}

static bool visit_from(Splitter splitter, const char *name, const char *text, const char *start,
                       char delimiter, GError **error)
{
    for (; text < start; text += text_line_length(text))
        splitter.line++;
    GError *cause = split(&splitter, start, start + strlen(start), delimiter);
    if (cause)
        g_propagate_prefixed_error(error, cause, "%s:%zu: ", name, splitter.row_line);
    return !cause;
}

bool rows_visit(const char *name, const char *text, const char *start, char delimiter, RowVisitor *visit,
                void *data, GError **error)
{
    return visit_from((Splitter){.line = 1, .visit = visit, .data = data}, name, text, start, delimiter,
                      error);
}

bool rows_visit_lines(const char *name, const char *text, const char *start, char delimiter,
                      RowVisitor *visit, void *data, GError **error)
{
    return visit_from((Splitter){.line = 1, .is_by_line = true, .visit = visit, .data = data}, name, text,
                      start, delimiter, error);
}

const char *row_cell(const Row *row, guint column)
{
    return column < row->count ? row->cells[column] : "";
}

typedef struct {
    bool (*is_header)(const Row *row);
    bool found;
} Search;

static bool try_header(const Row *row, void *data, GError **error)
{
    Search *search = data;
    search->found = search->is_header(row);
    return true;
}

const char *rows_find_header(const char *text, size_t most_lines, bool (*is_header)(const Row *row),
                             char *delimiter)
{
    for (size_t length; *text && most_lines-- > 0; text += length) {
        length = text_line_length(text);
        for (const char *mark = ",;\t"; *mark && length <= MOST_HEADER_BYTES; mark++) {
            if (!memchr(text, *mark, length))
                continue;
            Search search = {is_header, false};
            Splitter splitter = {.line = 1, .visit = try_header, .data = &search};
            g_autoptr(GError) not_csv = split(&splitter, text, text + length, *mark);
            *delimiter = *mark;
            if (search.found && !not_csv)
                return text;
        }
    }
    return NULL;
}

/* The bytes of the thousands mark at `at`, or 0. */
static size_t group_mark(const char *at, char decimal_mark)
{
    const char *const marks[] = {decimal_mark == '.' ? "," : ".", " ", "'", "\u00a0", "\u202f", "\u2019"};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
        if (g_str_has_prefix(at, marks[i]))
            return strspn(at + strlen(marks[i]), G_CSET_DIGITS) == 3 ? strlen(marks[i]) : 0;
    return 0;
}

double cell_number(const char *cell, char decimal_mark)
{
    char plain[MOST_NUMBER_BYTES], *out = plain, *end = NULL;
    if (strlen(cell) >= sizeof plain)
        return NAN;
    if (*cell == '-' || *cell == '+')
        *out++ = *cell++;
    size_t digits = strspn(cell, G_CSET_DIGITS), mark = 0;
    bool may_group = digits >= 1 && digits <= 3 && *cell != '0';
    do {
        out = mempcpy(out, cell + mark, digits);
        cell += mark + digits;
        digits = 3;
    } while (may_group && (mark = group_mark(cell, decimal_mark)));
    if (*cell == decimal_mark) {
        *out++ = '.';
        cell++;
    }
    if (cell[strspn(cell, G_CSET_DIGITS "eE+-")])
        return NAN;
    memcpy(out, cell, strlen(cell) + 1);
    double number = g_ascii_strtod(plain, &end);
    return end > plain && !*end && isfinite(number) ? number : NAN;
}

bool cell_is_missing(const char *cell)
{
    static const char *const marks[] = {"",     "-",    "--",      "\u2013", "\u2014", "?",
                                        "na",   "n/a",  "n.a.",    "<na>",   "nan",    "-nan",
                                        "null", "none", "missing", "#n/a",   "#nv",    "#div/0!"};
    for (size_t i = 0; !g_ascii_isdigit(cell[0]) && i < G_N_ELEMENTS(marks); i++)
        if (g_ascii_strcasecmp(cell, marks[i]) == 0)
            return true;
    return false;
}
