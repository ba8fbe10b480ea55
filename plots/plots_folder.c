/* Names and writes the files of a set of charts. */
#include "plots/plots_folder.h"

#include <errno.h>

char *plots_folder_path(const Chart *chart, const char *folder)
{
    /* A name may hold words from a machine file. */
    g_autofree char *name =
        g_strcanon(g_strdup(chart->name), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_", '-');
    return g_strdup_printf("%s/%s.svg", folder, name);
}

bool plots_folder_write(const GPtrArray *charts, const char *folder, GError **error)
{
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return error_set(error, STATUS_FAILED, "cannot create %s: %s", folder, g_strerror(errno));
    bool drawn = true;
    for (guint i = 0; i < charts->len; i++) {
        const Chart *chart = charts->pdata[i];
        g_autoptr(GError) cause = NULL;
        g_autofree char *path = plots_folder_path(chart, folder);
        if (!chart_is_ours(path))
            return error_set(error, STATUS_BAD_INPUT,
                             "Rafter did not draw %s, so it is not replaced; move it away", path);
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
