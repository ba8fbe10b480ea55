/* Reads BabelStream, once GPU-STREAM: its table, its CSV and its --triad-only report. */
#include <string.h>

#include "formats/import/stream_rates.h"
#include "formats/text/job_log.h"

/* In a heading of the table or of the CSV: the prefix, and whether it is binary. */
#define RATE_UNIT "([kmgt])(i?)b(?:ytes)?(?:/s|_per_sec)"
#define BANNER "^(babelstream|gpu-stream)( fortran)?$"
#define FAILURE "^(validation failed on|failed validation of) "

typedef struct {
    StreamRates rates;
    Text model;
    bool is_on_gpu, has_failed;
    double unit; /* of the rates, in B/s; 0 until the headings */
    guint column;
    int elements_column; /* the element's size follows it; negative outside CSV */
} Run;

typedef struct {
    Import *import;
    JobLog *log;
    Run run;
    GHashTable *writers; /* for each model, the last writer that ran on one, and its ordinal */
} Reader;

typedef struct {
    guint writer, ordinal;
} Seen;

static void begin_run(Run *run)
{
    *run = (Run){.rates = {.tool = "BabelStream"}};
}

/* The ranks of one job each have a GPU of their own; one process's runs are repeats. */
static guint ordinal_of(Reader *reader)
{
    Seen *seen = g_hash_table_lookup(reader->writers, reader->run.model.text);
    if (!seen) {
        seen = g_new(Seen, 1);
        *seen = (Seen){reader->log->writer, 0};
        g_hash_table_insert(reader->writers, g_strdup(reader->run.model.text), seen);
    }
    seen->ordinal += seen->writer != reader->log->writer;
    seen->writer = reader->log->writer;
    return seen->ordinal;
}

static bool add_run(Reader *reader, GError **error)
{
    Import *import = reader->import;
    const Run *run = &reader->run;
    const char *device = import->device ? import->device : "cpu";
    if (run->model.text[0] || run->is_on_gpu)
        device = import_device(import, run->model.text, ordinal_of(reader), error);
    else if (!import->device)
        machine_note(
            import->machine,
            "BabelStream names no device in %s, so its rates are filed under cpu. For a GPU's, import "
            "them with --device gpu0.",
            import->file);
    return device && stream_rates_add(import, &run->rates, device, error);
}

static bool end_run(Reader *reader, GError **error)
{
    Run *run = &reader->run;
    if (run->has_failed)
        import_pass_over(reader->import, run->rates.line ? run->rates.line : reader->log->words.line_number,
                         "BabelStream failed its validation");
    bool is_added = run->has_failed || !run->rates.line || add_run(reader, error);
    begin_run(run);
    return is_added;
}

static double matched_unit(const JobLog *log, int group)
{
    double unit = 1, step = job_log_group(log, group + 1).text[0] ? 1024 : 1000;
    char prefix = g_ascii_tolower(job_log_group(log, group).text[0]);
    for (const char *at = "kmgt"; *at; at++) {
        unit *= step;
        if (*at == prefix)
            break;
    }
    return unit;
}

/* CSV has no banner, so there the headings part the runs. */
static bool read_headings(Reader *reader, GError **error)
{
    JobLog *log = reader->log;
    double unit = matched_unit(log, 1);
    if (reader->run.rates.line && !end_run(reader, error))
        return false;
    Run *run = &reader->run;
    run->unit = unit;
    run->elements_column = job_log_column(log, "n_elements");
    run->column = run->elements_column < 0 ? 1 : (guint)run->elements_column + 2;
    return true;
}

static bool read_rate(Reader *reader, int kernel, guint column, double unit, GError **error)
{
    const Words *words = &reader->log->words;
    StreamRates *rates = &reader->run.rates;
    double rate = 0;
    if (!words_number(words, column, "the rate", 1e-6, &rate, error) ||
        !import_count_row(reader->import, error))
        return false;
    rates->rates[kernel] = rate * unit;
    rates->line = rates->line ? rates->line : words->line_number;
    return true;
}

static bool read_row(Reader *reader, int kernel, GError **error)
{
    const Words *words = &reader->log->words;
    /* People join the CSV of many runs under one header. */
    if (reader->run.rates.rates[kernel] > 0) {
        Run next = reader->run;
        if (!end_run(reader, error))
            return false;
        next.rates = reader->run.rates;
        reader->run = next;
    }
    Run *run = &reader->run;
    double elements = 0, bytes = 0;
    if (run->elements_column >= 0) {
        if (!words_number(words, (guint)run->elements_column, "n_elements", 1, &elements, error) ||
            !words_number(words, (guint)run->elements_column + 1, "sizeof", 1, &bytes, error))
            return false;
        run->rates.working_set = 3 * elements * bytes;
    }
    return read_rate(reader, kernel, run->column, run->unit, error);
}

static bool read_line(Reader *reader, GError **error)
{
    JobLog *log = reader->log;
    Run *run = &reader->run;
    int kernel = stream_kernel(words_at(&log->words, 0));
    if (job_log_matches(log, BANNER))
        return !(run->rates.line || run->rates.working_set > 0) || end_run(reader, error);
    if (job_log_matches(log, "^function (?:num_times n_elements sizeof (?:max_)?)?" RATE_UNIT))
        return read_headings(reader, error);
    if (run->rates.working_set > 0 && !run->rates.line &&
        job_log_matches(log, "^bandwidth \\(" RATE_UNIT "\\): "))
        return read_rate(reader, stream_kernel("triad"), 2, matched_unit(log, 1), error);
    if (run->unit > 0 && kernel >= 0 && !strchr(words_at(&log->words, 0), ':')) {
        bool has_number = words_looks_numeric(&log->words, 1) || words_looks_numeric(&log->words, 2);
        if (has_number && log->words.list->len > run->column + 1)
            return read_row(reader, kernel, error);
        if (has_number || run->rates.rates[kernel] == 0)
            import_skip_row(reader->import, log->words.line_number);
    }
    if (job_log_matches(log, FAILURE))
        run->has_failed = true;
    if (job_log_matches(log, "^using \\w+ device:? (.+)")) {
        Text model = job_log_group(log, 1);
        if (run->rates.line && !end_run(reader, error))
            return false;
        run->model = model;
    } else if (!run->rates.line && job_log_matches(log, "^implementation: (cuda|hip|hc)")) {
        run->is_on_gpu = true;
    } else if (!run->rates.line && job_log_matches(log, "^total size: ([\\d.,]+) ([kmgt])(i?)b")) {
        run->rates.working_set = job_log_number(log, 1) * matched_unit(log, 2);
    }
    return true;
}

/* A run reports its failure between its banner and its table. Anywhere else, as in CSV or where standard
 * error was gathered apart, it may be any run's. */
static bool has_stray_failure(JobLog *log)
{
    bool is_running = false;
    while (job_log_next(log)) {
        if (!is_running && job_log_matches(log, FAILURE))
            return true;
        is_running = (is_running || job_log_matches(log, BANNER)) && !job_log_writer_ends(log) &&
                     !job_log_matches(log, "^(function|bandwidth) ");
    }
    return false;
}

bool import_babelstream(Import *import, const char *text, GError **error)
{
    JobLog *log = import_log(import, text);
    g_autoptr(GHashTable) writers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Reader reader = {.import = import, .log = log, .writers = writers};
    bool all_fail = has_stray_failure(log);
    job_log_rewind(log);
    begin_run(&reader.run);
    while (job_log_next(log)) {
        if (!read_line(&reader, error))
            return false;
        reader.run.has_failed |= all_fail && reader.run.rates.line;
        if (job_log_writer_ends(log) && !end_run(&reader, error))
            return false;
    }
    return true;
}
