/* The list of charts. */
#include "plots/plots_folder.h"

#include <errno.h>

GPtrArray *charts_of(const Machine *machine)
{
    static void (*const adders[])(const Machine *, GPtrArray *) = {charts_add_roofs, charts_add_memory,
                                                                   charts_add_mpi, charts_add_gpu};
    GPtrArray *charts = g_ptr_array_new_with_free_func((GDestroyNotify)chart_free);
    for (size_t i = 0; i < G_N_ELEMENTS(adders); i++)
        adders[i](machine, charts);
    return charts;
}

char *charts_path(const Chart *chart, const char *folder)
{
    /* A name may hold words from a machine file. */
    g_autofree char *name =
        g_strcanon(g_strdup(chart->name), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_", '-');
    return g_strdup_printf("%s/%s.svg", folder, name);
}

bool charts_write(const GPtrArray *charts, const char *folder, GError **error)
{
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return error_set(error, STATUS_FAILED, "cannot create %s: %s", folder, g_strerror(errno));
    bool drawn = true;
    for (guint i = 0; i < charts->len; i++) {
        const Chart *chart = charts->pdata[i];
        g_autoptr(GError) cause = NULL;
        g_autofree char *path = charts_path(chart, folder);
        if (chart_write(chart, path, &cause))
            continue;
        if (error_status(cause) != STATUS_UNAVAILABLE) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return false;
        }
        drawn = false;
    }
    return drawn ||
           error_set(error, STATUS_UNAVAILABLE,
                     "gnuplot is not installed, so %s holds the charts' scripts and data but no pictures",
                     folder);
}

Key charts_subject(const Machine *machine, const char *device, int threads)
{
    const char *model = facts_text(machine->hardware, key_of("%s.model", device).text);
    g_autoptr(GString) details = g_string_new(model ? model : "");
    if (!model && !g_str_equal(device, "cpu"))
        g_string_append(details, device);
    if (threads > 0 && g_str_equal(device, "cpu"))
        g_string_append_printf(details, "%s%d thread%s", details->len ? ", " : "", threads,
                               threads == 1 ? "" : "s");
    g_autofree char *name = g_utf8_make_valid(key_of("%.80s", machine->name).text, -1);
    g_autofree char *rest = g_utf8_make_valid(key_of("%.120s", details->str).text, -1);
    return details->len ? key_of("%s (%s)", name, rest) : key_of("%s", name);
}
