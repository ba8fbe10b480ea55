/* Reads the points in the data.txt of NERSC's roofline scripts: a key and its values on each line. */
#include <math.h>
#include <string.h>

#include "formats/points/points_reader.h"
#include "formats/text/rows.h"

typedef struct {
    const char *key, *level;
} IntensityKey;

static const IntensityKey intensity_keys[] = {
    {"AI_L1", "l1"}, {"AI_L2", "l2"}, {"AI_L3", "l3"}, {"AI_HBM", "hbm"}, {"AI_DRAM", "dram"}, {"AI", ""},
};

/* What follows the key on the first line that starts with it, or NULL. */
static char *values_of(const char *text, const char *key, size_t *line)
{
    size_t length = strlen(key);
    for (*line = 1; *text; ++*line) {
        text += strspn(text, " \t");
        if (g_ascii_strncasecmp(text, key, length) == 0 && (text[length] == ' ' || text[length] == '\t'))
            return g_strstrip(g_strndup(text + length, strcspn(text + length, "\r\n")));
        text += strcspn(text, "\r\n");
        text += *text == '\r';
        text += *text == '\n';
    }
    return NULL;
}

/* A CSV heading such as "FLOPS count" has no number after its first word, and a program may print its
 * "FLOPS 12" above a table of another kind. */
bool points_are_nersc(const char *text)
{
    size_t line = 0;
    g_autofree char *roofs = values_of(text, "memroofs", &line), *rates = values_of(text, "FLOPS", &line);
    bool has_intensities = false;
    for (size_t i = 0; rates && !has_intensities && i < G_N_ELEMENTS(intensity_keys); i++) {
        g_autofree char *intensities = values_of(text, intensity_keys[i].key, &line);
        has_intensities = intensities != NULL;
    }
    return roofs || (has_intensities && g_ascii_isdigit(rates[0]));
}

/* Empty when the file lacks the key; NULL with an error. */
static GArray *numbers_of(const PointsText *file, const char *key, GError **error)
{
    size_t line = 0;
    g_autofree char *values = values_of(file->text, key, &line);
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(double));
    char *rest = values;
    for (char *word; (word = strsep(&rest, " \t")) && word[0] != '#' && numbers->len <= POINTS_MOST;) {
        double number = cell_number(word, strchr(word, ',') ? ',' : '.');
        if (!word[0])
            continue;
        if (!(number > 0)) {
            error_set(error, STATUS_BAD_INPUT, "%s:%zu: \"%s\" after %s is not a positive number", file->name,
                      line, point_short_name(word, 40).text, key);
            return NULL;
        }
        g_array_append_val(numbers, number);
    }
    return g_steal_pointer(&numbers);
}

/* Quoted names may touch, which a shell's rules would read as one. */
static GPtrArray *labels_of(const char *text)
{
    size_t line = 0;
    g_autofree char *values = values_of(text, "labels", &line);
    GPtrArray *labels = g_ptr_array_new_with_free_func(g_free);
    for (char *rest = values; rest && *(rest += strspn(rest, " \t")) && labels->len <= POINTS_MOST;) {
        const char quote[] = {*rest, '\0'};
        bool is_quoted = *rest == '\'' || *rest == '"';
        rest += is_quoted;
        g_ptr_array_add(labels, g_strdup(strsep(&rest, is_quoted ? quote : " \t")));
    }
    return labels;
}

static bool take_intensities(const PointsText *file, const IntensityKey *key, GArray *points, GError **error)
{
    g_autoptr(GArray) values = numbers_of(file, key->key, error);
    if (!values)
        return false;
    if (values->len > 0 && values->len != points->len)
        return error_set(error, STATUS_BAD_INPUT, "%s: %s has %u values and FLOPS has %u", file->name,
                         key->key, values->len, points->len);
    for (guint i = 0; i < values->len; i++)
        point_add_level(&g_array_index(points, AppPoint, i), key->level, g_array_index(values, double, i));
    return true;
}

static bool read_file(const PointsText *file, Points *points, GError **error)
{
    g_autoptr(GArray) rates = numbers_of(file, "FLOPS", error);
    if (!rates)
        return false;
    if (rates->len == 0)
        return error_set(error, STATUS_BAD_INPUT,
                         "%s has roofs but no FLOPS line; rafter import reads the roofs", file->name);
    g_autoptr(GArray) found = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(AppPoint)), rates->len);
    for (size_t i = 0; i < G_N_ELEMENTS(intensity_keys); i++)
        if (!take_intensities(file, &intensity_keys[i], found, error))
            return false;
    if (g_array_index(found, AppPoint, 0).levels == 0)
        return error_set(error, STATUS_BAD_INPUT, "%s has FLOPS but no line AI, AI_HBM, AI_L2 or AI_L1",
                         file->name);
    g_autoptr(GPtrArray) labels = labels_of(file->text);
    for (guint i = 0; i < found->len; i++) {
        Text numbered = text_of("point %u", i + 1);
        AppPoint point = g_array_index(found, AppPoint, i);
        point.name = i < labels->len && *(char *)labels->pdata[i] ? labels->pdata[i] : numbered.text;
        point.rate = g_array_index(rates, double, i) * 1e9;
        point.flops = point.seconds = NAN;
        if (!points_add(points, point, error)) {
            g_prefix_error(error, "%s: ", file->name);
            return false;
        }
    }
    return true;
}

bool points_read_nersc(const PointsText *texts, size_t count, const PointsReading *reading, GError **error)
{
    for (size_t i = 0; i < count; i++)
        if (!read_file(&texts[i], reading->points, error))
            return false;
    return true;
}
