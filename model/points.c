/* Keeps application points and holds them against roofs. */
#include "model/points.h"

#include <math.h>
#include <string.h>

enum { MOST_NOTES = 20 };
/* Rounding in a file must not lift a point that lies on a roof above it. */
#define ON_THE_ROOF 1.001
/* Beyond this, products and ratios of two figures could overflow. */
#define MOST_FIGURE 1e30

Points *points_new(void)
{
    Points *points = g_new(Points, 1);
    *points = (Points){.all = g_array_new(FALSE, FALSE, sizeof(AppPoint)),
                       .notes = g_ptr_array_new_with_free_func(g_free),
                       .texts = g_string_chunk_new(4096)};
    return points;
}

void points_free(Points *points)
{
    g_array_unref(points->all);
    g_ptr_array_unref(points->notes);
    g_string_chunk_free(points->texts);
    g_free(points);
}

static bool is_plausible(double figure)
{
    return figure >= 1 / MOST_FIGURE && figure <= MOST_FIGURE;
}

/* Beside bytes per level, bytes of no level are main memory's. */
static void name_plain_level(AppPoint *point)
{
    for (int i = 0; i < point->levels && point->levels > 1; i++)
        if (!point->intensities[i].level[0])
            g_strlcpy(point->intensities[i].level, point_has_level(point, "dram") ? "total" : "dram",
                      LEVEL_NAME_BYTES);
}

bool points_add(Points *points, AppPoint point, GError **error)
{
    if (points->all->len >= POINTS_MOST)
        return error_set(error, STATUS_BAD_INPUT, "there are more than %d points, which is the limit",
                         POINTS_MOST);
    bool plausible = isnan(point.rate) ? is_plausible(point.flops) : is_plausible(point.rate);
    for (int i = 0; i < point.levels; i++)
        plausible &= point.intensities[i].value == INFINITY || is_plausible(point.intensities[i].value);
    if (!plausible)
        return error_set(error, STATUS_BAD_INPUT, "\"%s\" has a rate or an intensity outside %g to %g",
                         point_short_name(point.name, 40).text, 1 / MOST_FIGURE, MOST_FIGURE);
    name_plain_level(&point);
    g_autofree char *name = g_utf8_make_valid(point.name, -1);
    point.name = g_string_chunk_insert(points->texts, name);
    g_array_append_val(points->all, point);
    return true;
}

void points_note(Points *points, const char *format, ...)
{
    if (points->notes->len == MOST_NOTES)
        g_ptr_array_add(points->notes, g_strdup("Further notes are not shown."));
    if (points->notes->len > MOST_NOTES)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *note = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(points->notes, g_utf8_make_valid(note, -1));
}

guint points_count(const Points *points)
{
    return points ? points->all->len : 0;
}

const AppPoint *points_at(const Points *points, guint index)
{
    return &g_array_index(points->all, AppPoint, index);
}

bool point_has_level(const AppPoint *point, const char *level)
{
    for (int i = 0; i < point->levels; i++)
        if (g_str_equal(point->intensities[i].level, level))
            return true;
    return false;
}

void point_add_level(AppPoint *point, const char *level, double intensity)
{
    if (point->levels == POINT_MOST_LEVELS || point_has_level(point, level))
        return;
    Intensity *added = &point->intensities[point->levels++];
    g_strlcpy(added->level, level, sizeof added->level);
    added->value = intensity;
}

Text point_short_name(const char *name, int characters)
{
    Text shown = {""};
    char *end = shown.text;
    for (; *name && characters > 0; name = g_utf8_next_char(name), characters--) {
        gunichar character = g_utf8_get_char(name);
        if (characters == 1 && *g_utf8_next_char(name))
            character = 0x2026;
        end += g_unichar_to_utf8(g_unichar_iscntrl(character) ? ' ' : character, end);
    }
    return shown;
}

const Roof *intensity_roof(const Intensity *intensity, const Roofline *roofline)
{
    static const char *const main_memory[] = {"dram", "hbm", "memory", NULL};
    if (!intensity->level[0])
        return roofline->level;
    const Roof *roof = roofs_find(roofline->levels, intensity->level);
    for (size_t i = 0; !roof && main_memory[i] && g_strv_contains(main_memory, intensity->level); i++)
        roof = roofs_find(roofline->levels, main_memory[i]);
    return roof;
}

/* Write-allocate reads are what tells the two counts apart, and neither a GPU nor a link makes any. */
static bool counts_alike(const AppPoint *point, const Roofline *roofline, const Roof *level)
{
    return point->counting == COUNTING_NONE || level->figure->counting == COUNTING_NONE ||
           point->counting == level->figure->counting || level->is_link ||
           !g_str_equal(roofline->device.text, "cpu");
}

Place point_place(const AppPoint *point, const Roofline *roofline)
{
    Place place = {.intensity = point->levels ? point->intensities[point->levels - 1].value : NAN,
                   .bound = NAN};
    for (int i = 0; i < point->levels; i++) {
        const Roof *level = intensity_roof(&point->intensities[i], roofline);
        if (!level || (roofline->level_is_named && level != roofline->level))
            continue;
        double allowed = point->intensities[i].value * level->value;
        if (point->rate > allowed * ON_THE_ROOF && counts_alike(point, roofline, level))
            place.exceeded = level;
        if (!place.level || allowed < place.bound) {
            place.level = place.binding = level;
            place.intensity = point->intensities[i].value;
            place.bound = allowed;
        }
    }
    if (point->rate > roofline->ceiling->value * ON_THE_ROOF)
        place.exceeded = roofline->ceiling;
    if (place.bound >= roofline->ceiling->value) {
        place.binding = roofline->ceiling;
        place.bound = roofline->ceiling->value;
    }
    place.share = point->rate / place.bound;
    place.gain = place.share <= ON_THE_ROOF ? fmax(1, 1 / place.share) : NAN;
    place.counts_otherwise = place.share > ON_THE_ROOF && !place.exceeded;
    return place;
}

static const char *first_gpu(const GPtrArray *devices)
{
    for (guint i = 0; i < devices->len; i++)
        if (g_str_has_prefix(devices->pdata[i], "gpu"))
            return devices->pdata[i];
    return NULL;
}

Roofline *points_roofline(const Points *points, const Machine *machine, const RoofChoice *choice,
                          GError **error)
{
    bool all_on_gpu = points_count(points) > 0;
    const char *precision = all_on_gpu ? points_at(points, 0)->precision : NULL;
    for (guint i = 0; i < points_count(points); i++) {
        all_on_gpu &= points_at(points, i)->ran_on_gpu;
        if (g_strcmp0(precision, points_at(points, i)->precision) != 0)
            precision = NULL;
    }
    g_autoptr(GPtrArray) devices = machine_devices(machine, KEY_CEILING);
    RoofChoice fitting = *choice;
    if (!choice->device && all_on_gpu)
        fitting.device = first_gpu(devices);
    if (!choice->precision)
        fitting.precision = precision;
    Roofline *roofline = roofline_new(machine, &fitting, NULL);
    fitting.precision = choice->precision;
    return roofline ? roofline : roofline_new(machine, &fitting, error);
}
