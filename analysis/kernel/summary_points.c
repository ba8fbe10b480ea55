/* Puts points' places into words. */
#include "analysis/kernel/summary_points.h"

#include <math.h>

#include "plots/chart.h"

static bool has_other_precision(const AppPoint *point, const Place *place)
{
    return point->precision && place->ceiling &&
           !g_str_equal(point->precision, ceiling_precision(place->ceiling).text);
}

/* "fp32" or "tensor" */
static const char *kind_of(const AppPoint *point)
{
    return point->held_to == HELD_TO_TENSOR ? "tensor" : point->precision;
}

Text summary_point_remark(const AppPoint *point, const Place *place, const Roofline *roofline)
{
    g_autoptr(GString) clauses = g_string_new(NULL);
    if (place->exceeded)
        g_string_append_printf(clauses, ", ABOVE the %s %s",
                               point_short_name(place->exceeded->label.text, 24).text,
                               place->exceeded == place->ceiling ? "ceiling" : "roof");
    if (place->counts_otherwise)
        g_string_append(clauses, ", bytes counted otherwise");
    if (!place->level)
        g_string_append(clauses, roofline->level_is_named ? ", no bytes for this level"
                                                          : ", the machine has none of its levels");
    if (!place->ceiling)
        g_string_append_printf(clauses, ", no %s ceiling", roof_word_label(kind_of(point)).text);
    if (has_other_precision(point, place))
        g_string_append_printf(clauses, ", mostly %s", roof_word_label(point->precision).text);
    if (point->ran_on_gpu && g_str_equal(roofline->device.text, "cpu"))
        g_string_append(clauses, ", ran on a GPU");
    return text_of("%s", clauses->str + (clauses->len ? 2 : 0));
}

static void add_point(Table *table, const char *name, const AppPoint *point, const Place *place,
                      const Roofline *roofline)
{
    table_row(table, "%s", name);
    table_cell(table, "%s", quantity_text(point->rate, UNIT_FLOPS_PER_SECOND).text);
    table_cell(table, "%s", number_text(place->intensity).text);
    table_cell(table, "%s", place->level ? place->level->label.text : "-");
    table_cell(table, "%s", point->counting ? counting_names[point->counting] : "-");
    table_cell(table, "%s", place->binding ? place->binding->label.text : "-");
    table_cell(table, "%s", quantity_text(place->bound, UNIT_FLOPS_PER_SECOND).text);
    table_cell(table, "%s", quantity_text(place->share, UNIT_RATIO).text);
    table_cell(table, "%s%s", isnan(place->gain) ? "-" : number_text(place->gain).text,
               isnan(place->gain) ? "" : "x");
    table_cell(table, "%s", summary_point_remark(point, place, roofline).text);
}

Table *summary_points(const Points *points, const Roofline *roofline)
{
    g_autofree char *title = g_strdup_printf(
        "Points on the %s roofline of %s", points_precisions_label(roofline).text,
        chart_subject(roofline->machine, roofline->device.text, roofline->ceiling->figure->threads).text);
    Table *table = table_new(title, "Point|>Rate|>flop/B|At|Bytes|Bound by|>Bound|>Share|>Most gain|Remark");
    g_autoptr(GHashTable) doubted = g_hash_table_new(NULL, NULL);
    bool above_level = false, above_ceiling = false, counts_otherwise = false, lacks_ceiling = false;
    g_auto(GStrv) names = points_short_names(points, 44);
    for (guint i = 0; i < points_count(points); i++) {
        const AppPoint *point = points_at(points, i);
        Place place = point_place(point, roofline);
        add_point(table, names[i], point, &place, roofline);
        above_ceiling |= place.exceeded && place.exceeded == place.ceiling;
        above_level |= place.exceeded && place.exceeded != place.ceiling;
        counts_otherwise |= place.counts_otherwise;
        lacks_ceiling |= !place.ceiling && place.level && !place.binding;
        if (place.binding && place.binding->figure->verdict > VERDICT_STABLE &&
            g_hash_table_add(doubted, (void *)place.binding))
            table_sentence(table, "%s is %s, and the bounds from it are no surer.",
                           place.binding->figure->key, verdict_names[place.binding->figure->verdict]);
    }
    if (above_level)
        table_sentence(table,
                       "A point above a level's roof got its data from a faster level (try --level), has "
                       "wrong counts, or ran on more cores or another machine.");
    if (above_ceiling)
        table_sentence(table,
                       "A point above the ceiling uses other instructions (try --precision or --ceiling), "
                       "has wrong counts, or ran on more cores or another machine.");
    if (counts_otherwise)
        table_sentence(table,
                       "Traffic includes write-allocate reads and named bytes do not, so a point may lie "
                       "above a roof that counts the other way.");
    if (lacks_ceiling)
        table_sentence(table,
                       "A point has no bound where a ceiling that the machine lacks could be the limit. "
                       "Give that with --set, or name another with --precision and --ceiling.");
    for (guint i = 0; points && i < points->notes->len; i++)
        table_sentence(table, "%s", (const char *)points->notes->pdata[i]);
    return table;
}
