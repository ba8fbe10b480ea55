/* Picks, names and orders the headline figures. */
#include "plots/headline.h"

#include <math.h>
#include <string.h>

#include "model/roofline.h"
#include "model/selection.h"

enum { MOST_WARNINGS = 5, MOST_SLOW_NODES = 8 };

static Key model_key(const Figure *figure)
{
    return key_of("%s.model", key_word(figure->key, 0).text);
}

static bool is_headline(const Machine *machine, const Figure *figure)
{
    return figure_is_headline(machine, figure) && !key_qualifiers(figure->key)[0];
}

/* Of several devices of one model, the first stands for those that agree with it. */
static bool repeats(const Machine *machine, const GPtrArray *shown, const Figure *figure)
{
    const char *model = facts_text(machine->hardware, model_key(figure).text);
    for (guint i = 0; model && i < shown->len; i++) {
        const Figure *first = shown->pdata[i];
        if (g_strcmp0(model, facts_text(machine->hardware, model_key(first).text)) == 0 &&
            g_str_equal(strchr(first->key, '.'), strchr(figure->key, '.')))
            return figure->verdict <= MAX(first->verdict, VERDICT_STABLE) &&
                   fabs(figure->value / first->value - 1) <= STABLE_RANGE;
    }
    return false;
}

Table *headline_add(Summary *summary)
{
    const Machine *machine = summary->machine;
    Table *table = summary_table(summary, "Headline figures", "figure|>value|>range|verdict");
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    bool has_repeats = false;
    for (guint i = 0; i < machine->figures->len; i++) {
        Figure *figure = machine->figures->pdata[i];
        if (!is_headline(machine, figure))
            continue;
        if (repeats(machine, shown, figure)) {
            has_repeats = true;
            continue;
        }
        g_ptr_array_add(shown, figure);
        table_row(table, "%s", figure_title(figure).text);
        summary_value(table, figure);
        summary_trust(summary, table, figure_title(figure).text, figure);
    }
    if (has_repeats)
        table_sentence(table,
                       "Further devices of one model are listed only where they differ from the first.");
    return table;
}

static guint count_other_doubts(const Machine *machine)
{
    guint count = 0;
    for (guint i = 0; i < machine->figures->len; i++) {
        const Figure *figure = machine->figures->pdata[i];
        count += figure_is(figure, KEY_MAIN) && !key_qualifiers(figure->key)[0] &&
                 figure->verdict == VERDICT_NOISY && !is_headline(machine, figure);
    }
    return count;
}

static bool is_on_node(const char *warning)
{
    return g_str_has_prefix(warning, SLOW_NODE_NOTE);
}

/* Slow nodes have an allowance of their own, so that they and the other warnings do not crowd each other out.
 * Returns how many warnings of that kind it removes. */
static guint drop_warnings(GPtrArray *warnings, bool of_nodes, guint most)
{
    guint count = 0;
    for (guint i = 0; i < warnings->len; i++)
        count += is_on_node(warnings->pdata[i]) == of_nodes;
    guint more = count > most + 1 ? count - most : 0;
    for (guint i = warnings->len, left = more; left > 0;)
        if (is_on_node(warnings->pdata[--i]) == of_nodes) {
            g_ptr_array_remove_index(warnings, i);
            left--;
        }
    return more;
}

void headline_shorten(Summary *summary)
{
    GPtrArray *warnings = summary->warnings ? summary->warnings->sentences : NULL;
    guint more = warnings ? drop_warnings(warnings, false, MOST_WARNINGS) : 0,
          nodes = warnings ? drop_warnings(warnings, true, MOST_SLOW_NODES) : 0;
    if (nodes)
        table_sentence(summary->warnings, "%u more nodes are slow; rafter fleet names them all.", nodes);
    guint doubts = count_other_doubts(summary->machine);
    table_sentence(summary->tables->pdata[summary->tables->len - 1],
                   "rafter show --all has the other figures%s%s.",
                   doubts ? text_of(" (%u noisy)", doubts).text : "",
                   more ? text_of(" and %u more notes", more).text : "");
}
