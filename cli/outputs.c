/* Holds a command's outputs against its inputs and against files that are not Rafter's. */
#include "cli/outputs.h"

#include "base/file.h"
#include "cli/machines.h"
#include "common/records.h"
#include "plots/chart.h"

#define REPORT_PATTERN "<title>Rafter report: "
#define MACHINE_PATTERN "\"rafter-machine\""

static bool refuse_input(const char *path, const char *input, GError **error)
{
    return error_set(error, STATUS_BAD_INPUT,
                     "writing %s would replace %s, one of the inputs; give the output another name", path,
                     input);
}

static bool refuse_foreign(const char *path, const char *remedy, GError **error)
{
    return error_set(error, STATUS_BAD_INPUT, "%s exists and Rafter did not write it; %s", path, remedy);
}

bool outputs_spare(const char *path, Inputs inputs, GError **error)
{
    for (char *const *name = inputs.machines; name && *name; name++) {
        g_autofree char *file = machines_file(*name);
        if (file_is_same(path, file))
            return refuse_input(path, file, error);
    }
    for (char *const *file = inputs.files; file && *file; file++)
        if (file_is_same(path, *file))
            return refuse_input(path, *file, error);
    return true;
}

bool outputs_check_chart(const char *path, bool is_named, Inputs inputs, GError **error)
{
    if (!chart_check_path(path, error))
        return false;
    g_auto(GStrv) files = chart_files(path);
    for (char **file = files; *file; file++)
        if (!outputs_spare(*file, inputs, error))
            return false;
    return is_named || chart_is_ours(path) || refuse_foreign(path, "to replace it, name it with -o", error);
}

bool outputs_check_report(const char *path, bool is_named, Inputs inputs, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    if (!g_str_has_suffix(lower, ".html") && !g_str_has_suffix(lower, ".htm"))
        return error_set(error, STATUS_BAD_INPUT, "the report is a web page, so end %s in .html", path);
    return outputs_spare(path, inputs, error) &&
           (is_named || file_is_ours(path, REPORT_PATTERN) ||
            refuse_foreign(path, "to replace it, name it with -o", error));
}

bool outputs_check_folder(const char *folder, Inputs inputs, GError **error)
{
    static const char remedy[] = "move it away, or give --out another folder";
    g_autofree char *machine = g_build_filename(folder, "machine.json", NULL),
                    *report = g_build_filename(folder, "report.html", NULL),
                    *log = g_build_filename(folder, "samples", FRONT_END_SUITE ".jsonl", NULL);
    if (!outputs_spare(machine, inputs, error) || !outputs_spare(report, inputs, error))
        return false;
    /* A run's own machine.json may be damaged past knowing, and a new fit is the cure. */
    if (!g_file_test(log, G_FILE_TEST_EXISTS) && !file_is_ours(machine, MACHINE_PATTERN))
        return refuse_foreign(machine, remedy, error);
    return file_is_ours(report, REPORT_PATTERN) || refuse_foreign(report, remedy, error);
}
