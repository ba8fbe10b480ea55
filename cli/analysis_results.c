/* Analyses traces, then writes and prints what follows from them. */
#include "cli/analysis_results.h"

#include <errno.h>
#include <string.h>

#include "base/file.h"
#include "plots/plots_folder.h"

bool analysis_results_check(const char *folder, Inputs inputs, GError **error)
{
    g_autofree char *figures = g_build_filename(folder, "analysis.json", NULL),
                    *page = g_build_filename(folder, "report.html", NULL),
                    *machine = g_build_filename(folder, "machine.json", NULL),
                    *profile = g_build_filename(folder, "profile.json", NULL);
    if (g_file_test(folder, G_FILE_TEST_EXISTS) && !g_file_test(folder, G_FILE_TEST_IS_DIR))
        return error_set(error, STATUS_BAD_INPUT, "--out takes a folder, and %s is not one", folder);
    if (!outputs_spare(figures, inputs, error) || !outputs_spare(page, inputs, error))
        return false;
    /* The report of a run or a profile is Rafter's too, but not this command's to replace. */
    bool has_other = g_file_test(machine, G_FILE_TEST_EXISTS) || g_file_test(profile, G_FILE_TEST_EXISTS);
    if (has_other && g_file_test(page, G_FILE_TEST_EXISTS) && !g_file_test(figures, G_FILE_TEST_EXISTS))
        return error_set(error, STATUS_BAD_INPUT,
                         "%s is the report of other results; give --out another folder", page);
    const char *foreign = !file_is_ours(figures, "\"" ANALYSIS_FORMAT "\"") ? figures
                          : outputs_check_report(page, false, inputs, NULL) ? NULL
                                                                            : page;
    return !foreign ||
           error_set(error, STATUS_BAD_INPUT,
                     "%s exists and Rafter did not write it; move it away, or give --out another folder",
                     foreign);
}

/* Without gnuplot only the pictures are missing, which is no failure. */
static bool draw_charts(const GPtrArray *groups, const char *plots, bool *is_drawn, Table *files,
                        GError **error)
{
    g_autoptr(GPtrArray) charts = g_ptr_array_new();
    g_autoptr(GError) cause = NULL;
    for (guint group = 0; group < groups->len; group++)
        for (guint i = 0; i < ((const GPtrArray *)groups->pdata[group])->len; i++)
            g_ptr_array_add(charts, ((const GPtrArray *)groups->pdata[group])->pdata[i]);
    *is_drawn = plots_folder_write(charts, plots, &cause);
    if (cause && error_status(cause) != STATUS_UNAVAILABLE) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    if (cause)
        table_sentence(files, "%s.", cause->message);
    else if (charts->len > 0)
        table_sentence(files, "Charts:  %s", plots);
    return true;
}

static bool write_files(const Study *study, const char *json, const char *folder, FILE *out, GError **error)
{
    g_autofree char *figures = g_build_filename(folder, "analysis.json", NULL),
                    *plots = g_build_filename(folder, "plots", NULL),
                    *page = g_build_filename(folder, "report.html", NULL);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return error_set(error, STATUS_FAILED, "cannot create %s: %s", folder, g_strerror(errno));
    g_autoptr(Table) files = table_new("\nWritten", NULL);
    g_autoptr(GPtrArray) charts = study_charts(study);
    bool is_drawn = false;
    table_sentence(files, "Figures: %s", figures);
    if (!file_write(figures, json, strlen(json), error) ||
        !draw_charts(charts, plots, &is_drawn, files, error) ||
        !report_analysis_write(study, charts, is_drawn ? plots : NULL, page, error))
        return false;
    table_sentence(files, "Report:  %s", page);
    table_print(files, out);
    return true;
}

bool analysis_results_give(const Study *study, const char *folder, bool json, FILE *out, GError **error)
{
    g_autoptr(json_t) value = study_json(study);
    g_autofree char *text = json_text(value);
    if (json)
        fputs(text, out);
    else
        study_print(study, out);
    return !folder || write_files(study, text, folder, json ? stderr : out, error);
}

bool analysis_results_make(const char *folder, const Machine *machine, bool json, FILE *out, GError **error)
{
    g_autoptr(Study) study = study_of((char *[]){(char *)folder, NULL},
                                      (StudyWishes){{machine, NULL}, SCALING_UNSTATED, 0}, error);
    return study && analysis_results_check(folder, (Inputs){NULL, NULL}, error) &&
           analysis_results_give(study, folder, json, out, error);
}
