/* Puts points' places into words. */
#include "analysis/kernel/summary_points.h"

#include <math.h>

#include "analysis/kernel/outlook.h"
#include "plots/chart.h"

#define BEATS_MODEL 0.8
enum { MOST_ADVISED = 12 };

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

static void add_outlook(Table *table, const AppPoint *point, const Outlook *outlook)
{
    table_cell(table, "%s", quantity_text(point->seconds, UNIT_SECONDS).text);
    table_cell(table, "%s", outlook->lack ? "-" : gain_text(outlook->gain).text);
    table_cell(table, "%s", point->threads ? text_of("%d", point->threads).text : "-");
}

typedef struct {
    guint position;
    double seconds;
} Timed;

static int by_falling_time(gconstpointer a, gconstpointer b)
{
    double left = ((const Timed *)a)->seconds, right = ((const Timed *)b)->seconds;
    return (left < right) - (left > right);
}

/* For the points that took longest. */
static void add_advice(Table *table, const Points *points, GArray *advised, char *const *names,
                       const Roofline *roofline, const CostModel *model)
{
    g_array_sort(advised, by_falling_time);
    for (guint i = 0; i < MIN(advised->len, MOST_ADVISED); i++) {
        guint position = g_array_index(advised, Timed, i).position;
        Outlook outlook = outlook_of_point(model, points_at(points, position), roofline);
        g_autofree char *changes = outlook_changes(&outlook, model);
        table_sentence(table, "To change in %s: %s.", names[position], changes);
    }
    if (advised->len > MOST_ADVISED)
        table_sentence(table, "rafter predict kernel --json has the advice for the other %u points.",
                       advised->len - MOST_ADVISED);
}

/* What the attainable gains rest on, each said once. */
static void add_caveats(GPtrArray *caveats, const AppPoint *point, const Outlook *outlook,
                        const Roofline *roofline)
{
    int all = roofline->ceiling->figure->threads;
    bool is_on_cpu = g_str_equal(roofline->device.text, "cpu");
    const Text sentences[] = {
        outlook->lack && is_on_cpu ? text_of("A point has no attainable gain where %s.", outlook->lack)
                                   : (Text){""},
        loop_mix_is_known(&outlook->loop) ? (Text){""}
                                          : text_of("A range covers the mixes that a point may have; the "
                                                    "columns read, written and updated give its own."),
        is_on_cpu && all > 1 && point->threads == 0
            ? text_of("A point that states no threads is held against all %d; --threads or a column of that "
                      "name gives them.",
                      all)
            : (Text){""},
        is_on_cpu && point->threads > 0 && point->threads < all
            ? text_of("Bounds are those of all %d threads, and attainable gains those of a point's own.", all)
            : (Text){""},
        outlook->measured_seconds < BEATS_MODEL * outlook->seconds.low
            ? text_of("A point that is much faster than attainable gets its data from a nearer level, or ran "
                      "on more threads or a quieter host.")
            : (Text){""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(sentences); i++)
        if (sentences[i].text[0] &&
            !g_ptr_array_find_with_equal_func(caveats, sentences[i].text, g_str_equal, NULL))
            g_ptr_array_add(caveats, g_strdup(sentences[i].text));
}

static void add_place(Table *table, const AppPoint *point, const Place *place, const Roofline *roofline)
{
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
    Table *table = table_new(title, "Point|>Time|>Attainable gain|>Threads|>Rate|>flop/B|At|Bytes|Bound "
                                    "by|>Bound|>Share|>Most gain|Remark");
    g_autoptr(GHashTable) doubted = g_hash_table_new(NULL, NULL);
    bool above_level = false, above_ceiling = false, counts_otherwise = false, lacks_ceiling = false;
    CostModel model = cost_model_of(roofline->machine);
    g_autoptr(GArray) advised = g_array_new(FALSE, FALSE, sizeof(Timed));
    g_autoptr(GPtrArray) caveats = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) names = points_short_names(points, 44);
    for (guint i = 0; i < points_count(points); i++) {
        const AppPoint *point = points_at(points, i);
        Place place = point_place(point, roofline);
        Outlook outlook = outlook_of_point(&model, point, roofline);
        table_row(table, "%s", names[i]);
        add_outlook(table, point, &outlook);
        add_place(table, point, &place, roofline);
        add_caveats(caveats, point, &outlook, roofline);
        Timed timed = {i, fmax(0, point->seconds)};
        if (!outlook.lack)
            g_array_append_val(advised, timed);
        above_ceiling |= place.exceeded && place.exceeded == place.ceiling;
        above_level |= place.exceeded && place.exceeded != place.ceiling;
        counts_otherwise |= place.counts_otherwise;
        lacks_ceiling |= !place.ceiling && place.level && !place.binding;
        if (place.binding && place.binding->figure->verdict > VERDICT_STABLE &&
            g_hash_table_add(doubted, (void *)place.binding))
            table_sentence(table, "%s is %s, and the bounds from it are no surer.",
                           place.binding->figure->key, verdict_names[place.binding->figure->verdict]);
    }
    add_advice(table, points, advised, names, roofline, &model);
    for (guint i = 0; i < caveats->len; i++)
        table_sentence(table, "%s", (const char *)caveats->pdata[i]);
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
