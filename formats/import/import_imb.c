/* Reads PingPong and the collectives of the Intel MPI Benchmarks. Only times count: "Mbytes/sec" has meant
 * both 2^20 and 10^6 bytes. */
#include <string.h>

#include "common/records.h"
#include "formats/import/messages.h"
#include "formats/text/job_log.h"
#include "formats/text/rows.h"

typedef struct {
    Import *import;
    JobLog *log;
    Text title; /* empty before the first */
    Collective table;
    guint columns; /* 0 unless the table takes rows */
    int size_column, time_column, defects_column;
    bool has_defects, has_idle_ranks, is_on_device;
    Curve *pingpong;
} Reader;

static bool is_pingpong(const Reader *reader)
{
    return g_ascii_strcasecmp(reader->title.text, "PingPong") == 0 && reader->table.ranks == 2;
}

static bool end_table(Reader *reader, GError **error)
{
    Import *import = reader->import;
    GArray *points = reader->table.times->points;
    reader->columns = 0;
    if (reader->has_defects) {
        import_pass_over(import, reader->table.line, "IMB's %.40s found wrong results", reader->title.text);
        g_array_set_size(points, 0);
        reader->has_defects = false;
    }
    if (points->len > 0 && reader->has_idle_ranks && g_strcmp0(import_scope(import), SCOPE_BETWEEN) == 0)
        machine_note(
            import->machine,
            "In %s, some tables use only the job's first ranks. They count as --scope inter, which is "
            "wrong if those ranks shared a node.",
            import->file);
    if (!is_pingpong(reader))
        return import_collective(import, &reader->table, error);
    for (guint i = 0; i < points->len; i++)
        curve_add(reader->pingpong, g_array_index(points, Point, i).x, g_array_index(points, Point, i).y);
    g_array_set_size(points, 0);
    return true;
}

static void read_headings(Reader *reader)
{
    JobLog *log = reader->log;
    guint line = log->words.line_number;
    reader->size_column = job_log_column(log, "#bytes");
    reader->defects_column = job_log_column(log, "defects");
    /* A collective is over when its slowest rank is done. */
    reader->time_column = MAX(job_log_column(log, "t_max[usec]"), job_log_column(log, "t[usec]"));
    bool has_sizes = reader->size_column >= 0, is_barrier = g_strcmp0(reader->table.name, "barrier") == 0;
    if (!reader->title.text[0])
        import_pass_over(reader->import, line, "this IMB table has no line \"# Benchmarking NAME\" above it");
    else if (reader->is_on_device)
        import_pass_over(reader->import, line, "IMB's buffers may have lain on a device");
    else if ((!is_pingpong(reader) && !reader->table.name) || reader->time_column < 0 ||
             has_sizes == is_barrier)
        import_pass_over(reader->import, line,
                         "IMB's %.40s is neither PingPong on two ranks nor a blocking collective",
                         reader->title.text);
    else if (reader->table.ranks > 1)
        reader->columns = log->words.list->len;
}

static bool is_whole_number(const char *word)
{
    return word[0] && !word[strspn(word, G_CSET_DIGITS)];
}

/* A size that ran out of time or memory has words in place of its times. */
static bool is_row(const Reader *reader)
{
    const Words *words = &reader->log->words;
    const Curve *times = reader->table.times;
    if (words->list->len != reader->columns || !is_whole_number(words_at(words, 0)) ||
        !is_whole_number(words_at(words, (guint)(reader->size_column + 1))) ||
        !words_looks_numeric(words, reader->columns - 1))
        return false;
    return times->points->len == 0 ||
           (reader->size_column >= 0 &&
            cell_number(words_at(words, 0), '.') > curve_point(times, times->points->len - 1).x);
}

static bool read_row(Reader *reader, GError **error)
{
    const Words *words = &reader->log->words;
    double size = 0, time = 0, defects = 0;
    if ((reader->size_column >= 0 && !words_number(words, 0, "the size", 0, &size, error)) ||
        !words_number(words, (guint)reader->time_column, "the time", 0, &time, error) ||
        (reader->defects_column >= 0 &&
         !words_number(words, (guint)reader->defects_column, "the defects", 0, &defects, error)))
        return false;
    reader->has_defects |= defects > 0;
    if (time > 1e-6)
        curve_add(reader->table.times, size, time * 1e-6);
    else
        import_skip_row(reader->import, words->line_number);
    return import_count_row(reader->import, error);
}

static bool read_line(Reader *reader, GError **error)
{
    JobLog *log = reader->log;
    if (job_log_matches(log, "^# ?benchmarking (\\S+)")) {
        Text title = job_log_group(log, 1);
        if (!end_table(reader, error))
            return false;
        reader->title = title;
        reader->table.name = collective_named(title.text);
        reader->table.line = log->words.line_number;
        reader->table.ranks = 0;
        reader->has_idle_ranks = false;
    } else if (job_log_matches(log, "^# ?#processes = (\\d+)")) {
        int ranks = import_count(job_log_number(log, 1));
        if (!end_table(reader, error))
            return false;
        reader->table.ranks = ranks;
    } else if (job_log_matches(log, "^#.*additional process")) {
        reader->has_idle_ranks = true;
    } else if (job_log_matches(log, "^#(bytes #)?repetitions ")) {
        if (!end_table(reader, error))
            return false;
        read_headings(reader);
    } else if (job_log_matches(log, "^#.*(mpi benchmark|(-gpu\\b|-mem_alloc_type (?!cpu|host)))")) {
        reader->is_on_device = job_log_group(log, 2).text[0] && text_matches(log->words.line, "IMB-|_alloc_");
    } else if (job_log_matches(log, "^# ?all processes entering")) {
        return end_table(reader, error);
    } else if (reader->columns > 0 && is_row(reader)) {
        return read_row(reader, error);
    } else if (reader->columns > 0 &&
               (is_whole_number(words_at(&log->words, 0)) || words_are_mostly_numbers(&log->words))) {
        import_skip_row(reader->import, log->words.line_number);
    }
    return true;
}

bool import_imb(Import *import, const char *text, GError **error)
{
    JobLog *log = import_log(import, text);
    g_autoptr(Curve) times = curve_new(UNIT_BYTES, UNIT_SECONDS),
                     pingpong = curve_new(UNIT_BYTES, UNIT_SECONDS);
    Reader reader = {.import = import,
                     .log = log,
                     .table = {.timed = "IMB, slowest rank", .times = times},
                     .pingpong = pingpong};
    while (job_log_next(log))
        if (!read_line(&reader, error) || (job_log_writer_ends(log) && !end_table(&reader, error)))
            return false;
    if (pingpong->points->len == 0)
        return true;
    if (!import->has_pingpong)
        return import_pingpong(import, pingpong, error);
    machine_note(import->machine, "In %s, IMB's PingPong is passed over for osu_latency.", import->file);
    return true;
}
