/* A fleet's tables: the nodes that need attention, then each group's figures. */
#include <math.h>

#include "analysis/fleet/acceptance.h"
#include "model/selection.h"
#include "plots/table.h"

/* Past this many rows a table keeps only each node's worst figure. */
enum { MOST_FULL_ROWS = 2000 };

typedef bool Pick(const Acceptance *acceptance, const Score *score);

static bool is_slow(const Acceptance *acceptance, const Score *score)
{
    return score->standing == STANDING_SLOW;
}

static bool is_missing(const Acceptance *acceptance, const Score *score)
{
    return score->standing == STANDING_MISSING;
}

static Table *add_table(GPtrArray *tables, const char *title, const char *headings)
{
    Table *table = table_new(title, headings);
    g_ptr_array_add(tables, table);
    return table;
}

static Text group_number(const Fleet *fleet, const NodeGroup *group)
{
    guint position = 0;
    g_ptr_array_find(fleet->groups, group, &position);
    return fleet->groups->len > 1 ? text_of("%u", position + 1) : text_of("-");
}

static void add_score_row(const Acceptance *acceptance, Table *table, const Score *score, bool is_first)
{
    const Distribution *distribution = score->distribution;
    const Figure *figure = score->figure;
    Unit unit = distribution->example->unit;
    table_row(table, "%s", is_first ? score->member->name : "");
    table_cell(table, "%s", group_number(acceptance->fleet, distribution->group).text);
    table_cell(table, "%s", figure_name(distribution->example).text);
    table_cell(table, "%s", isnan(score->ratio) ? "-" : text_of("%.3f", score->ratio).text);
    table_cell(table, "%s", quantity_text(figure ? figure->value : NAN, unit).text);
    table_cell(table, "%s", figure ? figure_range_text(figure).text : "-");
    table_cell(table, "%s", quantity_text(distribution->median, unit).text);
    table_cell(table, "%s",
               !figure                            ? "not measured"
               : figure->verdict > VERDICT_STABLE ? verdict_names[figure->verdict]
                                                  : "");
    table_cell(table, "%s", acceptance_fails(acceptance, score) ? "FAILS" : "");
}

static void say_differences(const Acceptance *acceptance, Table *table, const Score *score)
{
    g_autoptr(GArray) differences = acceptance_differences(acceptance, score);
    for (guint i = 0; i < differences->len; i++) {
        Alteration *one = &g_array_index(differences, Alteration, i);
        *one = (Alteration){one->key, one->after, one->before};
    }
    g_autofree char *text = alterations_text(differences, "where most have");
    if (text[0])
        table_sentence(table, "%s has %s.", score->member->name, text);
}

static void say_unresolved(Table *table, const Score *score)
{
    if (score->figure && score->figure->verdict == VERDICT_UNRESOLVED)
        table_sentence(table, "%s of %s is unresolved: %s.", figure_name(score->figure).text,
                       score->member->name, figure_reason(score->figure));
}

static Table *add_nodes(const Acceptance *acceptance, GPtrArray *tables, const char *title, Pick *pick)
{
    g_autoptr(GPtrArray) scores = g_ptr_array_new();
    for (guint i = 0; i < acceptance->scores->len; i++)
        if (pick(acceptance, acceptance->scores->pdata[i]))
            g_ptr_array_add(scores, acceptance->scores->pdata[i]);
    if (scores->len == 0)
        return NULL;
    g_autoptr(GPtrArray) nodes = scores_by_node(scores);
    Table *table = add_table(tables, text_of("%s: %u", title, nodes->len).text,
                             "node|>group|figure|>ratio|>value|>range|>median|verdict|threshold");
    bool is_full = scores->len <= MOST_FULL_ROWS;
    for (guint i = 0; i < nodes->len; i++) {
        const GPtrArray *own = nodes->pdata[i];
        for (guint k = 0; k < (is_full ? own->len : 1); k++) {
            add_score_row(acceptance, table, own->pdata[k], k == 0);
            say_unresolved(table, own->pdata[k]);
        }
        say_differences(acceptance, table, own->pdata[0]);
    }
    if (!is_full)
        table_sentence(table, "Only each node's worst figure is listed; --json has all %u.", scores->len);
    return table;
}

static void add_distribution_row(Table *table, const Distribution *distribution)
{
    const Score *worst = NULL, *best = NULL;
    guint slow = 0;
    for (guint i = 0; i < distribution->scores->len; i++) {
        const Score *score = &g_array_index(distribution->scores, Score, i);
        slow += score->standing == STANDING_SLOW;
        if (isnan(score->ratio))
            continue;
        worst = worst && worst->ratio <= score->ratio ? worst : score;
        best = best && best->ratio >= score->ratio ? best : score;
    }
    table_row(table, "%s", figure_name(distribution->example).text);
    table_cell(table, "%u", distribution->usable);
    table_cell(table, "%s", quantity_text(distribution->median, distribution->example->unit).text);
    table_cell(table, "%s", quantity_text(distribution->scatter, UNIT_RATIO).text);
    if (!worst || !best)
        return;
    table_cell(table, "%.3f", worst->ratio);
    table_cell(table, "%.3f", best->ratio);
    table_cell(table, "%.3f", distribution->limit);
    table_cell(table, "%u", slow);
}

static void add_group(const Fleet *fleet, GPtrArray *tables, guint position)
{
    const NodeGroup *group = fleet->groups->pdata[position];
    g_autofree char *hardware = text_printable(group->hardware);
    g_autofree char *title = g_strdup_printf(
        "%s%u nodes with %s", fleet->groups->len > 1 ? text_of("Group %u: ", position + 1).text : "",
        group->members->len, hardware);
    Table *table = add_table(tables, title, "figure|>nodes|>median|>scatter|>worst|>best|>slow below|>slow");
    for (guint i = 0; i < group->distributions->len; i++)
        add_distribution_row(table, group->distributions->pdata[i]);
    if (position == 0)
        table_sentence(table, "Ratios are to the group's median, and below 1 is worse, for times too.");
    if (group->members->len == 2)
        table_sentence(table, "Of two nodes, the faster stands for the median.");
}

GPtrArray *acceptance_tables(const Acceptance *acceptance)
{
    const Fleet *fleet = acceptance->fleet;
    GPtrArray *tables = g_ptr_array_new_with_free_func((GDestroyNotify)table_free);
    if (!add_nodes(acceptance, tables, "Slow nodes", is_slow))
        table_sentence(add_table(tables, "Slow nodes: 0", NULL),
                       "None of the %u nodes is shown to be slower than its group.", fleet->nodes);
    Table *doubtful = add_nodes(acceptance, tables, "Nodes to measure again", acceptance_doubts);
    if (doubtful)
        table_sentence(doubtful,
                       "These are behind, but their own range or their group's scatter could explain it.");
    add_nodes(acceptance, tables, "Nodes that lack a figure", is_missing);
    for (guint i = 0; i < fleet->groups->len; i++)
        if (((const NodeGroup *)fleet->groups->pdata[i])->members->len > 1)
            add_group(fleet, tables, i);
    Table *warnings = acceptance->warnings->len ? add_table(tables, "Warnings", NULL) : NULL;
    for (guint i = 0; i < acceptance->warnings->len; i++)
        table_sentence(warnings, "%s", (const char *)acceptance->warnings->pdata[i]);
    return tables;
}
