/* Block order beside the new one. */
#include "analysis/placement/summary_placement.h"

#include <math.h>

#include "analysis/placement/halves.h"

static void add_machine_notes(const PlacementSummary *summary, GPtrArray *notes)
{
    g_ptr_array_add(notes,
                    g_strdup("The time is that of the slowest rank's messages or of the busiest node's link. "
                             "Where messages overlap computation, the run gains less."));
    if (isnan(summary->traffic->count))
        g_ptr_array_add(notes,
                        g_strdup("The input does not count messages, so the time leaves out their latency."));
    else if (!summary->network.knows_pair)
        g_ptr_array_add(notes,
                        g_strdup("The machine has no mpi.inter.latency, so the time leaves out latency."));
    if (!summary->network.knows_within)
        g_ptr_array_add(
            notes,
            g_strdup("The machine has no mpi.intra figures, so messages within a node count as free."));
    if (!summary->network.is_from_ring)
        g_ptr_array_add(notes, g_strdup("A node's link is taken to carry one pair's rate each way; "
                                        "mpi.inter.ring.bandwidth would give its own."));
    for (guint i = 0; i < summary->doubts->len; i++)
        g_ptr_array_add(notes, g_strdup_printf("%s.", (const char *)summary->doubts->pdata[i]));
}

GPtrArray *placement_notes(const PlacementSummary *summary)
{
    GPtrArray *notes = g_ptr_array_new_with_free_func(g_free);
    const Placement *placement = summary->placement;
    if (placement->nodes > 1 && placement->ranks % placement->per_node)
        g_ptr_array_add(notes, g_strdup_printf("The last node gets only %u of the ranks.",
                                               placement->ranks % placement->per_node));
    for (guint i = 0; i < summary->traffic->notes->len; i++)
        g_ptr_array_add(notes, g_strdup(summary->traffic->notes->pdata[i]));
    if (halves_library_missing && placement->before.bytes > 0)
        g_ptr_array_add(notes, g_strdup(halves_library_missing));
    if (summary->machine)
        add_machine_notes(summary, notes);
    return notes;
}

static double share_of(const PlacementSummary *summary, OffNode off)
{
    return summary->traffic->bytes > 0 ? off.bytes / summary->traffic->bytes : 0;
}

static void add_row(Table *table, const char *label, double before, double after, Unit unit)
{
    table_row(table, "%s", label);
    for (int i = 0; i < 2; i++) {
        double value = i ? after : before;
        table_cell(table, "%s",
                   unit == UNIT_RATIO   ? text_of("%.1f%%", 100 * value).text
                   : unit == UNIT_COUNT ? text_of("%.0f", value).text
                                        : quantity_text(value, unit).text);
    }
}

static void describe_method(Table *table, const PlacementSummary *summary)
{
    const Placement *placement = summary->placement;
    if (summary->traffic->bytes == 0)
        table_sentence(table, "No rank sent bytes to another, so block order stays.");
    else if (placement->nodes == 1)
        table_sentence(table, "All ranks fit on one node, so block order stays.");
    else if (g_str_equal(placement->method, "block"))
        table_sentence(table, "No order was found that beats block order, so that stays.");
    else if (g_str_equal(placement->method, "tiling"))
        table_sentence(table, "The new order gives each node a tile of the grid: %s.", placement->grid.text);
    else
        table_sentence(table, "The new order comes from %s.",
                       g_str_equal(placement->method, "bisection")
                           ? "halving the graph of the ranks until each part fits a node"
                           : "exchanging ranks between the nodes of block order");
}

static void describe_saving(Table *table, const PlacementSummary *summary)
{
    Saving saving = saving_of(&summary->network, summary->traffic, summary->placement);
    add_row(table, "time in messages", saving.before, saving.after, UNIT_SECONDS);
    QuantityText change = quantity_text(fabs(saving.before - saving.after), UNIT_SECONDS);
    if (saving.after < saving.before)
        table_sentence(table, "On %s it saves about %s.", summary->machine->name, change.text);
    else if (saving.after > saving.before)
        table_sentence(table,
                       "On %s it costs about %s more, because of its slowest rank or node: keep block order.",
                       summary->machine->name, change.text);
    else
        table_sentence(table, "On %s it saves no time.", summary->machine->name);
}

Table *placement_table(const PlacementSummary *summary, const GPtrArray *notes)
{
    const Placement *placement = summary->placement;
    OffNode before = placement->before, after = placement->after;
    Table *table =
        table_new(text_of("%u rank%s on %u node%s of %u", placement->ranks, placement->ranks == 1 ? "" : "s",
                          placement->nodes, placement->nodes == 1 ? "" : "s", placement->per_node)
                      .text,
                  "between nodes|>block order|>new order");
    add_row(table, "share of the bytes", share_of(summary, before), share_of(summary, after), UNIT_RATIO);
    add_row(table, "bytes", before.bytes, after.bytes, UNIT_BYTES);
    add_row(table, "bytes of the busiest node", before.busiest_node, after.busiest_node, UNIT_BYTES);
    if (!isnan(before.count))
        add_row(table, "messages", before.count, after.count, UNIT_COUNT);
    describe_method(table, summary);
    if (summary->machine)
        describe_saving(table, summary);
    for (guint i = 0; i < notes->len; i++)
        table_sentence(table, "%s", (const char *)notes->pdata[i]);
    return table;
}

json_t *placement_json(const PlacementSummary *summary, const GPtrArray *notes)
{
    const Placement *placement = summary->placement;
    Saving saving =
        summary->machine ? saving_of(&summary->network, summary->traffic, placement) : (Saving){NAN, NAN};
    json_t *order = json_array();
    for (uint32_t slot = 0; slot < placement->ranks; slot++)
        json_array_append_new(order, json_integer(placement->order[slot]));
    return json_pack("{si si si so so so ss ss? so so so sb so so}", "ranks", (int)placement->ranks,
                     "ranks_per_node", (int)placement->per_node, "nodes", (int)placement->nodes, "bytes",
                     json_of_number(summary->traffic->bytes), "off_node_before",
                     json_of_number(share_of(summary, placement->before)), "off_node_after",
                     json_of_number(share_of(summary, placement->after)), "method", placement->method,
                     "machine", summary->machine ? summary->machine->name : NULL, "seconds_before",
                     json_of_number(saving.before), "seconds_after", json_of_number(saving.after),
                     "seconds_saved", json_of_number(saving.before - saving.after), "partial",
                     summary->traffic->is_partial, "notes", json_of_texts(notes), "order", order);
}
