/* Finds a matrix's files and their reader. */
#include "formats/traffic/traffic_file.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "common/size.h"
#include "formats/text/job_log.h"
#include "formats/text/kinds.h"
#include "formats/text/rows.h"
#include "formats/traffic/readers.h"

#define MOST_BYTES (512 * MIB)

static const TrafficReader *const readers[] = {&mpip_reader, &monitoring_reader, &sheet_reader};

static const TrafficReader *reader_of(const char *text)
{
    for (size_t i = 0; i < G_N_ELEMENTS(readers); i++)
        if (readers[i]->matches(text))
            return readers[i];
    return NULL;
}

/* The NAME of NAME.RANK.prof, or NULL. */
static char *monitoring_prefix(const char *file_name)
{
    if (!g_str_has_suffix(file_name, ".prof"))
        return NULL;
    const char *end = file_name + strlen(file_name) - strlen(".prof"), *digits = end;
    while (digits > file_name && g_ascii_isdigit(digits[-1]))
        digits--;
    bool has_rank = digits < end && digits > file_name && digits[-1] == '.';
    return has_rank ? g_strndup(file_name, (size_t)(digits - 1 - file_name)) : NULL;
}

/* With a NULL prefix, those of any. */
static GPtrArray *monitoring_files(const char *folder, const char *prefix)
{
    GPtrArray *paths = g_ptr_array_new();
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *own = monitoring_prefix(name);
        if (own && (!prefix || g_str_equal(own, prefix)))
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    }
    g_ptr_array_sort(paths, text_order);
    return paths;
}

GStrv traffic_file_sources(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    g_autofree char *prefix = monitoring_prefix(name);
    GPtrArray *paths = g_file_test(path, G_FILE_TEST_IS_DIR)    ? monitoring_files(path, NULL)
                       : !g_file_test(path, G_FILE_TEST_EXISTS) ? monitoring_files(folder, name)
                       : prefix                                 ? monitoring_files(folder, prefix)
                                                                : g_ptr_array_new();
    if (paths->len == 0)
        g_ptr_array_add(paths, g_strdup(path));
    g_ptr_array_add(paths, NULL);
    return (GStrv)g_ptr_array_free(paths, FALSE);
}

bool traffic_file_is_matrix(const char *path)
{
    g_auto(GStrv) sources = traffic_file_sources(path);
    g_autofree char *start = file_start(sources[0]);
    if (!start)
        return g_file_test(path, G_FILE_TEST_EXISTS) &&
               !g_file_test(path, G_FILE_TEST_IS_DIR | G_FILE_TEST_IS_REGULAR);
    return reader_of(start + (g_str_has_prefix(start, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0)) !=
           NULL;
}

static TrafficReading reading_begin(void)
{
    return (TrafficReading){.builder = traffic_builder_new(),
                            .notes = g_ptr_array_new_with_free_func(g_free)};
}

static void reading_clear(TrafficReading *reading)
{
    traffic_builder_free(reading->builder);
    g_ptr_array_unref(reading->notes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TrafficReading, reading_clear)

static Traffic *reading_finish(TrafficReading *reading, const TrafficReader *reader, const char *name,
                               GError **error)
{
    if (reader->finish)
        reader->finish(reading);
    g_autoptr(Traffic) traffic = traffic_builder_finish(reading->builder, reading->ranks);
    if (traffic->ranks == 0) {
        error_set(error, STATUS_BAD_INPUT, "%s names no rank", name);
        return NULL;
    }
    for (guint i = 0; i < reading->notes->len; i++)
        g_ptr_array_add(traffic->notes, text_printable(reading->notes->pdata[i]));
    traffic->is_partial = reading->is_partial;
    return g_steal_pointer(&traffic);
}

static void refuse(const char *name, const char *text, GError **error)
{
    const TextKind *kind = text_kind_of(text);
    if (kind)
        error_set(error, STATUS_BAD_INPUT, "%s is %s, not a communication matrix", name, kind->name);
    else if (!text[strspn(text, " \t\r\n")])
        error_set(error, STATUS_BAD_INPUT, "%s is empty", name);
    else
        error_set(
            error, STATUS_BAD_INPUT,
            "%s is no communication matrix: expected a square table of up to %d columns, lines of source, "
            "target and bytes, an mpiP report or Open MPI's monitoring",
            name, ROW_MOST_CELLS);
}

Traffic *traffic_parse(const char *name, const char *saved, GError **error)
{
    /* A large matrix is seldom from a terminal or a web page, and is then not copied. */
    g_autofree char *plain = strpbrk(saved, "\x1b\xa0") ? job_log_plain(saved) : NULL;
    const char *text = plain ? plain : saved;
    const TrafficReader *reader = reader_of(text);
    if (!reader) {
        refuse(name, text, error);
        return NULL;
    }
    g_auto(TrafficReading) reading = reading_begin();
    return reader->read(name, text, &reading, error) ? reading_finish(&reading, reader, name, error) : NULL;
}

static bool check_one_run(const char *path, char *const *sources, GError **error)
{
    g_autofree char *first = monitoring_prefix(sources[0]);
    for (char *const *source = sources; *source; source++) {
        g_autofree char *prefix = monitoring_prefix(*source);
        if (!g_str_equal(prefix, first))
            return error_set(error, STATUS_BAD_INPUT, "%s holds several runs; name one, such as %s or %s",
                             path, first, prefix);
    }
    return true;
}

static Traffic *read_ranks(const char *path, char *const *sources, GError **error)
{
    if (!check_one_run(path, sources, error))
        return NULL;
    g_auto(TrafficReading) reading = reading_begin();
    for (; *sources; sources++) {
        g_autofree char *text = file_read_output(*sources, MOST_BYTES, error);
        if (!text || !monitoring_reader.read(*sources, text, &reading, error))
            return NULL;
    }
    return reading_finish(&reading, &monitoring_reader, path, error);
}

Traffic *traffic_file_read(const char *path, GError **error)
{
    g_auto(GStrv) sources = traffic_file_sources(path);
    if (sources[1])
        return read_ranks(path, sources, error);
    g_autofree char *text = file_read_output(sources[0], MOST_BYTES, error);
    return text ? traffic_parse(sources[0], text, error) : NULL;
}
