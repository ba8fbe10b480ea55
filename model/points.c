/* Keeps application points. */
#include "model/points.h"

#include <math.h>
#include <string.h>

enum { MOST_NOTES = 20 };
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
    if (points->notes->len > MOST_NOTES)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *note = g_utf8_make_valid(text, -1);
    if (!g_ptr_array_find_with_equal_func(points->notes, note, g_str_equal, NULL))
        g_ptr_array_add(points->notes,
                        g_strdup(points->notes->len < MOST_NOTES ? note : "Further notes are not shown."));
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

GStrv points_short_names(const Points *points, int characters)
{
    g_autofree const char **names = g_new(const char *, points_count(points));
    for (guint i = 0; i < points_count(points); i++)
        names[i] = points_at(points, i)->name;
    return short_names(names, points_count(points), characters);
}

void points_follow_choice(Points *points, const RoofChoice *choice)
{
    for (guint i = 0; i < points_count(points); i++) {
        AppPoint *point = &g_array_index(points->all, AppPoint, i);
        if (point->held_to == HELD_TO_TENSOR ? choice->ceiling != NULL : choice->precision != NULL)
            point->held_to = HELD_TO_CHOSEN;
    }
}

void points_assume_threads(Points *points, int threads)
{
    for (guint i = 0; i < points_count(points); i++)
        if (points_at(points, i)->threads == 0)
            g_array_index(points->all, AppPoint, i).threads = threads;
}
