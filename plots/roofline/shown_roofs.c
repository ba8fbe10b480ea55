/* Reads the user's list of roofs, and keeps the default to those that bounds refer to. */
#include "plots/roofline/shown_roofs.h"

#include <math.h>

/* With more machines than this, each shows only its chosen level and ceiling. */
enum { MOST_WITH_ALL_LEVELS = 2 };

static const char *const groups[] = {"default", "all", "levels", "ceilings", "sweep", NULL};

static const Roof *roof_at(const GArray *roofs, guint position)
{
    return &g_array_index(roofs, Roof, position);
}

static bool is_listed(const Canvas *canvas, const char *name)
{
    for (char *const *word = canvas->style->roofs; word && *word; word++)
        if (g_ascii_strcasecmp(*word, name) == 0)
            return true;
    return false;
}

static bool has_room_for_more(const Canvas *canvas)
{
    return canvas->count == 1 || (canvas->count <= MOST_WITH_ALL_LEVELS && !canvas_is_narrow(canvas));
}

static bool points_use(const Canvas *canvas, const Roofline *roofline, const Roof *level)
{
    for (guint i = 0; roofline == canvas->rooflines[0] && i < points_count(canvas->points); i++)
        for (int k = 0; k < points_at(canvas->points, i)->levels; k++)
            if (intensity_roof(&points_at(canvas->points, i)->intensities[k], roofline) == level)
                return true;
    return false;
}

static bool is_usual_level(const Canvas *canvas, const Roofline *roofline, const Roof *level)
{
    return level == roofline->level ||
           (has_room_for_more(canvas) && (!level->is_link || points_use(canvas, roofline, level)));
}

/* Beside another machine, a higher ceiling is worth its line only as what the data sheet promises. */
static bool is_usual_ceiling(const Canvas *canvas, const Roofline *roofline, const Roof *ceiling)
{
    return ceiling == roofline->ceiling || ceiling_is_added(ceiling, roofline) ||
           (roofline_is_main_ceiling(roofline, ceiling) &&
            (canvas->count == 1 || (has_room_for_more(canvas) && ceiling->figure->source == SOURCE_SPEC)));
}

/* A list that names no roof of a kind leaves that kind at its default. */
static void choose_kind(Canvas *canvas, const Roofline *roofline, const GArray *roofs)
{
    bool of_levels = roofs == roofline->levels, is_any_named = false;
    bool takes_all = is_listed(canvas, "all") || is_listed(canvas, of_levels ? "levels" : "ceilings");
    for (guint i = 0; i < roofs->len; i++)
        is_any_named |= is_listed(canvas, roof_at(roofs, i)->name.text);
    for (guint i = 0; i < roofs->len; i++) {
        const Roof *roof = roof_at(roofs, i);
        if (takes_all || is_listed(canvas, roof->name.text) ||
            ((!is_any_named || is_listed(canvas, "default")) &&
             (of_levels ? is_usual_level : is_usual_ceiling)(canvas, roofline, roof)))
            g_hash_table_add(canvas->shown, (void *)roof);
    }
}

static void add_names(GPtrArray *names, const GArray *roofs)
{
    for (guint i = 0; i < roofs->len; i++)
        if (!g_ptr_array_find_with_equal_func(names, roof_at(roofs, i)->name.text, g_str_equal, NULL))
            g_ptr_array_add(names, (void *)roof_at(roofs, i)->name.text);
}

static bool check_names(const Canvas *canvas, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < canvas->count; i++) {
        add_names(names, canvas->rooflines[i]->levels);
        add_names(names, canvas->rooflines[i]->ceilings);
    }
    for (const char *const *group = groups; *group; group++)
        g_ptr_array_add(names, (void *)*group);
    g_ptr_array_add(names, NULL);
    for (char *const *word = canvas->style->roofs; word && *word; word++) {
        bool is_known = false;
        for (char **name = (char **)names->pdata; *name; name++)
            is_known |= g_ascii_strcasecmp(*word, *name) == 0;
        g_autofree char *list = is_known ? NULL : g_strjoinv(", ", (char **)names->pdata);
        if (!is_known)
            return error_set(error, STATUS_BAD_INPUT, "there is no roof \"%s\"; --roofs takes %s",
                             point_short_name(*word, 40).text, list);
    }
    return true;
}

bool shown_roofs_choose(Canvas *canvas, GError **error)
{
    for (guint i = 0; i < canvas->count; i++) {
        choose_kind(canvas, canvas->rooflines[i], canvas->rooflines[i]->levels);
        choose_kind(canvas, canvas->rooflines[i], canvas->rooflines[i]->ceilings);
    }
    return check_names(canvas, error);
}

/* Its marks could be taken for an application's, so beside those it must be named. */
bool shown_roofs_has_sweep(const Canvas *canvas)
{
    return canvas->count == 1 &&
           (is_listed(canvas, "sweep") ||
            (is_listed(canvas, "all") && points_count(canvas->points) == 0 && !canvas->mix));
}

Span shown_roofs_span(const Canvas *canvas, const GArray *roofs)
{
    Span span = {INFINITY, 0};
    for (guint i = 0; i < roofs->len; i++)
        if (canvas_shows(canvas, roof_at(roofs, i)))
            span =
                (Span){fmin(span.least, roof_at(roofs, i)->value), fmax(span.most, roof_at(roofs, i)->value)};
    return span;
}
