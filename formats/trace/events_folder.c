/* Opens the ranks' files and checks that they belong together. */
#include "formats/trace/events_folder.h"

#include <glib/gstdio.h>
#include <math.h>
#include <string.h>

static bool check_header(TraceHeader *header, uint32_t rank, const char *name, GError **error)
{
    header->host[sizeof header->host - 1] = header->program[sizeof header->program - 1] = '\0';
    if (strncmp(header->format, TRACE_FORMAT, sizeof header->format) != 0)
        return error_set(error, STATUS_BAD_INPUT, "%s is not a file of Rafter's events", name);
    if (GUINT32_SWAP_LE_BE(header->version) == TRACE_VERSION)
        return error_set(error, STATUS_BAD_INPUT,
                         "%s was written in another byte order; analyse it on the machine that recorded it",
                         name);
    if (header->version != TRACE_VERSION)
        return error_set(error, STATUS_BAD_INPUT,
                         "%s has version %u of the format, and this Rafter reads version %d", name,
                         header->version, TRACE_VERSION);
    if (header->rank != (int32_t)rank || header->rank >= header->ranks)
        return error_set(error, STATUS_BAD_INPUT, "%s holds rank %d of %d", name, header->rank,
                         header->ranks);
    return (header->seconds_per_tick > 0 && isfinite(header->seconds_per_tick + header->offset) &&
            fabs(header->drift) < 1) ||
           error_set(error, STATUS_BAD_INPUT, "%s is damaged: its clock has no rate", name);
}

static bool open_rank(const char *folder, uint32_t rank, FILE **file, TraceHeader *header, GError **error)
{
    g_autofree char *name = g_strdup_printf("%u" TRACE_EVENTS_SUFFIX, rank),
                    *path = g_build_filename(folder, name, NULL);
    *file = NULL;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return true;
    g_autoptr(FILE) opened = file_open(path, UINT64_MAX, error);
    if (!opened)
        return false;
    if (fread(header, sizeof *header, 1, opened) != 1 || !header->format[0])
        return file_check_read(opened, path, UINT64_MAX, error);
    if (!check_header(header, rank, name, error))
        return false;
    *file = g_steal_pointer(&opened);
    return true;
}

static int rank_order(const void *a, const void *b)
{
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

bool events_folder_survey(const char *path, EventsFolder *folder, GError **error)
{
    *folder = (EventsFolder){.path = path};
    g_autoptr(GError) cause = NULL;
    g_autoptr(GDir) listing = g_dir_open(path, 0, &cause);
    if (!listing)
        return error_set(error, STATUS_BAD_INPUT, "%s", cause->message);
    g_autoptr(GArray) ranks = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (const char *name = NULL; (name = g_dir_read_name(listing));) {
        g_autofree char *file = g_build_filename(path, name, NULL);
        char *rest = NULL;
        uint32_t rank = (uint32_t)g_ascii_strtoull(name, &rest, 10);
        GStatBuf status;
        if (rest == name || !g_str_equal(rest, TRACE_EVENTS_SUFFIX) || g_stat(file, &status) != 0)
            continue;
        folder->records += (uint64_t)status.st_size / sizeof(TraceRecord);
        g_array_append_val(ranks, rank);
    }
    g_array_sort(ranks, rank_order);
    for (guint i = 0; i < ranks->len; i++) {
        g_autoptr(FILE) file = NULL;
        if (!open_rank(path, g_array_index(ranks, uint32_t, i), &file, &folder->first, error))
            return false;
        if (file)
            return true;
    }
    return error_set(error, STATUS_BAD_INPUT,
                     "no rank has recorded anything, so the program never got past MPI_Init");
}

bool events_folder_open_rank(const EventsFolder *folder, uint32_t rank, FILE **file, TraceHeader *header,
                             GError **error)
{
    if (!open_rank(folder->path, rank, file, header, error))
        return false;
    return !*file || (header->job == folder->first.job && header->ranks == folder->first.ranks) ||
           error_set(error, STATUS_BAD_INPUT, "the files of ranks %d and %u are from different runs",
                     folder->first.rank, rank);
}
