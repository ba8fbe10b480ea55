/* Tells a table's rows from other lines of numbers by their sizes, which OSU doubles from row to row. */
#include "formats/import/osu_rows.h"

#include <math.h>
#include <string.h>

#include "formats/text/rows.h"

/* Two lines in a row that only look like rows are some other table. */
enum { MOST_STRAYS_IN_A_ROW = 1 };

OsuTable *osu_table_new(OsuTest test, guint line)
{
    OsuTable *table = g_new(OsuTable, 1);
    *table = (OsuTable){.test = test, .line = line, .rows = g_array_new(FALSE, FALSE, sizeof(OsuRow))};
    return table;
}

void osu_table_free(OsuTable *table)
{
    g_array_unref(table->rows);
    g_free(table);
}

static double size_at(const OsuTable *table, guint position)
{
    return g_array_index(table->rows, OsuRow, position).size;
}

/* One row between the two may have been lost among other output. */
static bool is_step_up(double from, double to)
{
    return from == 0 ? to == 1 || to == 2 || to == 4 : to == 2 * from || to == 4 * from;
}

/* A spreadsheet may have sorted the rows downwards. */
static bool continues(const OsuTable *table, double size)
{
    guint count = table->rows->len;
    if (count == 0)
        return false;
    double last = size_at(table, count - 1), before = count > 1 ? size_at(table, count - 2) : last;
    if (is_step_up(last, size) || is_step_up(size, last))
        return size > last ? before <= last || last == size_at(table, 0) : before >= last;
    /* So may it hold sizes of the user's own choice. */
    return before < last && last < size && !is_step_up(before, last);
}

/* A number, maybe a badly written one such as 4K; not a date or a time. */
static bool may_be_size(const char *word)
{
    const char *rest = word + strspn(word, G_CSET_DIGITS ".,");
    if (g_ascii_tolower(*rest) == 'e')
        rest += 1 + strspn(rest + 1, "+" G_CSET_DIGITS);
    return g_ascii_isdigit(word[0]) && !rest[strspn(rest, "kKMGiB")];
}

static void count_stray(OsuTable *table, guint line)
{
    table->first_stray_line = table->strays++ ? MIN(table->first_stray_line, line) : line;
}

static bool read_row(OsuTable *table, Import *import, const Words *words, GError **error)
{
    OsuRow row = {.line = words->line_number};
    guint value_column = 1 - table->size_column;
    if (!words_number(words, table->size_column, "the size", 0, &row.size, error) ||
        !words_number(words, value_column, table->test == OSU_BANDWIDTH ? "the bandwidth" : "the latency",
                      1e-6, &row.value, error) ||
        !import_count_row(import, error))
        return false;
    if (row.size != floor(row.size))
        return words_fail(words, error, "the size %g is not a whole number of bytes", row.size);
    if (!table->has_more_columns && words_looks_numeric(words, 2))
        return words_fail(words, error, "this row has more numbers than a size and its value");
    if (g_ascii_strcasecmp(words_at(words, words->list->len - 1), "Fail") == 0)
        return words_fail(words, error, "OSU failed its validation");
    g_array_append_val(table->rows, row);
    table->has_whole_value |= !strpbrk(words_at(words, value_column), ".,");
    table->is_interrupted = false;
    table->strays_in_a_row = 0;
    return true;
}

/* A line that has lost its size or its value. */
static bool is_damaged(const OsuTable *table, const Words *words)
{
    const char *size_word = words_at(words, table->size_column);
    if (table->strays_in_a_row > MOST_STRAYS_IN_A_ROW)
        return false;
    if (may_be_size(size_word))
        return table->rows->len == 0 ? !table->is_interrupted : continues(table, cell_number(size_word, '.'));
    return !table->is_interrupted && words->list->len == 2 && !strchr(words->line, ':') &&
           isfinite(cell_number(words_at(words, 1 - table->size_column), '.'));
}

bool osu_table_offer(OsuTable *table, Import *import, const Words *words, GError **error)
{
    const char *size_word = words_at(words, table->size_column),
               *value = words_at(words, 1 - table->size_column);
    bool has_size = may_be_size(size_word) && value[0] && table->strays_in_a_row <= MOST_STRAYS_IN_A_ROW;
    bool is_next = has_size && continues(table, cell_number(size_word, '.'));
    bool is_adjacent = !table->is_interrupted, is_first = table->rows->len == 0;
    bool has_shape = has_size && words_looks_numeric(words, 1 - table->size_column) && !strchr(value, ':') &&
                     (words->list->len == 2 || table->has_more_columns || words_at(words, 2)[0] == '#');
    bool is_alike = table->has_whole_value || strpbrk(value, ".,");
    /* The last line of a file that was cut may have lost digits. */
    bool is_cut = !is_first && !is_alike && !words->rest[0] && !strchr("\r\n", words->rest[-1]);
    bool is_row = is_adjacent ? is_next || (has_shape && (is_alike || is_first))
                              : has_shape && (is_next || (is_first && is_alike));
    if (is_row && !is_cut)
        return read_row(table, import, words, error);
    if (has_shape) {
        count_stray(table, words->line_number);
        table->strays_in_a_row++;
    } else if (is_damaged(table, words)) {
        count_stray(table, words->line_number);
    }
    table->is_interrupted |= !has_shape;
    return true;
}

static void drop(OsuTable *table, guint position)
{
    count_stray(table, g_array_index(table->rows, OsuRow, position).line);
    g_array_remove_index(table->rows, position);
}

/* Whether the rows before `end` have begun a rising series. */
static bool ends_series(const OsuTable *table, guint end)
{
    for (guint back = 1; back < OSU_LEAST_SIZES; back++)
        if (end <= back || !is_step_up(size_at(table, end - back - 1), size_at(table, end - back)))
            return false;
    return true;
}

/* Where a series breaks, what follows belongs to the table only if it rises from the same start, as a
 * repeated run does, or lies between its neighbours. */
void osu_table_finish(OsuTable *table)
{
    for (guint i = 1; i < table->rows->len; i++) {
        double before = size_at(table, i - 1), size = size_at(table, i);
        double after = i + 1 < table->rows->len ? size_at(table, i + 1) : NAN;
        int exponent = 0;
        bool is_in_place = (size >= before && frexp(size / before, &exponent) == 0.5) ||
                           (size > before && size <= after && table->rows->len - i >= OSU_LEAST_SIZES);
        bool is_new_run = is_step_up(size, after) && table->rows->len - i >= OSU_LEAST_SIZES;
        if (ends_series(table, i) && !is_in_place && !is_new_run)
            drop(table, i--);
    }
}
