/* rafter history: the lasting changes in a machine's runs. */
#include "analysis/history/history.h"

#include <math.h>

#include "cli/arguments.h"
#include "cli/commands/commands.h"
#include "cli/outputs.h"
#include "cli/runs.h"
#include "report/digest.h"
#include "report/pictures.h"

static const char method[] = "Each figure's runs are cut into stretches that keep one level, which is their "
                             "median. A change is lasting when at "
                             "least three runs on each side have their level, and the levels differ by 3% or "
                             "more and by more than the noise "
                             "between runs can explain. A run far from its level is odd, and counts for "
                             "nothing. One with a wider range than "
                             "the others counts for less.";

static bool is_page(const char *path)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    return g_str_has_suffix(lower, ".html") || g_str_has_suffix(lower, ".htm");
}

static bool check_output(const char *path, char *const *operands, GError **error)
{
    Inputs inputs = {.machines = operands};
    if (is_page(path))
        return outputs_check_report(path, true, inputs, error);
    g_autoptr(GError) cause = NULL;
    if (!chart_check_path(path, &cause))
        return error_set(error, STATUS_BAD_INPUT, "%s, or in .html for a report", cause->message);
    return outputs_check_chart(path, true, inputs, error);
}

static bool read_since(const char *text, double *since, GError **error)
{
    *since = text ? machine_time_of(text) : -INFINITY;
    return !isnan(*since) ||
           error_set(error, STATUS_BAD_INPUT, "--since takes a date such as 2026-03-14, not \"%s\"", text);
}

/* A copy of a run is left out, since three of one odd night would be a level. */
static GPtrArray *choose_runs(const Runs *runs, double since, GError **error)
{
    g_autoptr(GPtrArray) chosen = g_ptr_array_new(), copies = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < runs->machines->len; i++) {
        Machine *run = runs->machines->pdata[i];
        double time = machine_time(run);
        if (isnan(time)) {
            error_set(error, STATUS_BAD_INPUT,
                      "%s has no date such as 2026-03-14T02:00:00Z under \"provenance\", so it has "
                      "no place in a history",
                      (const char *)runs->operands->pdata[i]);
            return NULL;
        }
        double first = run->figures->len ? ((const Figure *)run->figures->pdata[0])->value : 0;
        if (!g_hash_table_add(seen, g_strdup_printf("%.0f %a %s", time, first, run->name)))
            g_ptr_array_add(copies, runs->operands->pdata[i]);
        else if (time >= since)
            g_ptr_array_add(chosen, run);
    }
    runs_warn(runs->warnings, "Left out, because they are copies of other runs", copies);
    if (chosen->len > 0)
        return g_steal_pointer(&chosen);
    error_set(error, STATUS_BAD_INPUT, "all runs are older than --since");
    return NULL;
}

static bool write_output(const History *history, const GPtrArray *tables, const char *path, FILE *out,
                         GError **error)
{
    guint left_out = 0;
    Chart *chart = history_chart(history, &left_out);
    g_autoptr(GPtrArray) charts = g_ptr_array_new_with_free_func((GDestroyNotify)chart_free);
    g_ptr_array_add(charts, chart);
    g_auto(Pictures) pictures = {.scratch = NULL};
    bool ok =
        is_page(path)
            ? pictures_draw(&pictures, charts, error) &&
                  digest_write(&(Digest){chart->title, tables, charts, pictures.folder, method}, path, error)
            : chart_write(chart, path, error);
    if (ok)
        fprintf(out, "\nWrote %s%s%s\n", path,
                is_page(path) && !pictures.folder ? ", without pictures: gnuplot is not installed" : "",
                left_out ? text_of("; %u figures found no room in the chart, so narrow --key", left_out).text
                         : "");
    return ok;
}

bool command_history(int argc, char **argv, GError **error)
{
    gboolean json = FALSE;
    g_autofree char *threshold_text = NULL, *since_text = NULL, *output = NULL;
    g_auto(GStrv) patterns = NULL;
    const GOptionEntry entries[] = {
        ARGUMENT_TEXT(
            "fail-below", &threshold_text, "RATIO",
            "Exit with 3 if a figure's present level has a lower ratio to its best, or the figure is lost"),
        ARGUMENT_LIST("key", &patterns, "PATTERN",
                      "These keys in place of the headline figures, with * as a wildcard; may be repeated"),
        ARGUMENT_TEXT("since", &since_text, "DATE",
                      "Leave out earlier runs, which accepts the level at that date"),
        ARGUMENT_OUTPUT(&output, "Write the chart (.svg, .png, .pdf, .eps, .tex) or a report (.html)"),
        ARGUMENT_JSON(&json),
        ARGUMENTS_END,
    };
    Usage usage = {"MACHINE...", "Finds the lasting changes in a machine's runs, and what else changed then.",
                   1, -1};
    g_auto(GStrv) operands = arguments_parse(argc, argv, usage, entries, error);
    double threshold = 0, since = 0;
    if (!operands || !runs_read_threshold(threshold_text, &threshold, error) ||
        !read_since(since_text, &since, error) || (output && !check_output(output, operands, error)))
        return false;
    g_autoptr(Runs) runs = runs_open(operands, history_follows, patterns, error);
    g_autoptr(GPtrArray) chosen = runs ? choose_runs(runs, since, error) : NULL;
    if (!chosen)
        return false;
    g_autoptr(History) history = history_new(chosen, patterns, threshold, runs->warnings);
    if (history->tracks->len == 0)
        return error_set(error, STATUS_BAD_INPUT, "no run has a usable value of these figures");
    g_autoptr(GPtrArray) tables = history_tables(history);
    if (json)
        json_print(history_to_json(history));
    else
        runs_print_tables(tables);
    if (!json && !output)
        puts("\n-o FILE draws each figure over time.");
    return (!output || write_output(history, tables, output, json ? stderr : stdout, error)) &&
           history_check(history, error);
}
