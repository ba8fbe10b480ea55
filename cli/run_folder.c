/* A run owns the folder in which it managed to create samples/: mkdir succeeds for only one. */
#include "cli/run_folder.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "fit/samples.h"
#include "suites/suites.h"

/* Returns 0 or errno; EEXIST means that another run has it. */
static int claim(FolderKind kind, const char *folder)
{
    g_autofree char *records = g_build_filename(folder, kind.records, NULL),
                    *result = g_build_filename(folder, kind.result, NULL);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return errno == EEXIST ? ENOTDIR : errno;
    if (g_file_test(result, G_FILE_TEST_EXISTS))
        return EEXIST;
    return g_mkdir(records, 0777) == 0 ? 0 : errno;
}

char *folder_create(FolderKind kind, const char *wanted, const char *subject, GError **error)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *stamp = g_date_time_format(now, "%Y%m%d-%H%M%S");
    g_autofree char *stem = wanted ? g_strdup(wanted) : g_strdup_printf("results/%s-%s", subject, stamp);
    g_autofree char *folder = g_strdup(stem);
    int cause = claim(kind, folder);
    for (int attempt = 2; cause == EEXIST && !wanted; attempt++) {
        g_free(folder);
        folder = g_strdup_printf("%s-%d", stem, attempt);
        cause = claim(kind, folder);
    }
    if (cause == 0)
        return g_steal_pointer(&folder);
    if (cause == EEXIST)
        error_set(error, STATUS_BAD_INPUT, "%s already holds a %s; give --out another folder", folder,
                  kind.noun);
    else
        error_set(error, STATUS_BAD_INPUT, "cannot create the %s folder %s: %s", kind.noun, folder,
                  g_strerror(cause));
    return NULL;
}

char *run_folder_create(const char *wanted, GError **error)
{
    return folder_create((FolderKind){"run", "samples", "machine.json"}, wanted, g_get_host_name(), error);
}

/* Samples that cannot be read may still be worth something. */
static bool may_hold_measurements(const char *folder)
{
    g_autoptr(Samples) samples = samples_read(folder, suites_vocabulary, NULL);
    for (guint i = 0; samples && i < samples->series->len; i++)
        if (((const Series *)samples->series->pdata[i])->timings->len > 0)
            return true;
    return !samples;
}

bool run_folder_discard_empty(const char *folder, bool is_new)
{
    g_autofree char *samples = g_build_filename(folder, "samples", NULL);
    /* It is empty when the disk was full from the start. */
    if (g_rmdir(samples) != 0) {
        if (may_hold_measurements(folder))
            return false;
        g_autoptr(GDir) listing = g_dir_open(samples, 0, NULL);
        for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
            g_autofree char *path = g_build_filename(samples, name, NULL);
            if (g_str_has_suffix(name, ".jsonl"))
                g_unlink(path);
        }
        g_rmdir(samples);
    }
    if (is_new)
        g_rmdir(folder);
    return true;
}
