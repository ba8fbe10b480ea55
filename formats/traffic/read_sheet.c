/* Reads a table of numbers: a dense matrix with a row for each sender, or a list with a line for each flow.
 */
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "formats/text/kinds.h"
#include "formats/traffic/readers.h"
#include "formats/traffic/sheet_layout.h"

typedef struct {
    SheetLayout layout;
    TrafficReading *reading;
    uint32_t rows;
    size_t strangers, first_stranger;
    bool names_rank_0;
} Sheet;

static bool matches(const char *text)
{
    SheetLayout layout;
    return sheet_find_layout(text, &layout) && !text_kind_of(text);
}

static bool read_dense_row(const Row *row, Sheet *sheet, GError **error)
{
    guint labels = sheet->layout.labels, ranks = sheet->layout.width - labels;
    if (row->width < sheet->layout.width || row->count > sheet->layout.width)
        return error_set(error, STATUS_BAD_INPUT, "the row has %u cells, where the first has %u", row->count,
                         sheet->layout.width);
    if (sheet->rows == ranks)
        return error_set(
            error, STATUS_BAD_INPUT,
            "there are more rows than the %u columns: a matrix is square, and a list with more than "
            "four columns needs a heading that names source, target and bytes",
            ranks);
    for (guint target = 0; target < ranks; target++) {
        const char *cell = row->cells[labels + target];
        if ((cell[0] == '0' && !cell[1]) || cell_is_missing(cell))
            continue;
        Flow flow = {sheet->rows, target, cell_number(cell, sheet->layout.decimal_mark), NAN};
        if (!reading_check_amount(flow.bytes, cell, "bytes", error) ||
            !traffic_builder_add(sheet->reading->builder, flow, error))
            return false;
    }
    return true;
}

static bool read_list_row(const Row *row, Sheet *sheet, GError **error)
{
    const int *columns = sheet->layout.columns;
    const char *cells[LIST_COLUMNS];
    double numbers[LIST_COLUMNS];
    for (int i = 0; i < LIST_COLUMNS; i++) {
        cells[i] = columns[i] < 0 ? "" : row_cell(row, (guint)columns[i]);
        numbers[i] = cell_number(cells[i], sheet->layout.decimal_mark);
    }
    if (row->count > sheet->layout.width + 1 ||
        (row->count > sheet->layout.width && sheet->layout.width <= 4))
        return error_set(error, STATUS_BAD_INPUT, "the row has %u cells, where the first has %u", row->count,
                         sheet->layout.width);
    double bytes = numbers[COLUMN_BYTES] * sheet->layout.unit;
    if (!reading_check_rank(numbers[COLUMN_SOURCE], cells[COLUMN_SOURCE], error) ||
        !reading_check_rank(numbers[COLUMN_TARGET], cells[COLUMN_TARGET], error) ||
        !reading_check_amount(bytes, cells[COLUMN_BYTES], "bytes", error) ||
        (!cell_is_missing(cells[COLUMN_COUNT]) &&
         !reading_check_amount(numbers[COLUMN_COUNT], cells[COLUMN_COUNT], "messages", error)))
        return false;
    Flow flow = {(uint32_t)numbers[COLUMN_SOURCE], (uint32_t)numbers[COLUMN_TARGET], bytes,
                 numbers[COLUMN_COUNT]};
    sheet->names_rank_0 |= flow.source == 0 || flow.target == 0;
    return traffic_builder_add(sheet->reading->builder, flow, error);
}

static bool is_data(const Row *row, const SheetLayout *layout)
{
    if (!layout->is_list)
        return sheet_row_has_numbers(row) && (layout->delimiter != ' ' || 2 * row->width > layout->width);
    bool has_source =
        !isnan(cell_number(row_cell(row, (guint)layout->columns[COLUMN_SOURCE]), layout->decimal_mark));
    return (has_source && g_ascii_isdigit(*row_cell(row, (guint)layout->columns[COLUMN_TARGET]))) ||
           ((has_source || row->width == layout->width) && sheet_row_has_numbers(row));
}

static bool visit_row(const Row *row, void *data, GError **error)
{
    Sheet *sheet = data;
    if (sheet_row_is_comment(row))
        return true;
    if (!is_data(row, &sheet->layout)) {
        sheet->first_stranger = sheet->strangers++ ? sheet->first_stranger : row->line;
        return true;
    }
    bool is_read = (sheet->layout.is_list ? read_list_row : read_dense_row)(row, sheet, error);
    sheet->rows++;
    return is_read;
}

static bool visit_rows(const char *name, const char *text, Sheet *sheet, GError **error)
{
    const SheetLayout *layout = &sheet->layout;
    if (layout->delimiter != ' ')
        return rows_visit_lines(name, text, layout->start, layout->delimiter, visit_row, sheet, error);
    g_autofree char *tabbed = sheet_with_tabs(text);
    const char *start = tabbed;
    for (const char *line = text; line < layout->start; line += text_line_length(line))
        start += text_line_length(start);
    return rows_visit_lines(name, tabbed, start, '\t', visit_row, sheet, error);
}

static void add_notes(const Sheet *sheet, TrafficReading *reading)
{
    if (sheet->layout.is_guess)
        reading_note(reading, "The table was read as %s. A heading of source,target,bytes marks a list.",
                     sheet->layout.is_list ? "a list" : "a dense matrix");
    if (sheet->layout.is_list && sheet->layout.has_unknown_heading)
        reading_note(reading, "No heading names the columns, so they were read as source, target, bytes%s.",
                     sheet->layout.width == 4 ? ", count" : "");
    if (sheet->strangers > 0)
        reading_note(reading, "Passed over %zu line%s of other text, from line %zu on.", sheet->strangers,
                     sheet->strangers == 1 ? "" : "s", sheet->first_stranger);
    if (sheet->layout.is_list && !sheet->names_rank_0)
        reading_note(reading, "Rank 0 is in no line, and is taken to be silent: ranks count from 0.");
}

static bool read_sheet(const char *name, const char *text, TrafficReading *reading, GError **error)
{
    Sheet sheet = {.reading = reading};
    sheet_find_layout(text, &sheet.layout);
    if (g_str_has_prefix(text, "%%MatrixMarket"))
        return error_set(
            error, STATUS_BAD_INPUT,
            "%s is a Matrix Market file; give lines of source, target and bytes, with ranks from 0", name);
    if (sheet.layout.is_list && sheet.layout.columns[COLUMN_BYTES] < 0)
        return error_set(error, STATUS_BAD_INPUT, "%s: the heading names no column of bytes", name);
    if (!visit_rows(name, text, &sheet, error))
        return false;
    reading->ranks = sheet.layout.is_list ? 0 : sheet.layout.width - sheet.layout.labels;
    if (sheet.rows < reading->ranks)
        return error_set(error, STATUS_BAD_INPUT,
                         "%s has %u row%s of %u columns: it is cut short, or no matrix, which is square",
                         name, sheet.rows, sheet.rows == 1 ? "" : "s", reading->ranks);
    add_notes(&sheet, reading);
    return true;
}

const TrafficReader sheet_reader = {matches, read_sheet, NULL};
