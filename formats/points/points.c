/* Hands each file of points to the reader of its format. */
#include "formats/points/points.h"

#include "base/file.h"
#include "formats/points/points_reader.h"

/* The first that recognises a text reads it. */
static const struct {
    bool (*recognises)(const char *text);
    PointsReader *read;
} formats[] = {
    {points_are_nsight, points_read_nsight},
    {points_are_likwid, points_read_likwid},
    {points_are_nersc, points_read_nersc},
    {NULL, points_read_csv},
};

static size_t format_of(const char *text)
{
    size_t format = 0;
    while (formats[format].recognises && !formats[format].recognises(text))
        format++;
    return format;
}

Points *points_parse(const PointsText *texts, size_t count, char *const *tensor_flops, GError **error)
{
    g_autoptr(Points) points = points_new();
    g_autofree PointsText *alike = g_new(PointsText, count);
    g_autofree size_t *text_formats = g_new(size_t, count);
    for (size_t i = 0; i < count; i++)
        text_formats[i] = format_of(texts[i].text);
    for (size_t format = 0; format < G_N_ELEMENTS(formats); format++) {
        size_t found = 0;
        for (size_t i = 0; i < count; i++)
            if (text_formats[i] == format)
                alike[found++] = texts[i];
        if (found && !formats[format].read(alike, found, &(PointsReading){points, tensor_flops}, error))
            return NULL;
    }
    if (points_count(points) > 0)
        return g_steal_pointer(&points);
    error_set(error, STATUS_BAD_INPUT, "no points in %s%s%s%s", count ? texts[0].name : "no files",
              count > 1 ? " or the other files" : "", points->notes->len ? ". " : "",
              points->notes->len ? (const char *)points->notes->pdata[0] : "");
    return NULL;
}

Points *points_read(char *const *paths, char *const *tensor_flops, GError **error)
{
    g_autoptr(GPtrArray) contents = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) texts = g_array_new(FALSE, FALSE, sizeof(PointsText));
    for (; *paths; paths++) {
        char *content = file_read_text(*paths, POINTS_MOST_FILE_BYTES, error);
        if (!content)
            return NULL;
        g_ptr_array_add(contents, content);
        g_array_append_val(texts, ((PointsText){*paths, content}));
    }
    return points_parse(&g_array_index(texts, PointsText, 0), texts->len, tensor_flops, error);
}
