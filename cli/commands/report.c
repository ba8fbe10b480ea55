/* rafter report: one HTML page on any machines and points. */
#include "report/report.h"

#include "analysis/fleet/chart_fleet.h"
#include "cli/arguments.h"
#include "cli/commands/commands.h"
#include "cli/machines.h"
#include "cli/outputs.h"
#include "cli/roof_options.h"
#include "plots/roofline/chart_roofline.h"
#include "report/pictures.h"
#include "suites/suites.h"

enum { MOST_MACHINES = 32 };

/* Several machines, points or a choice of roofs call for a roofline that no machine's own charts have. It is
 * an error only when points or a choice fit none of the machines. */
static bool add_joint_chart(const Report *report, GPtrArray *charts, GError **error)
{
    const RoofChoice *choice = &report->choice;
    bool is_asked_for =
        report->points || choice->device || choice->precision || choice->ceiling || choice->level;
    g_autoptr(GPtrArray) rooflines = g_ptr_array_new_with_free_func((GDestroyNotify)roofline_free);
    g_autoptr(GError) cause = NULL;
    for (guint i = 0; i < report->count && rooflines->len < CHART_COLOURS; i++) {
        Roofline *roofline =
            points_roofline(report->points, report->machines[i], choice, cause ? NULL : &cause);
        if (roofline)
            g_ptr_array_add(rooflines, roofline);
        if (roofline && report->points && !roofline_check_memory(roofline, error))
            return false;
    }
    if (rooflines->len == 0 && is_asked_for) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    if (rooflines->len > 1 || is_asked_for)
        g_ptr_array_add(charts, chart_rooflines((const Roofline *const *)rooflines->pdata, rooflines->len,
                                                report->points, "joint"));
    return true;
}

static void add_own_charts(const Machine *machine, GPtrArray *charts)
{
    g_autoptr(GPtrArray) own = charts_of(machine);
    while (own->len > 0)
        g_ptr_array_add(charts, g_ptr_array_steal_index(own, 0));
}

static bool draw_and_write(Report report, const char *path, GError **error)
{
    g_autoptr(GPtrArray) charts = g_ptr_array_new_with_free_func((GDestroyNotify)chart_free);
    if (!add_joint_chart(&report, charts, error))
        return false;
    bool are_many = report.count > MOST_CHARTED_MACHINES;
    if (are_many)
        charts_side_by_side(report.machines, report.count, charts);
    for (guint i = 0; i < (are_many ? 1 : report.count); i++)
        add_own_charts(report.machines[i], charts);
    /* The charts share one folder, so their positions become their names. */
    for (guint i = 0; i < charts->len; i++) {
        Chart *chart = charts->pdata[i];
        g_free(chart->name);
        chart->name = g_strdup_printf("%u", i);
    }
    g_auto(Pictures) pictures = {.scratch = NULL};
    if (!pictures_draw(&pictures, charts, error))
        return false;
    report.charts = charts;
    report.pictures = pictures.folder;
    if (!report_write(&report, path, error))
        return false;
    printf("Wrote %s%s\n", path, report.pictures ? "" : ", without pictures: gnuplot is not installed");
    return true;
}

/* Two runs on one host have one name, so the later ones also get what the user called them. */
static void tell_apart(const GPtrArray *machines, char *const *operands)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < machines->len; i++) {
        Machine *machine = machines->pdata[i];
        if (!g_hash_table_add(names, (void *)machine->name))
            machine->name = machine_text(machine, "%s [%s]", machine->name, operands[i]);
    }
}

bool command_report(int argc, char **argv, GError **error)
{
    g_autofree char *output = NULL;
    g_auto(RoofOptions) options = {0};
    const GOptionEntry entries[] = {
        ARGUMENT_OUTPUT(&output, "The page (default report.html)"),
        ROOF_ARGUMENTS(options),
        ARGUMENTS_END,
    };
    Usage usage = {"MACHINE...", "Writes one HTML page, which needs no other file and no network.", 1, -1};
    g_auto(GStrv) operands = arguments_parse(argc, argv, usage, entries, error);
    const char *path = output ? output : "report.html";
    g_autoptr(Points) points = NULL;
    if (!operands || !outputs_check_report(path, output != NULL, (Inputs){operands, options.files}, error) ||
        !roof_options_points(&options, operands, &points, error))
        return false;
    if (g_strv_length(operands) > MOST_MACHINES)
        return error_set(
            error, STATUS_BAD_INPUT,
            "one report holds at most %d machines; rafter fleet and rafter history take any number",
            MOST_MACHINES);
    g_autoptr(GPtrArray) machines = g_ptr_array_new_with_free_func((GDestroyNotify)machine_free);
    for (char **name = operands; *name; name++) {
        Machine *machine = machines_open(*name, options.overrides, error);
        if (!machine)
            return false;
        g_ptr_array_add(machines, machine);
    }
    tell_apart(machines, operands);
    Report report = {.machines = (const Machine *const *)machines->pdata,
                     .count = machines->len,
                     .points = points,
                     .choice = roof_options_choice(&options)};
    return draw_and_write(report, path, error);
}
