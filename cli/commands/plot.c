/* rafter plot: one chart, as SVG, PNG, PDF, EPS or LaTeX. */
#include <math.h>

#include "analysis/kernel/outlook.h"
#include "analysis/kernel/summary_points.h"
#include "base/file.h"
#include "cli/commands/commands.h"
#include "cli/machines.h"
#include "cli/outputs.h"
#include "cli/roof_options.h"
#include "cli/style_options.h"
#include "plots/plots_folder.h"
#include "plots/restyle.h"
#include "plots/roofline/chart_roofline.h"
#include "suites/suites.h"

static bool write_and_warn(const Chart *chart, const char *path, GError **error)
{
    if (!chart_write(chart, path, error))
        return false;
    doubts_warn(chart->doubts);
    return true;
}

static bool check_finite(const GArray *roofs, GError **error)
{
    const Roof *highest = &g_array_index(roofs, Roof, 0);
    return isfinite(highest->value) ||
           error_set(error, STATUS_BAD_INPUT, "%s is infinite and cannot be drawn", highest->figure->key);
}

static bool parse_mix(const char *text, Mix *mix, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, ":", -1);
    bool ok = g_strv_length(parts) == ACCESS_STREAMED;
    for (int access = 0; ok && access < ACCESS_STREAMED; access++) {
        char *end = NULL;
        mix->bytes[access] = g_ascii_strtod(parts[access], &end);
        ok = end > parts[access] && !*end && mix->bytes[access] >= 0;
    }
    return (ok && isnormal(mix_bytes(mix, COUNTING_NAMED))) ||
           error_set(error, STATUS_BAD_INPUT,
                     "--mix takes the bytes read, written and updated, such as 2:1:0, not \"%s\"", text);
}

static bool choose_mix(const char *text, const RoofOptions *options, const Roofline *roofline, DrawnMix *mix,
                       GError **error)
{
    if (!parse_mix(text, &mix->mix, error) || !roof_options_threads(options, &mix->threads, error))
        return false;
    CostModel model = cost_model_of(roofline->machine);
    Loop loop = {1, roofline->ceiling->figure, mix->threads, 1, {{.mix = mix->mix}}};
    Outlook outlook = outlook_of(&model, loop, (const char *[]){roofline->level->name.text}, NAN);
    mix->threads = outlook.loop.threads;
    return !outlook.lack ||
           error_set(error, STATUS_BAD_INPUT, "there is no attainable line: %s", outlook.lack);
}

static bool write_rooflines(const GPtrArray *machines, const RoofOptions *options, const Points *points,
                            const char *mix_text, const ChartStyle *style, const char *path, GError **error)
{
    g_autoptr(GPtrArray) rooflines = g_ptr_array_new_with_free_func((GDestroyNotify)roofline_free);
    for (guint i = 0; i < machines->len; i++) {
        Roofline *roofline = roof_options_roofline(options, machines->pdata[i], points, error);
        if (!roofline)
            return false;
        g_ptr_array_add(rooflines, roofline);
        if (!check_finite(roofline->ceilings, error) || !check_finite(roofline->levels, error))
            return false;
    }
    DrawnMix mix = {0};
    if (mix_text && !choose_mix(mix_text, options, rooflines->pdata[0], &mix, error))
        return false;
    RooflineContent content = {(const Roofline *const *)rooflines->pdata, rooflines->len, points,
                               mix_text ? &mix : NULL};
    g_autoptr(Chart) chart = chart_styled_rooflines(&content, style, "roofline", error);
    if (!chart)
        return false;
    if (points) {
        g_autoptr(Table) table = summary_points(points, rooflines->pdata[0]);
        table_print(table, stdout);
    }
    return write_and_warn(chart, path, error);
}

static bool write_styled(const GPtrArray *machines, Chart *chart, const ChartStyle *style, const char *path,
                         GError **error)
{
    if (chart->is_roofline && !style->kernels)
        return write_rooflines(
            machines, &(RoofOptions){.device = chart->device.text, .precision = chart->precision.text}, NULL,
            NULL, style, path, error);
    if (chart->is_roofline)
        return error_set(error, STATUS_BAD_INPUT, "--kernels needs --points on a roofline");
    if (style->roofs)
        return error_set(error, STATUS_BAD_INPUT,
                         "--roofs is for rooflines; --kernels picks another chart's curves");
    return chart_restyle(chart, style, error) && write_and_warn(chart, path, error);
}

static bool write_named(const GPtrArray *machines, const char *name, const ChartStyle *style,
                        const char *path, GError **error)
{
    g_autoptr(GPtrArray) charts = charts_of(machines->pdata[0]);
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < charts->len; i++) {
        Chart *chart = charts->pdata[i];
        g_autofree char *file = plots_folder_path(chart, "."), *stem = file_stem(file);
        if (g_str_equal(chart->name, name) || g_str_equal(stem, name))
            return write_styled(machines, chart, style, path, error);
        g_string_append_printf(names, "%s%s", i ? ", " : "", stem);
    }
    return error_set(error, STATUS_BAD_INPUT, "there is no chart \"%s\"; this machine has %s", name,
                     names->len ? names->str : "none");
}

/* Keeps only the points that the style's patterns name. */
static bool choose_points(Points *points, const ChartStyle *style, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < points->all->len; i++)
        g_ptr_array_add(names, (void *)points_at(points, i)->name);
    g_autoptr(GHashTable) chosen = style_choose_kernels(style, names, error);
    if (!chosen)
        return false;
    g_autofree guint *places = g_new0(guint, names->len + 1); /* new from old, both counted from 1 */
    guint kept = 0;
    for (guint i = 0; i < names->len; i++)
        if (g_hash_table_contains(chosen, names->pdata[i])) {
            g_array_index(points->all, AppPoint, kept) = *points_at(points, i);
            places[i + 1] = ++kept;
        }
    g_array_set_size(points->all, kept);
    for (guint i = 0; i < kept; i++)
        g_array_index(points->all, AppPoint, i).earlier = places[points_at(points, i)->earlier];
    return true;
}

static GPtrArray *open_all(char *const *names, char *const *overrides, GError **error)
{
    g_autoptr(GPtrArray) machines = g_ptr_array_new_with_free_func((GDestroyNotify)machine_free);
    for (; *names; names++) {
        Machine *machine = machines_open(*names, machines->len == 0 ? overrides : NULL, error);
        if (!machine)
            return NULL;
        g_ptr_array_add(machines, machine);
    }
    return g_steal_pointer(&machines);
}

bool command_plot(int argc, char **argv, GError **error)
{
    g_autofree char *output = NULL, *name = NULL, *mix = NULL;
    g_auto(RoofOptions) options = {0};
    g_auto(StyleOptions) looks = {0};
    const GOptionEntry entries[] = {
        ARGUMENT_OUTPUT(&output, "The picture: .svg, .png, .pdf, .eps or .tex (default roofline.svg)"),
        ARGUMENT_TEXT("chart", &name, "NAME", "Another of the run's charts, named as in its plots folder"),
        ARGUMENT_TEXT("mix", &mix, "R:W:U",
                      "Also draw what a loop attains with these bytes read, written and updated"),
        ROOF_ARGUMENTS(options),
        STYLE_ARGUMENTS(looks),
        ARGUMENTS_END,
    };
    Usage usage = {"MACHINE...",
                   "Draws the machines' rooflines, with the gnuplot script and data beside the picture.\n"
                   "Points are held against the first machine, and --set changes that one alone.",
                   1, -1};
    g_auto(GStrv) operands = arguments_parse(argc, argv, usage, entries, error);
    const char *path = output ? output : "roofline.svg";
    g_autoptr(Points) points = NULL;
    ChartStyle style = {0};
    if (!operands || !style_options_read(&looks, path, &style, error) ||
        !outputs_check_chart(path, output != NULL, (Inputs){operands, options.files}, error) ||
        !roof_options_points(&options, operands, &points, error))
        return false;
    if (name && (points || operands[1]))
        return error_set(error, STATUS_BAD_INPUT, "--chart takes one machine and no --points");
    if (mix && (name || operands[1]))
        return error_set(error, STATUS_BAD_INPUT, "--mix takes one machine and no --chart");
    if (options.threads && !mix && !points)
        return error_set(error, STATUS_BAD_INPUT, "--threads needs --mix or --points");
    if (style.kernels && !name && !points)
        return error_set(error, STATUS_BAD_INPUT, "--kernels needs --points or --chart");
    if (style.kernels && points && !choose_points(points, &style, error))
        return false;
    if (g_strv_length(operands) > CHART_COLOURS)
        return error_set(error, STATUS_BAD_INPUT, "one chart holds at most %d machines", CHART_COLOURS);
    g_autoptr(GPtrArray) machines = open_all(operands, options.overrides, error);
    if (!machines)
        return false;
    return name ? write_named(machines, name, &style, path, error)
                : write_rooflines(machines, &options, points, mix, &style, path, error);
}
