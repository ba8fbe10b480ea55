/* Reads McCalpin's STREAM: the C, Fortran and MPI versions. */
#include <math.h>

#include "common/records.h"
#include "formats/import/stream_rates.h"
#include "formats/text/job_log.h"

typedef struct {
    StreamRates rates;
    double element_bytes, elements;
    int ranks;
    bool has_banner;
    double unit; /* of the rates, in B/s; 0 until the headings */
} Run;

static void begin_run(Run *run)
{
    *run = (Run){.rates = {.tool = "STREAM"}};
}

static void drop_run(Import *import, Run *run, const char *why)
{
    if (run->rates.line)
        import_pass_over(import, run->rates.line, "STREAM %s", why);
    begin_run(run);
}

static void read_setting(JobLog *log, Run *run)
{
    if (job_log_matches(log, "^(?:this system uses|assuming) (\\d+) bytes per"))
        run->element_bytes = job_log_number(log, 1);
    else if (job_log_matches(log, "^(?:total aggregate )?array size = (\\d+)"))
        run->elements = job_log_number(log, 1);
    else if (job_log_matches(log,
                             "^number of threads (?:requested |counted )?(?:for each mpi rank |for rank 0 )?"
                             "= (\\d+)"))
        run->rates.threads = import_count(job_log_number(log, 1));
    else if (job_log_matches(log, "^data is distributed across (\\d+) mpi ranks"))
        run->ranks = import_count(job_log_number(log, 1));
}

static bool add_run(Import *import, Run *run, GError **error)
{
    if (run->ranks > 1 && g_strcmp0(import_scope(import), SCOPE_WITHIN) != 0) {
        drop_run(import, run, "sums its MPI ranks, which is a node's rate only with --scope intra");
        return true;
    }
    StreamRates rates = run->rates;
    rates.working_set = 3 * run->elements * run->element_bytes;
    /* A build without OpenMP does not mention threads. */
    if (run->has_banner || rates.threads)
        rates.threads = import_count((double)MAX(rates.threads, 1) * MAX(run->ranks, 1));
    begin_run(run);
    return stream_rates_add(import, &rates, import->device ? import->device : "cpu", error);
}

static bool read_rate(Import *import, JobLog *log, Run *run, GError **error)
{
    int kernel = stream_kernel(words_at(&log->words, 0));
    double rate = 0;
    if (!job_log_matches(log, "^(copy|scale|add|triad): .+ \\d")) {
        if (job_log_matches(log, "^(copy|scale|add|triad)(:| \\d)") && run->rates.rates[kernel] == 0)
            import_skip_row(import, log->words.line_number);
        return true;
    }
    run->rates.line = run->rates.line ? run->rates.line : log->words.line_number;
    if (job_log_matches(log, "^\\S+ (inf|\\*+ )")) {
        drop_run(import, run, "ran too briefly for its clock");
        return true;
    }
    if (!words_number(&log->words, 1, "the rate", 1e-6, &rate, error) || !import_count_row(import, error))
        return false;
    run->rates.rates[kernel] = rate * run->unit;
    return true;
}

static bool read_line(Import *import, JobLog *log, Run *run, GError **error)
{
    if (job_log_matches(log, "^stream version")) {
        drop_run(import, run, "stops before its validation");
        run->has_banner = true;
    } else if (job_log_matches(log, "^function (?:best )?rate \\(?([mg])b/s")) {
        double unit = g_ascii_tolower(job_log_group(log, 1).text[0]) == 'm' ? 1e6 : 1e9;
        if (run->rates.line)
            drop_run(import, run, "stops before its validation");
        run->unit = unit;
    } else if (job_log_matches(log, "^failed validation")) {
        drop_run(import, run, "failed its validation");
    } else if (run->rates.line && job_log_matches(log, "^solution validates")) {
        return add_run(import, run, error);
    } else if (run->unit > 0 && stream_kernel(words_at(&log->words, 0)) >= 0) {
        return read_rate(import, log, run, error);
    } else {
        read_setting(log, run);
    }
    return true;
}

bool import_stream(Import *import, const char *text, GError **error)
{
    JobLog *log = import_log(import, text);
    Run run;
    begin_run(&run);
    bool is_hpcc = false, has_rates = false;
    guint writers = 0;
    while (job_log_next(log)) {
        if (job_log_matches(log, "^(begin|end) of (?:star|single)stream section")) {
            is_hpcc = g_ascii_tolower(log->words.line[0]) == 'b';
            if (is_hpcc)
                import_pass_over(import, log->words.line_number,
                                 "HPC Challenge's STREAM gives one rank's share");
        }
        if (!is_hpcc && !read_line(import, log, &run, error))
            return false;
        has_rates = has_rates || run.rates.line;
        if (job_log_writer_ends(log)) {
            drop_run(import, &run, "stops before its validation");
            writers += has_rates;
            has_rates = false;
        }
    }
    if (writers > 1)
        machine_note(import->machine,
                     "In %s, %u processes each ran STREAM. If they shared a node, its bandwidth is their "
                     "sum, and the figures are only one's share.",
                     import->file, writers);
    return true;
}
