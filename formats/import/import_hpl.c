/* Reads HPL's results, in the layout that Netlib's, Intel's, NVIDIA's and AMD's builds share. */
#include <math.h>

#include "formats/import/results.h"
#include "formats/text/job_log.h"

enum { ORDER = 1, BLOCK, ROWS, COLUMNS, SECONDS, RATE, FIELDS };

/* The rate has four digits and the time two decimals. */
#define MOST_RATE_ERROR 0.01
#define TIME_STEP 0.01

typedef struct {
    double fields[FIELDS];
    guint line; /* 0 when there is none */
    bool has_passed, has_failed;
} Solve;

static double ranks_of(const Solve *solve)
{
    return solve->fields[ROWS] * solve->fields[COLUMNS];
}

static bool rate_fits_time(const Solve *solve)
{
    double order = solve->fields[ORDER], flops = order * order * (2 * order / 3 + 1.5);
    return fabs(flops / (solve->fields[RATE] * 1e9) - solve->fields[SECONDS]) <=
           TIME_STEP + MOST_RATE_ERROR * solve->fields[SECONDS];
}

/* A file's solves try sizes and variants, so they are no repeats: the best on each rank count is the result.
 */
static void end_solve(Import *import, Solve *solve, GArray *best)
{
    const char *fault = solve->has_failed    ? "failed its residual check"
                        : !solve->has_passed ? "has no residual check"
                        : !rate_fits_time(solve)
                            ? "states a rate that does not follow from its N and its time"
                            : NULL;
    guint i = 0;
    while (i < best->len && ranks_of(&g_array_index(best, Solve, i)) != ranks_of(solve))
        i++;
    if (solve->line && fault)
        import_pass_over(import, solve->line, "HPL %s", fault);
    else if (solve->line && i == best->len)
        g_array_append_val(best, *solve);
    else if (solve->line && solve->fields[RATE] > g_array_index(best, Solve, i).fields[RATE])
        g_array_index(best, Solve, i) = *solve;
    *solve = (Solve){.line = 0};
}

static bool read_solve(Import *import, const Words *words, Solve *solve, GError **error)
{
    static const char *const names[FIELDS] = {NULL, "N", "NB", "P", "Q", "the time", "the rate"};
    solve->line = words->line_number;
    for (guint i = ORDER; i < FIELDS; i++)
        if (!words_number(words, i, names[i],
                          i < SECONDS ? 1
                          : i == RATE ? 1e-9
                                      : 0,
                          &solve->fields[i], error))
            return false;
    return import_count_row(import, error);
}

static bool add_solve(Import *import, const Solve *solve, GError **error)
{
    const double *fields = solve->fields;
    Figure figure = {.value = fields[RATE] * 1e9,
                     .unit = UNIT_FLOPS_PER_SECOND,
                     .ranks = import_count(ranks_of(solve)),
                     .kernel = machine_text(import->machine, "N = %.0f, NB = %.0f, %.0f x %.0f",
                                            fields[ORDER], fields[BLOCK], fields[ROWS], fields[COLUMNS])};
    return import_result(import, key_of("library.hpl"), figure, error);
}

bool import_hpl(Import *import, const char *text, GError **error)
{
    JobLog *log = import_log(import, text);
    g_autoptr(GArray) best = g_array_new(FALSE, FALSE, sizeof(Solve));
    Solve solve = {.line = 0};
    bool is_mixed = false;
    while (job_log_next(log)) {
        if (job_log_matches(log, "^\\W*(?:roc)?hpl(?:inpack|-nvidia|[ _-]?(mxp|ai)\\b)"))
            is_mixed = job_log_group(log, 1).text[0] != '\0';
        if (job_log_matches(log, "^w[rc]?\\d\\w* \\d+ \\d+ \\d+ \\d+ ")) {
            end_solve(import, &solve, best);
            if (is_mixed)
                import_pass_over(import, log->words.line_number, "HPL-MxP's rate is no FP64 rate");
            else if (!read_solve(import, &log->words, &solve, error))
                return false;
        } else if (job_log_matches(log, "^w([rc]\\d\\d[lcr]\\d+[lcr]\\d+|[rc]\\d\\w* \\d)")) {
            /* The check that follows is not the last solve's. */
            end_solve(import, &solve, best);
            import_skip_row(import, log->words.line_number);
        } else if (job_log_matches(log, "^\\|\\|ax-b\\|\\|.* (passed|failed)\\b")) {
            bool passes = g_ascii_tolower(job_log_group(log, 1).text[0]) == 'p';
            solve.has_passed |= passes;
            solve.has_failed |= !passes;
        }
        if (job_log_writer_ends(log))
            end_solve(import, &solve, best);
    }
    for (guint i = 0; i < best->len; i++)
        if (!add_solve(import, &g_array_index(best, Solve, i), error))
            return false;
    return true;
}
