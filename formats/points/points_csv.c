/* Reads the table of points that a user types, a spreadsheet saves or the region library writes. */
#include <math.h>
#include <string.h>

#include "formats/points/points_mix.h"
#include "formats/points/points_ranks.h"
#include "formats/points/points_reader.h"

/* The rows of ranks are joined, so there may be many more of them than points. */
enum { MOST_ROWS = 2 * POINTS_MOST, MOST_ROWS_OF_RANKS = 4000000 };

typedef struct {
    const char *name;
    Points *points;
    Ranks *ranks;
    char delimiter;
    Header header;
    bool shows_point, shows_comma; /* some number can only be read with this decimal mark */
    size_t rows;
    bool has_begun;  /* a row of numbers has come */
    double rate_sum; /* of the rows so far that give no counts */
} Sheet;

static const Column *column_at(const Sheet *sheet, guint position)
{
    return header_column(&sheet->header, position);
}

static const char *cell_of(const Sheet *sheet, const Row *row, ColumnKind kind)
{
    return row_cell(row, (guint)sheet->header.position[kind]);
}

bool points_are_csv(const char *text)
{
    char delimiter = ',';
    return header_find(text, &delimiter) != NULL;
}

static bool is_comment(const Row *row)
{
    return row->cells[0][0] == '#';
}

static bool survey_row(const Row *row, void *data, GError **error)
{
    Sheet *sheet = data;
    if (header_starts_table(&sheet->header, row))
        return header_take(&sheet->header, row, sheet->points, error);
    size_t most_rows = sheet->header.position[COLUMN_RANK] < 0 ? MOST_ROWS : MOST_ROWS_OF_RANKS;
    if (++sheet->rows > most_rows)
        return error_set(error, STATUS_BAD_INPUT, "there are more than %zu rows; the limit is %d points",
                         most_rows, POINTS_MOST);
    for (guint i = 0; i < sheet->header.columns->len && !is_comment(row); i++)
        if (column_at(sheet, i)->kind >= COLUMN_FLOPS) {
            bool with_point = !isnan(cell_number(row_cell(row, i), '.')),
                 with_comma = !isnan(cell_number(row_cell(row, i), ','));
            sheet->shows_point |= with_point && !with_comma;
            sheet->shows_comma |= with_comma && !with_point;
        }
    return true;
}

/* For "1,234" and "1.234". The file's other numbers decide; else the mark is decimal if the delimiter makes
 * that the custom. 0 when nothing tells. */
static char decimal_mark(const Sheet *sheet, const char *cell)
{
    if (sheet->shows_point != sheet->shows_comma)
        return sheet->shows_point ? '.' : ',';
    char custom = sheet->delimiter == ';' ? ',' : '.';
    return (char)(!sheet->shows_point && strchr(cell, custom) ? custom : 0);
}

/* A missing value gives NAN. */
static bool take_number(const Sheet *sheet, const Row *row, guint position, double *number, GError **error)
{
    const Column *column = column_at(sheet, position);
    const char *cell = row_cell(row, position);
    double with_point = cell_number(cell, '.'), with_comma = cell_number(cell, ',');
    *number = isnan(with_point) ? with_comma : with_point;
    if (cell_is_missing(cell))
        return true;
    if (!isnan(with_point) && !isnan(with_comma) && with_point != with_comma) {
        if (!decimal_mark(sheet, cell))
            return error_set(
                error, STATUS_BAD_INPUT,
                "\"%s\" under \"%s\" may be %g or %g; write it without a thousands mark, or with "
                "a fourth decimal",
                cell, column->heading.text, fmin(with_point, with_comma), fmax(with_point, with_comma));
        *number = cell_number(cell, decimal_mark(sheet, cell));
    }
    if (!(*number >= 0))
        return error_set(error, STATUS_BAD_INPUT, "\"%s\" under \"%s\" is %s",
                         point_short_name(cell, 40).text, column->heading.text,
                         *number < 0 ? "negative" : "not a number");
    *number *= column->scale;
    return true;
}

/* Leaves `word` alone for a missing value. */
static bool take_word(const char *cell, const char *const *words, int *word, GError **error)
{
    for (int i = 0; words[i]; i++)
        if (g_ascii_strcasecmp(cell, words[i]) == 0) {
            *word = i;
            return true;
        }
    g_autofree char *choices = g_strjoinv(", ", (char **)words);
    return cell_is_missing(cell) || error_set(error, STATUS_BAD_INPUT, "\"%s\" is not one of %s",
                                              point_short_name(cell, 40).text, choices);
}

static bool take_words(const Sheet *sheet, const Row *row, AppPoint *point, GError **error)
{
    static const char *const precisions[] = {"fp64", "fp32", "fp16", "double", "single", "half", NULL};
    int counting = 0, precision = -1;
    if (!take_word(cell_of(sheet, row, COLUMN_COUNTING), counting_names + COUNTING_NAMED, &counting, error) ||
        !take_word(cell_of(sheet, row, COLUMN_PRECISION), precisions, &precision, error))
        return false;
    point->counting = (Counting)(COUNTING_NAMED + counting);
    point->precision = precision < 0 ? NULL : precisions[precision % 3];
    point->name = cell_of(sheet, row, COLUMN_NAME);
    /* The apostrophe that keeps a spreadsheet from running a name as a formula. */
    if (point->name[0] == '\'' && point->name[1] && strchr("=+-@'#", point->name[1]))
        point->name++;
    return true;
}

/* Counts come before a rate or an intensity beside them, which a spreadsheet will have rounded. */
static void take_figures(const Sheet *sheet, const double *numbers, AppPoint *point)
{
    const int *at = sheet->header.position;
    double rate = at[COLUMN_RATE] < 0 ? NAN : numbers[at[COLUMN_RATE]];
    point->flops = at[COLUMN_FLOPS] < 0 ? NAN : numbers[at[COLUMN_FLOPS]];
    point->seconds = at[COLUMN_SECONDS] < 0 ? NAN : numbers[at[COLUMN_SECONDS]];
    point->rate = isnan(point->flops / point->seconds) ? rate : point->flops / point->seconds;
    if (isnan(point->flops))
        point->flops = rate * point->seconds;
    for (ColumnKind kind = COLUMN_BYTES; kind <= COLUMN_INTENSITY; kind++)
        for (guint i = 0; i < sheet->header.columns->len; i++) {
            const Column *column = column_at(sheet, i);
            double intensity = kind == COLUMN_BYTES ? point->flops / numbers[i] : numbers[i];
            if (column->kind == kind && !isnan(intensity))
                point_add_level(point, column->level, intensity);
        }
}

/* A spreadsheet's last row. Sums of counts are a point like any other, but a sum of rates is none. */
static bool is_idle_total(const Sheet *sheet, const AppPoint *point)
{
    if (g_ascii_strcasecmp(point->name, "total") != 0 && g_ascii_strcasecmp(point->name, "sum") != 0)
        return false;
    return isnan(point->rate) || point->levels == 0 || fabs(point->rate / sheet->rate_sum - 1) < 1e-3;
}

static bool add_point(Sheet *sheet, const Row *row, AppPoint point, GError **error)
{
    Text name = point_short_name(point.name, 40);
    if (!point.name[0])
        return error_set(error, STATUS_BAD_INPUT, "the point has no name");
    if (!header_check_encoding(point.name, error))
        return false;
    /* This is what libcsv makes of a cell such as "fast" loop, up to the next quoted cell. */
    if (strchr(point.name, '"') && strchr(point.name, sheet->delimiter) && strpbrk(point.name, "\r\n"))
        return error_set(error, STATUS_BAD_INPUT,
                         "a quotation mark runs on into later rows; put the whole name in quotes and double "
                         "those within it");
    if (sheet->header.position[COLUMN_HOST] >= 0 && sheet->header.position[COLUMN_RANK] >= 0 &&
        point.flops > 0 && point.seconds > 0 && point.levels == 1)
        return ranks_add(sheet->ranks, &point,
                         (RankOrigin){cell_of(sheet, row, COLUMN_HOST), cell_of(sheet, row, COLUMN_RANK),
                                      cell_of(sheet, row, COLUMN_RANKS)},
                         error);
    if (point.flops == 0 || point.rate == 0 || is_idle_total(sheet, &point)) {
        points_note(sheet->points, "%s:%zu: \"%s\" is left out: it %s.", sheet->name, row->line, name.text,
                    point.flops == 0 || point.rate == 0 ? "has no flops" : "adds up other rows");
        return true;
    }
    if (point.seconds == 0)
        return error_set(error, STATUS_BAD_INPUT, "\"%s\" took 0 seconds; give its time with more digits",
                         name.text);
    if (isnan(point.rate) || point.levels == 0)
        return error_set(error, STATUS_BAD_INPUT, "\"%s\" needs %s", name.text,
                         isnan(point.rate) ? "flops and seconds, or GFLOP/s"
                                           : "flops and bytes, or an intensity");
    sheet->rate_sum += isnan(point.flops) ? point.rate : 0;
    return points_add(sheet->points, point, error);
}

static bool has_figures(const Sheet *sheet, const Row *row)
{
    bool has_number = false;
    for (guint i = 0; i < sheet->header.columns->len; i++)
        has_number |=
            column_at(sheet, i)->kind >= COLUMN_FLOPS &&
            (!isnan(cell_number(row_cell(row, i), '.')) || !isnan(cell_number(row_cell(row, i), ',')));
    return has_number;
}

/* A footer, or the job's output below the table. Above the first point it could be a row of units. */
static bool is_other_text(const Sheet *sheet, const Row *row)
{
    return row->count == 1 ||
           (sheet->has_begun && row->width != sheet->header.columns->len && !has_figures(sheet, row));
}

static bool take_row(const Row *row, void *data, GError **error)
{
    Sheet *sheet = data;
    if (header_starts_table(&sheet->header, row))
        return header_take(&sheet->header, row, sheet->points, error);
    /* "#3" may be meant as a name. */
    if (is_comment(row) && row->cells[0][1] != ' ' && row->count == sheet->header.columns->len)
        points_note(sheet->points,
                    "%s:%zu: \"%s\" is left out as a comment; a name that starts so is written '#.",
                    sheet->name, row->line, point_short_name(row->cells[0], 40).text);
    if (is_comment(row))
        return true;
    if (is_other_text(sheet, row)) {
        points_note(sheet->points, "%s:%zu: \"%s\" is left out: its row has no figures.", sheet->name,
                    row->line, point_short_name(row->cells[0], 40).text);
        return true;
    }
    if (row->count > sheet->header.columns->len && row->width != sheet->header.width)
        return error_set(error, STATUS_BAD_INPUT,
                         "the row has %u cells and the header %u; put a name or number that holds \"%c\" in "
                         "double quotes",
                         row->count, sheet->header.columns->len,
                         sheet->delimiter == '\t' ? ' ' : sheet->delimiter);
    if (!sheet->has_begun && !has_figures(sheet, row))
        return error_set(
            error, STATUS_BAD_INPUT,
            "the row below the header has no figures; units go in the headings, as in \"time (ms)\"");
    sheet->has_begun = true;
    double numbers[HEADER_MOST_COLUMNS] = {0};
    /* Beside bytes, "updated" may as well hold a date. */
    bool needs_mix = sheet->header.position[COLUMN_BYTES] < 0 && sheet->header.position[COLUMN_INTENSITY] < 0;
    for (guint i = 0; i < sheet->header.columns->len; i++) {
        bool is_needed = needs_mix || column_at(sheet, i)->kind < COLUMN_READ;
        if (column_at(sheet, i)->kind < COLUMN_FLOPS ||
            take_number(sheet, row, i, &numbers[i], is_needed ? error : NULL))
            continue;
        if (is_needed)
            return false;
        numbers[i] = NAN;
    }
    AppPoint point = {0};
    take_figures(sheet, numbers, &point);
    if (!take_words(sheet, row, &point, error))
        return false;
    mix_take(&sheet->header, numbers, &point, sheet->points);
    threads_take(&sheet->header, row, &point, sheet->points);
    return add_point(sheet, row, point, error);
}

static bool read_sheet(const PointsText *file, Points *points, Ranks *ranks, GError **error)
{
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(Column));
    Sheet sheet = {.name = file->name, .points = points, .ranks = ranks, .header.columns = columns};
    const char *header = header_find(file->text, &sheet.delimiter);
    if (!rows_visit(file->name, file->text, header, sheet.delimiter, survey_row, &sheet, error))
        return false;
    g_array_set_size(columns, 0);
    return rows_visit(file->name, file->text, header, sheet.delimiter, take_row, &sheet, error);
}

bool points_read_csv(const PointsText *texts, size_t count, const PointsReading *reading, GError **error)
{
    g_autoptr(Ranks) ranks = ranks_new();
    for (size_t i = 0; i < count; i++)
        if (!read_sheet(&texts[i], reading->points, ranks, error))
            return false;
    return ranks_finish(ranks, reading->points, error);
}
