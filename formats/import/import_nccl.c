/* Reads nccl-tests and rccl-tests: the out-of-place columns of each table whose results were checked. */
#include <math.h>
#include <string.h>

#include "common/size.h"
#include "formats/import/messages.h"
#include "formats/text/job_log.h"

#define LEAST_BANDWIDTH_BYTES (1.0 * MIB)
/* In GB/s. With two decimals, the ratio of two such rates is good to 2%. */
#define LEAST_TELLING_RATE 0.5
#define MOST_FACTOR_ERROR 0.03

/* The bus bandwidth is size over time, times 1, (n - 1)/n or twice that on n ranks. */
typedef enum { BUS_WHOLE, BUS_SHARE, BUS_TWO_SHARES } Bus;

/* Only recent releases name the test. Before, these traits of its rows tell most of them apart. */
static const struct {
    const char *program, *name;
    bool reduces, has_root, counts_per_rank, runs_in_place;
    Bus bus;
} operations[] = {
    {"all_reduce_perf", "allreduce", true, false, false, true, BUS_TWO_SHARES},
    {"reduce_scatter_perf", "reduce_scatter", true, false, true, true, BUS_SHARE},
    {"reduce_perf", "reduce", true, true, false, true, BUS_WHOLE},
    {"sendrecv_perf", "sendrecv", true, false, false, false, BUS_WHOLE},
    {"all_gather_perf", "allgather", false, false, true, true, BUS_SHARE},
    {"alltoall_perf", "alltoall", false, false, true, false, BUS_SHARE},
    {"broadcast_perf", "broadcast", false, true, false, true, BUS_WHOLE},
    {"gather_perf", "gather", false, true, true, true, BUS_SHARE},
    {"scatter_perf", "scatter", false, true, true, true, BUS_SHARE},
};
enum { OPERATIONS = G_N_ELEMENTS(operations) };

/* What the largest size shows. */
typedef struct {
    double size, count, rate, bus_rate;
    bool reduces, has_root, runs_in_place;
} Traits;

typedef struct {
    guint line; /* of the headings; 0 before them */
    int ranks;
    Text program; /* as its banner names it */
    bool is_mentioned[OPERATIONS];
    bool is_unchecked, has_failed, counts_wrong, has_passed;
    Text type; /* with the reduction; a table may go through several, of which one counts */
    Traits traits;
    Point best; /* size and bus bandwidth */
} Run;

typedef struct {
    Import *import;
    JobLog *log;
    Run run;
    Curve *times;
} Reader;

static double type_bytes(const char *type)
{
    if (g_ascii_strncasecmp(type, "f8", 2) == 0 || g_ascii_strncasecmp(type, "fp8", 3) == 0)
        return 1;
    double bits = g_ascii_strtod(type + strcspn(type, G_CSET_DIGITS), NULL);
    char initial = g_ascii_tolower(type[0]);
    return bits > 0 ? bits / 8 : initial == 'd' ? 8 : initial == 'h' ? 2 : 4;
}

static bool fits(const Run *run, int position)
{
    const Traits *seen = &run->traits;
    Bus bus = operations[position].bus;
    double share = (run->ranks - 1.0) / run->ranks, factor = bus == BUS_WHOLE   ? 1
                                                             : bus == BUS_SHARE ? share
                                                                                : 2 * share;
    bool has_factor = run->ranks == 0 || seen->rate < LEAST_TELLING_RATE ||
                      fabs(seen->bus_rate / seen->rate / factor - 1) <= MOST_FACTOR_ERROR;
    /* Older releases print no reduction for sendrecv. */
    bool may_reduce_so =
        seen->reduces == operations[position].reduces || (bus == BUS_WHOLE && !seen->runs_in_place);
    return has_factor && may_reduce_so && seen->has_root == operations[position].has_root &&
           seen->runs_in_place == operations[position].runs_in_place &&
           (seen->size > 1.5 * seen->count * type_bytes(run->type.text)) ==
               operations[position].counts_per_rank;
}

static bool mentions(const char *text, int position)
{
    const char *at = strstr(text, operations[position].program);
    return at && (at == text || (!g_ascii_isalnum(at[-1]) && at[-1] != '_'));
}

/* A log may list a job's commands ahead of all their output, so a mention only settles a tie. */
static const char *operation_of(const Reader *reader)
{
    const Run *run = &reader->run;
    const char *fitting = NULL, *mentioned = NULL;
    int fitting_count = 0, mentioned_count = 0;
    for (int i = 0; i < OPERATIONS; i++) {
        if (mentions(run->program.text, i))
            return operations[i].name;
        if (run->program.text[0] || !fits(run, i))
            continue;
        fitting = operations[i].name;
        fitting_count++;
        if (run->is_mentioned[i] || mentions(reader->import->file, i)) {
            mentioned = fitting;
            mentioned_count++;
        }
    }
    return fitting_count == 1 ? fitting : mentioned_count == 1 ? mentioned : NULL;
}

static const char *fault_of(const Reader *reader)
{
    const Run *run = &reader->run;
    if (run->has_failed)
        return "found wrong results";
    if (reader->times->points->len == 0)
        return "has no rows";
    if (run->is_unchecked)
        return "did not check its results; run it with -c 1";
    if (!run->counts_wrong && !run->has_passed)
        return "stops before its check";
    if (run->ranks == 1)
        return "ran on one GPU, which sends nothing";
    if (curve_point(reader->times, 0).x > MOST_LATENCY_BYTES && run->best.y == 0)
        return "has no size up to 1 KiB, and none from 1 MiB up";
    if (!operation_of(reader))
        return "ran a test that cannot be told or is not read; put its command, such as gather_perf, above "
               "its output";
    return NULL;
}

static bool still_rises(const Curve *times, double best_size)
{
    guint count = times->points->len;
    Point last = curve_point(times, count - 1), before = curve_point(times, count - MIN(count, 2));
    return best_size == last.x && last.x / last.y > (1 + STABLE_RANGE) * before.x / before.y;
}

static bool add_run(Reader *reader, GError **error)
{
    Import *import = reader->import;
    const Run *run = &reader->run;
    Key stem = key_of("nccl.%s", operation_of(reader));
    Point small = curve_point(reader->times, 0);
    Figure latency = {.value = small.y, .unit = UNIT_SECONDS, .ranks = run->ranks},
           bandwidth = {.value = run->best.y, .unit = UNIT_BYTES_PER_SECOND, .ranks = run->ranks};
    latency.kernel =
        machine_text(import->machine, "%s, %s", run->type.text, quantity_text(small.x, UNIT_BYTES).text);
    bandwidth.kernel =
        machine_text(import->machine, "%s, %s", run->type.text, quantity_text(run->best.x, UNIT_BYTES).text);
    if (still_rises(reader->times, run->best.x))
        figure_downgrade(&bandwidth, VERDICT_NOISY, "the rate still rises at the largest size");
    return (small.x > MOST_LATENCY_BYTES ||
            import_result(import, key_of("%s.latency", stem.text), latency, error)) &&
           (run->best.y == 0 || import_result(import, key_of("%s.bandwidth", stem.text), bandwidth, error)) &&
           import_times(import, key_of("%s.time", stem.text), run->ranks, reader->times, error);
}

static bool end_run(Reader *reader, GError **error)
{
    if (!reader->run.line)
        return true;
    const char *fault = fault_of(reader);
    if (fault)
        import_pass_over(reader->import, reader->run.line, "nccl-tests %s", fault);
    bool is_added = fault || add_run(reader, error);
    reader->run = (Run){.line = 0};
    g_array_set_size(reader->times->points, 0);
    return is_added;
}

/* Whether rows of this type count. The tool's default replaces any that came before it. */
static bool takes_type(Reader *reader, Text type)
{
    Run *run = &reader->run;
    if (g_str_equal(type.text, run->type.text))
        return true;
    if (run->type.text[0] && !g_str_equal(type.text, "float sum") && !g_str_equal(type.text, "float"))
        return false;
    run->type = type;
    run->best = (Point){0, 0};
    g_array_set_size(reader->times->points, 0);
    return true;
}

static bool is_checked(const char *word)
{
    return g_ascii_strcasecmp(word, "N/A") != 0;
}

/* Releases differ in whether the reduction and the root have columns, and in what follows the two halves. */
#define ROW                                                                                                  \
    "^\\d+ \\d+ ([a-z]\\w*)(?: ([a-z]+))?(?: (-?\\d+))?( \\d\\S*){3} (?:\\d\\S*|n/a)(?4){3} (?:\\d\\S*|n/a)"

static bool read_row(Reader *reader, GError **error)
{
    const Words *words = &reader->log->words;
    Run *run = &reader->run;
    Text type = job_log_group(reader->log, 1), reduction = job_log_group(reader->log, 2),
         root = job_log_group(reader->log, 3);
    guint first = 3 + (reduction.text[0] ? 1U : 0U) + (root.text[0] ? 1U : 0U);
    Traits row = {.reduces = reduction.text[0] && g_ascii_strcasecmp(reduction.text, "none") != 0,
                  .has_root = g_ascii_isdigit(root.text[0]),
                  .runs_in_place = is_checked(words_at(words, first + 7))};
    double time = 0;
    if (!words_number(words, 0, "the size", 0, &row.size, error) ||
        !words_number(words, 1, "the count", 0, &row.count, error) ||
        !words_number(words, first, "the time", 0, &time, error) ||
        !words_number(words, first + 1, "algbw", 0, &row.rate, error) ||
        !words_number(words, first + 2, "busbw", 0, &row.bus_rate, error))
        return false;
    run->is_unchecked |= !is_checked(words_at(words, first + 3));
    for (guint column = first + 3; run->counts_wrong && column <= first + 7; column += 4)
        run->has_failed |= g_ascii_strtod(words_at(words, column), NULL) > 0;
    guint count = reader->times->points->len;
    bool is_larger = count == 0 || row.size > curve_point(reader->times, count - 1).x;
    Text own = text_of("%s%s%s", type.text, row.reduces ? " " : "", row.reduces ? reduction.text : "");
    if (row.size > 0 && time < 1e-6)
        import_skip_row(reader->import, words->line_number);
    if (row.size == 0 || time < 1e-6 || !takes_type(reader, own) ||
        (reader->times->points->len > 0 && !is_larger))
        return import_count_row(reader->import, error);
    curve_add(reader->times, row.size, time * 1e-6);
    run->traits = row;
    if (row.size >= LEAST_BANDWIDTH_BYTES && row.bus_rate * 1e9 > run->best.y)
        run->best = (Point){row.size, row.bus_rate * 1e9};
    return import_count_row(reader->import, error);
}

static bool read_line(Reader *reader, GError **error)
{
    JobLog *log = reader->log;
    Run *run = &reader->run;
    if (run->line && job_log_matches(log, ROW))
        return read_row(reader, error);
    /* NCCL's own messages often cut a row in two. */
    if (run->line && log->words.line[0] != '#' &&
        (job_log_matches(log, "^\\d+ \\d+ [a-z]") || words_are_mostly_numbers(&log->words)))
        import_skip_row(reader->import, log->words.line_number);
    if (run->line && job_log_matches(log, "^# ?out of bounds values ?: (\\d+)")) {
        run->has_passed = job_log_number(log, 1) == 0;
        run->has_failed |= !run->has_passed;
        return end_run(reader, error);
    }
    if (job_log_matches(log, "^# ?(nthread |collective test starting|size count type )") &&
        !end_run(reader, error))
        return false;
    if (job_log_matches(log, "^# ?collective test starting: (\\S+)")) {
        *run = (Run){.program = job_log_group(log, 1)};
    } else if (job_log_matches(log, "^# ?nthread .*validation: (\\d+)")) {
        run->is_unchecked = job_log_number(log, 1) == 0;
        run->ranks = 0;
    } else if (job_log_matches(log, "^# ?rank (\\d+) (?:group (\\d+) )?pid ")) {
        /* With split communicators, each group runs the test by itself. */
        int group = import_count(job_log_number(log, 2));
        run->ranks += group == 0;
    } else if (job_log_matches(log, "^# ?size count type .*busbw")) {
        run->line = log->words.line_number;
        run->counts_wrong = job_log_column(log, "#wrong") >= 0;
    } else if (strstr(log->words.line, "_perf") && !job_log_matches(log, "^# ?collective test concluded")) {
        for (int i = 0; i < OPERATIONS; i++)
            run->is_mentioned[i] |= mentions(log->words.line, i);
    }
    return true;
}

bool import_nccl(Import *import, const char *text, GError **error)
{
    JobLog *log = import_log(import, text);
    g_autoptr(Curve) times = curve_new(UNIT_BYTES, UNIT_SECONDS);
    Reader reader = {.import = import, .log = log, .times = times};
    while (job_log_next(log))
        if (!read_line(&reader, error) || (job_log_writer_ends(log) && !end_run(&reader, error)))
            return false;
    return true;
}
