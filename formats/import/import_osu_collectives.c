/* Reads OSU's blocking collectives on host memory. */
#include <string.h>

#include "formats/import/messages.h"
#include "formats/text/job_log.h"
#include "formats/text/rows.h"

typedef struct {
    Import *import;
    JobLog *log;
    Collective table; /* without a name under any other title */
    guint columns;    /* 0 unless the table takes rows */
    guint last_line;  /* of the headings or the last row */
    double last_size; /* of the last row, read or not; negative before the first */
    bool has_failed;
} Reader;

static bool is_barrier(const Reader *reader)
{
    return g_str_equal(reader->table.name, "barrier");
}

static bool end_table(Reader *reader, GError **error)
{
    Import *import = reader->import;
    Collective *table = &reader->table;
    if (reader->has_failed || (reader->columns > 0 && table->times->points->len == 0)) {
        import_pass_over(import, table->line, "OSU's %s %s", table->name,
                         reader->has_failed ? "failed its validation" : "has no rows");
        g_array_set_size(table->times->points, 0);
    }
    reader->has_failed = false;
    reader->columns = 0;
    if (table->times->points->len == 0)
        return true;
    table->ranks = import->ranks;
    import->takes_ranks = true;
    if (!table->ranks)
        machine_note(import->machine,
                     "OSU does not say how many ranks ran its collectives; --ranks records that.");
    return import_collective(import, table, error);
}

static guint count_columns(const JobLog *log)
{
    int columns = (job_log_column(log, "size") >= 0) + (job_log_column(log, "iterations") >= 0) +
                  (job_log_column(log, "validation") >= 0);
    for (const char *at = log->words.line; (at = strchr(at, '(')); at++)
        columns++;
    return (guint)columns;
}

/* Sizes double, though other output may have swallowed a row. */
static bool has_next_size(const Reader *reader)
{
    const Words *words = &reader->log->words;
    if (is_barrier(reader) || reader->last_size < 0 || !words_looks_numeric(words, 0))
        return false;
    double last = reader->last_size, size = cell_number(words_at(words, 0), '.');
    return last == 0 ? size >= 1 && size <= 8 : size == 2 * last || size == 4 * last;
}

/* Where other output has come between, a decimal mark must show that a first row is no other program's. */
static bool is_row(const Reader *reader)
{
    const Words *words = &reader->log->words;
    const Curve *times = reader->table.times;
    guint column = is_barrier(reader) ? 0 : 1;
    if (words->list->len != reader->columns || !words_looks_numeric(words, 0) ||
        !words_looks_numeric(words, column))
        return false;
    bool has_decimals = strpbrk(words_at(words, column), ".,") != NULL;
    if (times->points->len == 0)
        return has_decimals || words->line_number == reader->last_line + 1;
    /* The last line of a file that was cut may have lost digits. */
    bool may_be_cut = !has_decimals && job_log_writer_ends(reader->log);
    return !may_be_cut && has_next_size(reader);
}

/* Nothing marks a table's end, so a damaged row is known by its size, or by its shape and place. */
static void skip_if_damaged(Reader *reader)
{
    const Words *words = &reader->log->words;
    bool is_first = reader->table.times->points->len == 0, is_next = has_next_size(reader);
    bool is_in_place = words->line_number == reader->last_line + 1 && (is_first || !is_barrier(reader));
    bool has_shape = words->list->len == reader->columns && (is_first || words_looks_numeric(words, 1));
    if (!is_next && !(is_in_place && (has_shape || (is_first && words_looks_numeric(words, 0)))))
        return;
    import_skip_row(reader->import, words->line_number);
    reader->last_line = words->line_number;
    if (is_next)
        reader->last_size = cell_number(words_at(words, 0), '.');
}

static bool read_row(Reader *reader, GError **error)
{
    const Words *words = &reader->log->words;
    double size = 0, time = 0;
    if ((!is_barrier(reader) && !words_number(words, 0, "the size", 0, &size, error)) ||
        !words_number(words, is_barrier(reader) ? 0 : 1, "the latency", 0, &time, error))
        return false;
    reader->has_failed |= job_log_column(reader->log, "fail") >= 0;
    if (time > 1e-6)
        curve_add(reader->table.times, size, time * 1e-6);
    else
        import_skip_row(reader->import, words->line_number);
    reader->last_line = words->line_number;
    reader->last_size = size;
    return import_count_row(reader->import, error);
}

static bool read_line(Reader *reader, GError **error)
{
    JobLog *log = reader->log;
    if (import_may_be_osu_title(log->words.line) && job_log_matches(log, OSU_TITLE_PATTERN)) {
        bool is_ended = end_table(reader, error);
        reader->table.name = job_log_matches(log, OSU_COLLECTIVE_PATTERN)
                                 ? collective_named(job_log_group(log, 1).text)
                                 : NULL;
        reader->table.line = log->words.line_number;
        return is_ended;
    }
    if (!reader->table.name)
        return true;
    if (job_log_matches(log, "^#? ?(size )?(?:avg )?latency ?\\((.*?)\\)")) {
        if (g_ascii_strcasecmp(job_log_group(log, 2).text, "us") != 0)
            return words_fail(&log->words, error, "the unit must be OSU's own, us, not \"%.20s\"",
                              job_log_group(log, 2).text);
        bool has_sizes = job_log_group(log, 1).text[0] != '\0', is_ended = end_table(reader, error);
        reader->columns = has_sizes == is_barrier(reader) ? 0 : count_columns(log);
        reader->last_line = log->words.line_number;
        reader->last_size = -1;
        return is_ended;
    }
    reader->has_failed |= job_log_matches(log, "^data validation error");
    if (reader->columns > 0 && is_row(reader))
        return read_row(reader, error);
    if (reader->columns > 0)
        skip_if_damaged(reader);
    return true;
}

bool import_osu_collectives(Import *import, const char *text, GError **error)
{
    JobLog *log = import_log(import, text);
    g_autoptr(Curve) times = curve_new(UNIT_BYTES, UNIT_SECONDS);
    Reader reader = {.import = import, .log = log, .table = {.timed = "OSU, mean of ranks", .times = times}};
    while (job_log_next(log))
        if (!read_line(&reader, error) || (job_log_writer_ends(log) && !end_table(&reader, error)))
            return false;
    return true;
}
