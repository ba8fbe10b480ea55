/* The summary of the CPU's ceilings, levels, core types and nodes. */
#include <math.h>

#include "fit/fleet.h"
#include "model/roofline.h"
#include "model/selection.h"
#include "suites/roofs/parts.h"

/* Every node of a small cluster is listed, and of a large one the slowest. */
enum { MOST_NODE_ROWS = 16 };

static const char *const core_types[] = {"performance", "efficiency", "efficiency2", "efficiency3"};

static void add_rate_row(Summary *summary, Table *table, const char *label, const Figure *figure)
{
    table_row(table, "%s", label);
    summary_value(table, figure);
    summary_value(table, figure->threads == 1
                             ? NULL
                             : machine_figure(summary->machine, key_of("%s@threads=1", figure->key)));
    table_cell(table, "%s", figure->per_cycle > 0 ? number_text(figure->per_cycle).text : "-");
    summary_trust(summary, table, label, figure);
    table_cell(table, "%s%s%s", figure->kernel ? figure->kernel : "", figure->isa ? ", " : "",
               figure->isa ? figure->isa : "");
}

static bool is_roof(const Figure *figure, KeyRole role, const char *qualifiers)
{
    return figure_is(figure, role) && g_str_has_prefix(figure->key, "cpu.") &&
           g_str_equal(key_qualifiers(figure->key), qualifiers);
}

static void add_compute(Summary *summary, const char *title, const char *qualifiers)
{
    Table *table =
        summary_table(summary, title, "ceiling|>all threads|>one thread|>flop/cycle|>range|verdict|kernel");
    for (int fp64 = 1; fp64 >= 0; fp64--)
        for (guint i = 0; i < summary->machine->figures->len; i++) {
            const Figure *figure = summary->machine->figures->pdata[i];
            Text precision = key_word(figure->key, 1), ceiling = key_word(figure->key, 2);
            bool is_shown =
                g_str_equal(precision.text, "fp64")
                    ? fp64
                    : !fp64 && (g_str_equal(ceiling.text, "peak") || g_str_equal(ceiling.text, "fma") ||
                                g_str_equal(ceiling.text, "vector"));
            Text label =
                text_of("%s %s", roof_word_label(precision.text).text, roof_word_label(ceiling.text).text);
            if (is_shown && is_roof(figure, KEY_CEILING, qualifiers))
                add_rate_row(summary, table, figure->label ? figure->label : label.text, figure);
        }
    if (!qualifiers[0] && machine_figure(summary->machine, key_of("cpu.int8.peak")))
        table_sentence(
            table, "A multiply-add counts as two operations in every type; INT8's are integer operations.");
}

static void add_size_cells(Summary *summary, Table *table, const char *level, const char *qualifiers)
{
    const Figure *capacity = machine_figure(summary->machine, key_of("cpu.%s.capacity%s", level, qualifiers));
    double reported =
        qualifiers[0] ? NAN : facts_number(summary->machine->hardware, key_of("cpu.%s.size", level).text);
    if (!capacity)
        return;
    table_cell(table, "%s",
               capacity->source == SOURCE_TOPOLOGY ? "no step"
                                                   : quantity_text(capacity->value, UNIT_BYTES).text);
    table_cell(
        table, "%s",
        quantity_text(capacity->source == SOURCE_TOPOLOGY ? capacity->value : reported, UNIT_BYTES).text);
}

static Table *add_levels(Summary *summary, const char *title, const char *qualifiers)
{
    Table *table = summary_table(
        summary, title, "level|>all threads|>one thread|>B/cycle|>range|verdict|kernel|>size|>reported");
    for (guint i = 0; i < summary->machine->figures->len; i++) {
        const Figure *figure = summary->machine->figures->pdata[i];
        Text level = key_word(figure->key, 1);
        if (!is_roof(figure, KEY_LEVEL, qualifiers))
            continue;
        add_rate_row(summary, table, figure->label ? figure->label : roof_word_label(level.text).text,
                     figure);
        add_size_cells(summary, table, level.text, qualifiers);
    }
    return table;
}

static void add_ridge_point(const Machine *machine, Table *table)
{
    g_autoptr(Roofline) roofline = roofline_new(machine, &(RoofChoice){.device = "cpu"}, NULL);
    if (roofline)
        table_sentence(
            table, "Ridge point: a loop whose data is in %s needs %s flop per byte to reach the %s ceiling.",
            roofline->level->label.text, number_text(roofline_ridge_point(roofline)).text,
            roofline->ceiling->label.text);
}

void roofs_remark(const Machine *machine, Table *table)
{
    static const char *const types[] = {"bf16", "fp16", "int8"};
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        const Figure *peak = machine_figure(machine, key_of("cpu.%s.peak", types[i]));
        if (peak)
            g_string_append_printf(
                list, "%s%s %s%s", list->len ? ", " : "", roof_word_label(types[i]).text,
                quantity_text(peak->value, peak->unit).text,
                peak->verdict > VERDICT_STABLE ? text_of(" (%s)", verdict_names[peak->verdict]).text : "");
    }
    if (list->len > 0)
        table_sentence(table, "Narrow peaks: %s.", list->str);
    add_ridge_point(machine, table);
}

static void explain(const Machine *machine, Table *table)
{
    add_ridge_point(machine, table);
    if (facts_text(machine->provenance, "roofs.compiler"))
        table_sentence(table, "Bandwidths count the bytes that a loop loads and stores. Per-cycle rates are "
                              "per thread. A range is where another run's figure should fall.");
}

static void add_nodes(Summary *summary)
{
    const Machine *machine = summary->machine;
    g_autoptr(Fleet) fleet = fleet_new(&machine, 1, NULL);
    g_autoptr(GPtrArray) nodes = scores_by_node(fleet->scores);
    if (nodes->len < 2)
        return;
    Table *table = summary_table(summary, "Nodes, the slowest first",
                                 "node|>FP64 peak|>DRAM|worst figure|>of the median|it is");
    for (guint i = 0; i < MIN(nodes->len, MOST_NODE_ROWS); i++) {
        const Score *worst = ((const GPtrArray *)nodes->pdata[i])->pdata[0];
        const char *node = worst->member->name;
        table_row(table, "%s", node);
        summary_value(table, machine_figure(machine, key_of("cpu.fp64.peak@node=%s", node)));
        summary_value(table, machine_figure(machine, key_of("cpu.dram.bandwidth@node=%s", node)));
        table_cell(table, "%s", figure_name(worst->distribution->example).text);
        table_cell(table, "%s", quantity_text(worst->ratio, UNIT_RATIO).text);
        table_cell(table, "%s", worst->standing == STANDING_SLOW ? "slow" : "");
    }
    if (nodes->len > MOST_NODE_ROWS)
        table_sentence(table, "The other %u nodes are no slower; rafter fleet judges them all.",
                       nodes->len - MOST_NODE_ROWS);
}

void roofs_summarize(Summary *summary)
{
    add_compute(summary, "Compute", "");
    explain(summary->machine, add_levels(summary, "Caches and memory", ""));
    for (size_t i = 0; i < G_N_ELEMENTS(core_types); i++) {
        Text qualifiers = text_of("@core=%s", core_types[i]);
        add_compute(summary, text_of("Compute on the %s cores", core_types[i]).text, qualifiers.text);
        add_levels(summary, text_of("Caches and memory on the %s cores", core_types[i]).text,
                   qualifiers.text);
    }
    add_nodes(summary);
}
