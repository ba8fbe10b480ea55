/* rafter fleet: the slow nodes of one job or of many runs. */
#include <math.h>

#include "analysis/fleet/acceptance.h"
#include "analysis/fleet/chart_fleet.h"
#include "cli/arguments.h"
#include "cli/commands/commands.h"
#include "cli/outputs.h"
#include "cli/runs.h"
#include "model/selection.h"
#include "report/digest.h"
#include "report/pictures.h"

static const char method[] = "Each node is held against the median of the nodes with the same hardware. It "
                             "is slow in a figure when it lies "
                             "more than 5.75 standard deviations of their scatter behind, and by at least 5% "
                             "(10% in a small group). Where its "
                             "range is wider than those of the others, it must lie further behind by that "
                             "much, and is otherwise listed to be "
                             "measured again. A figure is missing when three quarters of the others have it.";

/* A check that compares nothing must not pass. */
static bool check_comparable(const Fleet *fleet, char *const *patterns, GError **error)
{
    for (; patterns && *patterns; patterns++) {
        bool is_found = false;
        for (guint i = 0; i < fleet->scores->len && !is_found; i++) {
            const Score *score = fleet->scores->pdata[i];
            is_found = score->figure &&
                       figure_is_watched(score->member->run, score->figure, (char *[]){*patterns, NULL});
        }
        if (!is_found)
            return error_set(
                error, STATUS_BAD_INPUT,
                "a job keeps only its main figures for each node, and \"%s\" matches none of them",
                *patterns);
    }
    if (fleet->nodes < 2)
        return error_set(
            error, STATUS_BAD_INPUT,
            "a fleet needs figures of two nodes or more, and these runs have those of %u; give a job over "
            "several nodes, or a run from each",
            fleet->nodes);
    return !isnan(((const Score *)fleet->scores->pdata[0])->ratio) ||
           error_set(
               error, STATUS_BAD_INPUT,
               "no two of the %u nodes have the same hardware and a figure in common; rafter compare takes "
               "unlike machines",
               fleet->nodes);
}

/* Containers and cloud images often give every host one name. */
static void tell_apart(Runs *runs)
{
    const Machine *first = runs->machines->pdata[0];
    for (guint i = 0; i < runs->machines->len; i++) {
        const Machine *machine = runs->machines->pdata[i];
        if (runs->machines->len == 1 || machine_is_job(machine) || !g_str_equal(machine->name, first->name))
            return;
    }
    g_ptr_array_add(
        runs->warnings,
        g_strdup_printf("All runs are from a host named %s, so each is taken as a node and named by its "
                        "path. rafter history follows one machine over time.",
                        first->name));
    for (guint i = 0; i < runs->machines->len; i++) {
        Machine *machine = runs->machines->pdata[i];
        machine->name = machine_text(machine, "%s", (const char *)runs->operands->pdata[i]);
    }
}

static bool check_folder(const char *folder, char *const *operands, GError **error)
{
    g_autofree char *machine = g_build_filename(folder, "machine.json", NULL);
    if (!folder[0] || (g_file_test(folder, G_FILE_TEST_EXISTS) && !g_file_test(folder, G_FILE_TEST_IS_DIR)))
        return error_set(error, STATUS_BAD_INPUT, "--out takes a folder, and \"%s\" is none", folder);
    if (g_file_test(machine, G_FILE_TEST_EXISTS))
        return error_set(error, STATUS_BAD_INPUT,
                         "%s is a run's folder, with a report of its own; give --out another", folder);
    return outputs_check_folder(folder, (Inputs){.machines = operands}, error);
}

static bool write_folder(const Fleet *fleet, const GPtrArray *tables, const char *folder, FILE *out,
                         GError **error)
{
    g_autofree char *plots = g_build_filename(folder, "plots", NULL);
    g_autofree char *page = g_build_filename(folder, "report.html", NULL);
    guint left_out = 0;
    g_autoptr(GPtrArray) charts = charts_of_fleet(fleet, &left_out);
    bool is_drawn = false;
    if (!pictures_draw_into(plots, charts, &is_drawn, error))
        return false;
    Text subject = text_of("a fleet of %u nodes", fleet->nodes);
    if (!digest_write(&(Digest){subject.text, tables, charts, is_drawn ? plots : NULL, method}, page, error))
        return false;
    fprintf(out, "\nWrote %s%s%s%s\n", page,
            is_drawn ? ", and its charts in " : ", without pictures: gnuplot is not installed",
            is_drawn ? plots : "",
            left_out ? text_of("; the %u smallest groups are not drawn", left_out).text : "");
    return true;
}

/* A node whose run died must not pass. */
static bool check_finished(const Runs *runs, double threshold, GError **error)
{
    guint count = runs->unfinished->len;
    return threshold == 0 || count == 0 ||
           error_set(error, STATUS_THRESHOLD, "%u run%s not finish, such as %s", count,
                     count == 1 ? " did" : "s did", (const char *)runs->unfinished->pdata[0]);
}

/* Nor may one whose suites all failed, unless another run has its figures. */
static bool check_measured(const Runs *runs, const Fleet *fleet, double threshold, GError **error)
{
    g_autoptr(GHashTable) measured = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < fleet->members->len; i++)
        g_hash_table_add(measured, ((Member *)fleet->members->pdata[i])->name);
    g_autoptr(GPtrArray) empty = g_ptr_array_new();
    for (guint i = 0; i < runs->machines->len; i++) {
        const Machine *run = runs->machines->pdata[i];
        if (run->figures->len == 0 && !g_hash_table_contains(measured, run->name))
            g_ptr_array_add(empty, runs->operands->pdata[i]);
    }
    return threshold == 0 || empty->len == 0 ||
           error_set(error, STATUS_THRESHOLD, "%u run%s none of the figures, such as %s", empty->len,
                     empty->len == 1 ? " has" : "s have", (const char *)empty->pdata[0]);
}

bool command_fleet(int argc, char **argv, GError **error)
{
    gboolean json = FALSE;
    g_autofree char *threshold_text = NULL, *folder = NULL;
    g_auto(GStrv) patterns = NULL;
    const GOptionEntry entries[] = {
        ARGUMENT_TEXT("fail-below", &threshold_text, "RATIO",
                      "Exit with 3 if a node has a lower ratio to its group's median, or lacks a figure"),
        ARGUMENT_LIST("key", &patterns, "PATTERN",
                      "These keys in place of the headline figures, with * as a wildcard; may be repeated"),
        ARGUMENT_TEXT("out", &folder, "DIR", "Write report.html and the charts into this folder"),
        ARGUMENT_JSON(&json),
        ARGUMENTS_END,
    };
    Usage usage = {"MACHINE...", "Names the slow nodes of one job over many nodes, or of many separate runs.",
                   1, -1};
    g_auto(GStrv) operands = arguments_parse(argc, argv, usage, entries, error);
    double threshold = 0;
    if (!operands || !runs_read_threshold(threshold_text, &threshold, error) ||
        (folder && !check_folder(folder, operands, error)))
        return false;
    g_autoptr(Runs) runs = runs_open(operands, figure_is_watched, patterns, error);
    if (!runs)
        return false;
    tell_apart(runs);
    g_autoptr(Fleet) fleet =
        fleet_new((const Machine *const *)runs->machines->pdata, runs->machines->len, patterns);
    if (!check_comparable(fleet, patterns, error))
        return false;
    g_autoptr(Acceptance) acceptance = acceptance_new(fleet, threshold, runs->warnings);
    g_autoptr(GPtrArray) tables = acceptance_tables(acceptance);
    if (json)
        json_print(acceptance_to_json(acceptance));
    else
        runs_print_tables(tables);
    if (!json && !folder)
        puts("\n--out DIR draws the distributions and writes a report.");
    return (!folder || write_folder(fleet, tables, folder, json ? stderr : stdout, error)) &&
           acceptance_check(acceptance, error) && check_finished(runs, threshold, error) &&
           check_measured(runs, fleet, threshold, error);
}
