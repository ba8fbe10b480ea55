/* Finds the trace that a path stands for, and its reader. */
#include "formats/trace/trace_file.h"

#include <string.h>

#include "base/file.h"
#include "formats/trace/paraver.h"
#include "formats/trace/readers.h"

typedef struct {
    TraceReader *read;
    char *path;
    guint rivals; /* other traces in the same folder */
} Found;

static void found_clear(Found *found)
{
    g_free(found->path);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Found, found_clear)

static TraceReader *reader_by_name(const char *name)
{
    if (g_str_has_suffix(name, TRACE_EVENTS_SUFFIX))
        return read_events;
    if (g_str_has_suffix(name, ".prv") || g_str_has_suffix(name, ".prv.gz"))
        return read_paraver;
    return g_str_has_suffix(name, ".otf2") ? read_otf2 : NULL;
}

static Found find_in_folder(const char *folder)
{
    g_autofree char *events = g_build_filename(folder, TRACE_EVENTS_FOLDER, NULL);
    if (g_file_test(events, G_FILE_TEST_IS_DIR))
        return (Found){read_events, g_steal_pointer(&events), 0};
    Found found = {0};
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
        TraceReader *read = reader_by_name(name);
        if (read == read_events) {
            found_clear(&found);
            return (Found){read, g_strdup(folder), 0};
        }
        if (read && found.read)
            found.rivals++;
        else if (read)
            found = (Found){read, g_build_filename(folder, name, NULL), 0};
    }
    return found;
}

static Found find(const char *path)
{
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return find_in_folder(path);
    TraceReader *read = reader_by_name(path);
    if (read == read_events && g_file_test(path, G_FILE_TEST_EXISTS))
        return (Found){read, g_path_get_dirname(path), 0};
    if (!read && g_file_test(path, G_FILE_TEST_IS_REGULAR) && paraver_is_trace(path))
        read = read_paraver;
    return (Found){read, g_strdup(path), 0};
}

bool trace_file_is_trace(const char *path)
{
    g_auto(Found) found = find(path);
    return found.read;
}

static void ignore_begin(void *context, uint32_t ranks)
{
}

static void ignore_burst(void *context, uint32_t rank, int64_t from, int64_t to, double instructions,
                         double cycles)
{
}

static void ignore_sample(void *context, uint32_t rank, int64_t time, const char *module, uint64_t address)
{
}

Trace *trace_file_read(const char *path, const TraceListener *listener, GError **error)
{
    static const TraceListener deaf = {ignore_begin, ignore_burst, ignore_sample, NULL};
    g_auto(Found) found = find(path);
    if (found.rivals) {
        error_set(error, STATUS_BAD_INPUT, "%s holds %u traces; name the file of each", path,
                  found.rivals + 1);
        return NULL;
    }
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        error_set(error, STATUS_BAD_INPUT, "cannot read %s: there is no such file or folder", path);
        return NULL;
    }
    if (!found.read && g_file_test(path, G_FILE_TEST_IS_DIR | G_FILE_TEST_IS_REGULAR)) {
        error_set(error, STATUS_BAD_INPUT, "%s is not a trace: give " TRACE_FILE_KINDS, path);
        return NULL;
    }
    Trace *trace = (found.read ? found.read : read_paraver)(found.path, listener ? listener : &deaf, error);
    if (!trace)
        g_prefix_error(error, "%s: ", path);
    return trace;
}

GStrv trace_file_sources(const char *path)
{
    g_auto(Found) found = find(path);
    if (found.read != read_paraver)
        return g_strdupv((char *[]){found.path, NULL});
    g_autofree char *labels = paraver_beside(found.path, ".pcf"), *rows = paraver_beside(found.path, ".row");
    return g_strdupv((char *[]){found.path, labels, rows, NULL});
}
