/* The threshold, the warnings and the JSON of a fleet. */
#include "analysis/fleet/acceptance.h"

#include <math.h>

#include "analysis/fleet/absences.h"
#include "fit/scatter.h"
#include "model/selection.h"

enum { MOST_NAMED = 5 };

static Facts *own_circumstances(const Member *member)
{
    return circumstances_of(member->run, member->is_in_job ? member->name : NULL);
}

static Facts *usual_of(const NodeGroup *group)
{
    g_autoptr(GPtrArray) sets = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < group->members->len; i++)
        g_ptr_array_add(sets, own_circumstances(group->members->pdata[i]));
    return circumstances_usual(sets);
}

/* A node far ahead is no fault, but may show that all the others have one. */
static void warn_of_fast_nodes(const Acceptance *acceptance)
{
    g_autoptr(GPtrArray) nodes = fleet_nodes_with(acceptance->fleet, STANDING_FAST);
    const GPtrArray *scores = acceptance->scores;
    for (guint i = scores->len; i-- > 0;) {
        const Score *best = scores->pdata[i];
        if (best->standing != STANDING_FAST)
            continue;
        g_ptr_array_add(
            acceptance->warnings,
            g_strdup_printf("%u node%s far ahead of %s group, most of all %s, at %.2f times the "
                            "median in %s. The hardware may differ, or the other nodes may share a fault.",
                            nodes->len, nodes->len == 1 ? " is" : "s are", nodes->len == 1 ? "its" : "their",
                            best->member->name, best->ratio, figure_name(best->figure).text));
        return;
    }
}

static void warn_of_lone_nodes(const Acceptance *acceptance)
{
    g_autoptr(GString) names = g_string_new(NULL);
    guint count = 0;
    for (guint i = 0; i < acceptance->fleet->groups->len; i++) {
        const NodeGroup *group = acceptance->fleet->groups->pdata[i];
        if (group->members->len == 1 && count++ < MOST_NAMED)
            g_string_append_printf(names, "%s%s (%s)", names->len ? "; " : "",
                                   ((const Member *)group->members->pdata[0])->name, group->hardware);
    }
    if (count > 0)
        g_ptr_array_add(
            acceptance->warnings,
            g_strdup_printf("Not judged, because no other node has the same hardware: %s%s.", names->str,
                            count > MOST_NAMED ? text_of("; and %u more", count - MOST_NAMED).text : ""));
}

Acceptance *acceptance_new(const Fleet *fleet, double threshold, const GPtrArray *warnings)
{
    Acceptance *acceptance = g_new(Acceptance, 1);
    *acceptance =
        (Acceptance){.fleet = fleet,
                     .threshold = threshold,
                     .warnings = g_ptr_array_new_with_free_func(g_free),
                     .scores = g_ptr_array_new(),
                     .usual = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref)};
    for (guint i = 0; i < fleet->groups->len; i++)
        g_hash_table_insert(acceptance->usual, fleet->groups->pdata[i], usual_of(fleet->groups->pdata[i]));
    for (guint i = 0; i < warnings->len; i++)
        g_ptr_array_add(acceptance->warnings, g_strdup(warnings->pdata[i]));
    if (fleet->repeated > 0)
        g_ptr_array_add(acceptance->warnings,
                        g_strdup_printf("%u node%s in several runs; the latest value of each figure counts.",
                                        fleet->repeated, fleet->repeated == 1 ? " is" : "s are"));
    acceptance->absences = absences_find(fleet, acceptance->warnings);
    for (guint i = 0; i < fleet->scores->len; i++)
        g_ptr_array_add(acceptance->scores, fleet->scores->pdata[i]);
    for (guint i = 0; i < acceptance->absences->len; i++)
        g_ptr_array_add(acceptance->scores, &g_array_index(acceptance->absences, Score, i));
    warn_of_lone_nodes(acceptance);
    warn_of_fast_nodes(acceptance);
    return acceptance;
}

void acceptance_free(Acceptance *acceptance)
{
    g_ptr_array_unref(acceptance->warnings);
    g_array_unref(acceptance->absences);
    g_ptr_array_unref(acceptance->scores);
    g_hash_table_unref(acceptance->usual);
    g_free(acceptance);
}

/* The benefit of the doubt, as a merit. A node far behind must not pass on a wide range alone, which a stray
 * process gives it too. It passes on what it was seen to reach, as a link does with its nearest partner. */
static double benefit(const Score *score)
{
    if (score->standing != STANDING_DOUBTFUL)
        return score->standing == STANDING_SLOW ? 0 : scatter_reach_up(score->figure);
    Figure best = {.value = score->figure->best, .unit = score->figure->unit};
    return fmax(0, figure_merit(&best) - figure_merit(score->figure));
}

bool acceptance_fails(const Acceptance *acceptance, const Score *score)
{
    if (!score->figure || isnan(score->ratio))
        return acceptance->threshold > 0 && score->standing == STANDING_MISSING;
    return score->ratio * exp(benefit(score)) < acceptance->threshold;
}

bool acceptance_doubts(const Acceptance *acceptance, const Score *score)
{
    return score->standing == STANDING_DOUBTFUL ||
           (score->standing != STANDING_SLOW && score->ratio < acceptance->threshold);
}

GArray *acceptance_differences(const Acceptance *acceptance, const Score *score)
{
    g_autoptr(GPtrArray) own = own_circumstances(score->member);
    return circumstances_compare(g_hash_table_lookup(acceptance->usual, score->distribution->group), own);
}

bool acceptance_check(const Acceptance *acceptance, GError **error)
{
    g_autoptr(GHashTable) nodes = g_hash_table_new(g_str_hash, g_str_equal);
    const Score *worst = NULL;
    for (guint i = 0; i < acceptance->scores->len; i++) {
        const Score *score = acceptance->scores->pdata[i];
        if (!acceptance_fails(acceptance, score))
            continue;
        g_hash_table_add(nodes, score->member->name);
        worst = worst ? worst : score;
    }
    if (!worst)
        return true;
    guint count = g_hash_table_size(nodes);
    g_autofree char *name = text_printable(worst->member->name);
    return error_set(error, STATUS_THRESHOLD, "%u node%s the threshold of %g: %s %s %s", count,
                     count == 1 ? " misses" : "s miss", acceptance->threshold, name,
                     isnan(worst->ratio) ? "has no" : text_of("is at %.3f in", worst->ratio).text,
                     worst->distribution->key);
}

static json_t *score_to_json(const Acceptance *acceptance, const Score *score)
{
    const Distribution *distribution = score->distribution;
    const Figure *figure = score->figure;
    bool has_range = figure && figure->has_range;
    g_autoptr(GArray) differences = acceptance_differences(acceptance, score);
    return json_pack(
        "{ss ss so so so so so ss ss? ss? ss sb so}", "node", score->member->name, "key", distribution->key,
        "ratio", json_of_number(score->ratio), "value", json_of_number(figure ? figure->value : NAN), "low",
        json_of_number(has_range ? figure->low : NAN), "high", json_of_number(has_range ? figure->high : NAN),
        "median", json_of_number(distribution->median), "unit", unit_names[distribution->example->unit],
        "verdict", figure ? verdict_names[figure->verdict] : NULL, "reason", figure ? figure->reason : NULL,
        "group", distribution->group->hardware, "fails", acceptance_fails(acceptance, score), "differences",
        alterations_to_json(differences, "usual", "own"));
}

static json_t *group_to_json(const NodeGroup *group)
{
    json_t *nodes = json_array(), *figures = json_array();
    for (guint i = 0; i < group->members->len; i++)
        json_array_append_new(nodes, json_string(((const Member *)group->members->pdata[i])->name));
    for (guint i = 0; i < group->distributions->len; i++) {
        const Distribution *one = group->distributions->pdata[i];
        json_array_append_new(
            figures, json_pack("{ss ss si so so so}", "key", one->key, "unit", unit_names[one->example->unit],
                               "nodes", (int)one->usable, "median", json_of_number(one->median), "scatter",
                               json_of_number(one->scatter), "slow_below", json_of_number(one->limit)));
    }
    return json_pack("{ss so so}", "hardware", group->hardware, "nodes", nodes, "figures", figures);
}

json_t *acceptance_to_json(const Acceptance *acceptance)
{
    const Fleet *fleet = acceptance->fleet;
    json_t *outliers = json_array(), *doubtful = json_array(), *missing = json_array(),
           *groups = json_array();
    for (guint i = 0; i < acceptance->scores->len; i++) {
        const Score *score = acceptance->scores->pdata[i];
        if (score->standing == STANDING_SLOW)
            json_array_append_new(outliers, score_to_json(acceptance, score));
        else if (score->standing == STANDING_MISSING)
            json_array_append_new(missing, score_to_json(acceptance, score));
        else if (acceptance_doubts(acceptance, score))
            json_array_append_new(doubtful, score_to_json(acceptance, score));
    }
    for (guint i = 0; i < fleet->groups->len; i++)
        json_array_append_new(groups, group_to_json(fleet->groups->pdata[i]));
    return json_pack("{si so so so so so so}", "nodes", (int)fleet->nodes, "fail_below",
                     json_of_number(acceptance->threshold > 0 ? acceptance->threshold : NAN), "outliers",
                     outliers, "doubtful", doubtful, "missing", missing, "groups", groups, "warnings",
                     json_of_texts(acceptance->warnings));
}
