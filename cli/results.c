/* Fits samples, then writes and prints what follows from them. */
#include "cli/results.h"

#include <errno.h>
#include <string.h>

#include "base/file.h"
#include "common/records.h"
#include "formats/import/import.h"
#include "model/machine_file.h"
#include "plots/plots_folder.h"
#include "plots/summary.h"
#include "report/report.h"
#include "suites/fit.h"
#include "suites/suites.h"

/* Without gnuplot only the pictures are missing, which is no failure. */
static bool draw_charts(Report *report, const char *plots, Table *files, GError **error)
{
    const GPtrArray *charts = report->charts;
    g_autoptr(GError) cause = NULL;
    if (plots_folder_write(charts, plots, &cause)) {
        report->pictures = plots;
        if (charts->len > 0)
            table_sentence(files, "Charts:  %s/%s.svg (%u more beside it)", plots,
                           ((const Chart *)charts->pdata[0])->name, charts->len - 1);
        return true;
    }
    if (error_status(cause) != STATUS_UNAVAILABLE)
        return error_set(error, error_status(cause),
                         "%s; machine.json is written, and rafter fit makes the rest", cause->message);
    table_sentence(files, "%s.", cause->message);
    return true;
}

static bool write_charts_and_report(const Machine *machine, const char *folder, Table *files, GError **error)
{
    g_autofree char *plots = g_build_filename(folder, "plots", NULL),
                    *page = g_build_filename(folder, "report.html", NULL);
    g_autoptr(GPtrArray) charts = charts_of(machine);
    Report report = {.machines = &machine, .count = 1, .charts = charts};
    if (!draw_charts(&report, plots, files, error) || !report_write(&report, page, error))
        return false;
    table_sentence(files, "Report:  %s", page);
    return true;
}

static Samples *read_samples(const char *source, GError **error)
{
    g_autoptr(GError) cause = NULL;
    Samples *samples = samples_read(source, suites_vocabulary, &cause);
    if (samples)
        return samples;
    g_autofree char *start = file_start(source);
    const TextKind *kind = start && !strstr(start, SAMPLES_FORMAT) ? import_kind_of(start) : NULL;
    if (kind)
        error_set(error, STATUS_BAD_INPUT, "%s is %s, not a run's samples; %s", source, kind->name,
                  kind->use);
    else
        g_propagate_error(error, g_steal_pointer(&cause));
    return NULL;
}

bool results_make(const char *source, const char *folder, bool json, GError **error)
{
    g_autoptr(Samples) samples = read_samples(source, error);
    g_autoptr(Machine) machine = samples ? fit_samples(samples, error) : NULL;
    if (!machine)
        return false;
    if (json)
        json_print(machine_to_json(machine));
    else
        suites_print_summary(machine, stdout);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return error_set(error, STATUS_FAILED, "cannot create %s: %s", folder, g_strerror(errno));

    g_autofree char *path = g_build_filename(folder, "machine.json", NULL);
    g_autoptr(Table) files = table_new("\nWritten", NULL);
    table_sentence(files, "Figures: %s", path);
    if (!machine_write(machine, path, error) || !write_charts_and_report(machine, folder, files, error))
        return false;
    table_print(files, json ? stderr : stdout);
    return true;
}
