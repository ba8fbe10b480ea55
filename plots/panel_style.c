/* Narrows panels to the chosen curves and ranges, and tells their series apart without colour. */
#include "plots/panel_style.h"

/* On one grey line. */
enum { MOST_MARKS = 14 };

static Dataset *series_at(const Panel *panel, guint position)
{
    return &g_array_index(panel->series, Dataset, position);
}

/* A chosen curve keeps its fits. Bars and cells stay, because a gap would read as a missing figure. */
static bool is_kept(const Panel *panel, const Dataset *series, GHashTable *chosen)
{
    for (guint i = 0; i < panel->series->len; i++)
        if (series_at(panel, i)->style == series->style &&
            g_hash_table_contains(chosen, series_at(panel, i)->title.text))
            return true;
    return series->style < 0 || !series->curve;
}

/* A panel that has none of them stays whole. */
static void keep_chosen(const Panel *panel, GHashTable *chosen)
{
    bool has_chosen = false;
    for (guint i = 0; i < panel->series->len; i++)
        has_chosen |= g_hash_table_contains(chosen, series_at(panel, i)->title.text);
    for (guint i = panel->series->len; has_chosen && i-- > 0;)
        if (!is_kept(panel, series_at(panel, i), chosen))
            g_array_remove_index(panel->series, i);
}

static bool choose_curves(const GPtrArray *panels, const ChartStyle *style, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (guint p = 0; p < panels->len; p++)
        for (guint i = 0; i < ((Panel *)panels->pdata[p])->series->len; i++) {
            const Dataset *series = series_at(panels->pdata[p], i);
            if (series->curve && series->title.text[0] &&
                !g_ptr_array_find_with_equal_func(names, series->title.text, g_str_equal, NULL))
                g_ptr_array_add(names, g_strdup(series->title.text));
        }
    g_autoptr(GHashTable) chosen = style_choose_kernels(style, names, error);
    for (guint p = 0; chosen && p < panels->len; p++)
        keep_chosen(panels->pdata[p], chosen);
    return chosen != NULL;
}

static bool set_range(Axis *axis, Unit first, const char *flag, const char *text, GError **error)
{
    if (text && !axis->label)
        return error_set(error, STATUS_BAD_INPUT,
                         "%s does not apply: this chart's axis has names, not numbers", flag);
    if (text && axis->unit != first)
        return error_set(error, STATUS_BAD_INPUT,
                         "%s does not apply: this chart's panels have different units", flag);
    return axis_set_range(axis, flag, text, error);
}

/* Even steps of grey, light enough under text. */
static void shade_box(const Panel *panel, guint position, Look *look)
{
    bool has_text_inside = panel->notes->len > 0 && g_array_index(panel->notes, Note, 0).kind == NOTE_IN_CELL;
    guint last = panel->series->len - 1;
    look->colour = look->outline = "#000000";
    look->fill = 0.04 + (has_text_inside ? 0.4 : 0.8) * (last - position) / MAX(1, last);
}

/* Only its marks tell a grey line from the others, and marks that touch have no shape. Neighbours in the key
 * get different intervals, so that lines which coincide do not hide each other's. */
static int mark_interval(const Panel *panel, const Dataset *series)
{
    int shown = 0;
    for (guint i = 0; series->curve && i < series->curve->points->len; i++)
        shown += curve_point(series->curve, i).x >= panel->x.from &&
                 curve_point(series->curve, i).x <= panel->x.to;
    return series->look.line_width > 0 && shown > MOST_MARKS ? shown / MOST_MARKS + 1 + series->style % 3 : 0;
}

/* Small filled marks look alike, so open ones come between them. Lines without marks get a dash pattern each.
 */
static void make_grey(const Panel *panel)
{
    static const int marks[] = {7, 4, 9, 12, 5, 6, 11, 8, 2, 10, 13, 1, 3};
    int plain_lines = 0;
    for (guint i = 0; i < panel->series->len; i++) {
        Dataset *series = series_at(panel, i);
        Look *look = &series->look;
        if (!look->colour || series->style < 0)
            continue;
        look->colour = series->style / 2 % 2 ? "#707070" : "#000000";
        look->mark_interval = look->mark ? mark_interval(panel, series) : 0;
        if (look->fill > 0)
            shade_box(panel, i, look);
        else if (look->mark)
            look->mark = marks[(size_t)series->style % G_N_ELEMENTS(marks)];
        else if (series->title.text[0])
            look->dashes = look_dashes(plain_lines++);
    }
}

bool panels_take_style(const GPtrArray *panels, const ChartStyle *style, GError **error)
{
    if (style->kernels && !choose_curves(panels, style, error))
        return false;
    const Panel *first = panels->pdata[0];
    for (guint p = 0; p < panels->len; p++) {
        Panel *panel = panels->pdata[p];
        if (!set_range(&panel->x, first->x.unit, "--xrange", style->xrange, error) ||
            !set_range(&panel->y, first->y.unit, "--yrange", style->yrange, error))
            return false;
        if (style->is_grey)
            make_grey(panel);
    }
    return true;
}
