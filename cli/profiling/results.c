/* Writes a profile's file, charts and report, and prints its summary. */
#include <string.h>

#include "analysis/profile/chart_profile.h"
#include "analysis/profile/profile_json.h"
#include "analysis/profile/summary_profile.h"
#include "base/file.h"
#include "cli/profiling/request.h"
#include "formats/points/points.h"
#include "formats/points/profile_file.h"
#include "plots/plots_folder.h"
#include "plots/roofline/chart_roofline.h"
#include "report/report_profile.h"

static const Detail on_the_terminal = {0.01, 12, 40};

static void print_summary(const Profile *profile)
{
    g_autoptr(GPtrArray) tables = summary_profile(profile, on_the_terminal);
    for (guint i = 0; i < tables->len; i++) {
        fputc('\n', stderr);
        table_print(tables->pdata[i], stderr);
    }
}

/* The points come from the file, as they do for --points. */
static bool draw_and_report(const ProfileRequest *request, const Profile *profile, const char *text,
                            Table *files, GError **error)
{
    g_autofree char *plots = g_build_filename(request->folder, "plots", NULL),
                    *page = g_build_filename(request->folder, "report.html", NULL);
    g_autoptr(Points) points = points_parse(&(PointsText){PROFILE_FILE, text}, 1, NULL, NULL);
    g_autoptr(Roofline) roofline =
        points ? points_roofline(points, request->machine, &(RoofChoice){.device = "cpu"}, NULL) : NULL;
    g_autoptr(GPtrArray) charts = g_ptr_array_new_with_free_func((GDestroyNotify)chart_free);
    g_autoptr(GError) cause = NULL;
    Chart *times = chart_profile(profile);
    if (roofline)
        g_ptr_array_add(charts, chart_rooflines((const Roofline *const[]){roofline}, 1, points, "roofline"));
    if (times)
        g_ptr_array_add(charts, times);
    Report report = {.machines = &request->machine,
                     .count = 1,
                     .points = roofline ? points : NULL,
                     .choice = {.device = "cpu"},
                     .charts = charts};
    if (plots_folder_write(charts, plots, &cause))
        report.pictures = plots;
    else if (error_status(cause) == STATUS_UNAVAILABLE)
        table_sentence(files, "%s.", cause->message);
    else
        return error_set(error, error_status(cause), "%s", cause->message);
    for (guint i = 0; report.pictures && i < charts->len; i++)
        table_sentence(files, "Chart:   %s/%s.svg", plots, ((const Chart *)charts->pdata[i])->name);
    table_sentence(files, "Report:  %s", page);
    return report_profile_write(&report, profile, page, error);
}

bool profiling_write(const ProfileRequest *request, const Profile *profile, bool json, GError **error)
{
    g_autoptr(json_t) all = profile_to_json(profile, request->machine->name);
    g_autofree char *text = json_text(all), *path = g_build_filename(request->folder, PROFILE_FILE, NULL);
    g_autoptr(Table) files = table_new("\nWritten", NULL);
    if (json)
        fputs(text, stderr);
    else
        print_summary(profile);
    table_sentence(files, "Figures: %s", path);
    if (!file_write(path, text, strlen(text), error) ||
        !draw_and_report(request, profile, text, files, error))
        return false;
    if (!json)
        table_print(files, stderr);
    return true;
}
