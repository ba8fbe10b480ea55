/* Hands each file of points to the reader of its format. */
#include "formats/points/points.h"

#include <string.h>

#include "base/file.h"
#include "formats/points/profile_file.h"
#include "formats/points/strangers.h"
#include "formats/points/tasks.h"
#include "formats/text/kinds.h"

/* A profiler's table may share a job's output with another's. Of the others, the first that recognises a text
 * reads it. */
static const struct {
    bool (*recognises)(const char *text);
    PointsReader *read;
    bool is_of_profiler;
} formats[] = {
    {points_are_nsight, points_read_nsight, true},    {points_are_likwid, points_read_likwid, true},
    {points_are_profile, points_read_profile, false}, {points_are_nersc, points_read_nersc, false},
    {points_are_csv, points_read_csv, false},
};

enum { FORMATS = G_N_ELEMENTS(formats) };

typedef struct {
    GArray *texts[FORMATS]; /* of PointsText */
    GStringChunk *kept;
} Sorter;

static bool sort_text(Sorter *sorter, const PointsText *text)
{
    bool is_known = false;
    for (size_t i = 0; i < FORMATS; i++)
        if ((formats[i].is_of_profiler || !is_known) && formats[i].recognises(text->text)) {
            g_array_append_val(sorter->texts[i], *text);
            is_known = true;
        }
    return is_known;
}

static bool refuse(const PointsText *file, GError **error)
{
    const char *description = stranger_described(file->text);
    const TextKind *kind = text_kind_of(file->text);
    /* What only looks like points has just been tried as that. Rafter's own JSON has a better name than
     * "JSON". */
    if (kind && !strstr(kind->use, "--points") && (!description || text_matches(file->text, "\\A\\s*+\\{")))
        return error_set(error, STATUS_BAD_INPUT, "%s is %s and no table of points; %s", file->name,
                         kind->name, kind->use);
    return error_set(error, STATUS_BAD_INPUT, "%s %s", file->name,
                     description
                         ? description
                         : "has no header such as name,flops,bytes,seconds or name,intensity,GFLOP/s, and "
                           "no table as likwid, Nsight Compute or NERSC's roofline scripts write it");
}

/* A label would pass for a part of a table's first heading, so the tasks' lines are tried first. */
static bool sort_file(Sorter *sorter, const PointsText *file, GError **error)
{
    g_autoptr(GArray) tasks = g_array_new(FALSE, FALSE, sizeof(PointsText));
    tasks_split(file, sorter->kept, tasks);
    bool is_known = false;
    for (guint i = 0; i < tasks->len; i++)
        is_known |= sort_text(sorter, &g_array_index(tasks, PointsText, i));
    if (is_known || sort_text(sorter, file))
        return true;
    return refuse(file, error);
}

static bool read_all(const PointsText *texts, size_t count, const PointsReading *reading, GError **error)
{
    g_autoptr(GStringChunk) kept = g_string_chunk_new(4096);
    g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    Sorter sorter = {.kept = kept};
    for (size_t i = 0; i < FORMATS; i++)
        g_ptr_array_add(lists, sorter.texts[i] = g_array_new(FALSE, FALSE, sizeof(PointsText)));
    for (size_t i = 0; i < count; i++)
        if (!sort_file(&sorter, &texts[i], error))
            return false;
    for (size_t i = 0; i < FORMATS; i++)
        if (sorter.texts[i]->len > 0 && !formats[i].read(&g_array_index(sorter.texts[i], PointsText, 0),
                                                         sorter.texts[i]->len, reading, error))
            return false;
    return true;
}

Points *points_parse(const PointsText *texts, size_t count, const PointsOptions *options, GError **error)
{
    g_autoptr(Points) points = points_new();
    if (!read_all(texts, count, &(PointsReading){points, options ? *options : (PointsOptions){0}}, error))
        return NULL;
    if (points_count(points) > 0)
        return g_steal_pointer(&points);
    error_set(error, STATUS_BAD_INPUT, "no points in %s%s%s%s", count ? texts[0].name : "no files",
              count > 1 ? " or the other files" : "", points->notes->len ? ". " : "",
              points->notes->len ? (const char *)points->notes->pdata[0] : "");
    return NULL;
}

Points *points_read(char *const *paths, const PointsOptions *options, GError **error)
{
    g_autoptr(GPtrArray) contents = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) texts = g_array_new(FALSE, FALSE, sizeof(PointsText));
    for (; *paths; paths++) {
        g_autofree char *path = profile_file_in(*paths);
        char *content = file_read_output(path, POINTS_MOST_FILE_BYTES, error);
        if (!content)
            return NULL;
        g_ptr_array_add(contents, content);
        g_array_append_val(texts, ((PointsText){*paths, content}));
    }
    return points_parse(&g_array_index(texts, PointsText, 0), texts->len, options, error);
}
