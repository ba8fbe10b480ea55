/* Lays out a lattice Boltzmann prediction as tables and as JSON. */
#include "analysis/lbm/summary_lbm.h"

#include <math.h>

#include "analysis/lbm/lbm_check.h"

/* Lattices of less than this many times the last-level caches get part of their data from there. */
#define LEAST_CACHE_MULTIPLE 2

static double last_cache_bytes(const Machine *machine)
{
    for (int level = MOST_CACHE_LEVELS; level > 0; level--) {
        double bytes = facts_number(machine->hardware, key_of("cpu.l%d.size", level).text);
        if (bytes > 0)
            return bytes * fmax(1, facts_number(machine->hardware, key_of("cpu.l%d.instances", level).text));
    }
    return 0;
}

/* Sentences on why the prediction may not hold, in an array that owns them. */
static GPtrArray *caveats_of(const Machine *machine, const LbmPrediction *prediction)
{
    GPtrArray *caveats = g_ptr_array_new_with_free_func(g_free);
    const LbmLayout *layout = &prediction->layout;
    for (int i = 0; i < prediction->reading_count; i++) {
        const Reading *reading = &prediction->readings[i];
        QuantityText value = quantity_text(reading->value, reading->unit);
        if (reading->is_estimate)
            g_ptr_array_add(caveats, g_strdup_printf("%s has no figure for %d per node; its %s is %s.",
                                                     reading->key.text, layout->ranks_per_node, value.text,
                                                     reading->origin.text));
        if (reading->verdict > VERDICT_STABLE)
            g_ptr_array_add(caveats, g_strdup_printf("%s (%s) is %s.", reading->key.text, value.text,
                                                     verdict_names[reading->verdict]));
    }
    double bytes = lbm_working_set(layout);
    if (bytes < LEAST_CACHE_MULTIPLE * last_cache_bytes(machine))
        g_ptr_array_add(caveats,
                        g_strdup_printf("A node's lattices take only %s, so caches may make a real code "
                                        "faster than the model, which reads them from memory.",
                                        quantity_text(bytes, UNIT_BYTES).text));
    if (bytes > facts_number(machine->hardware, "cpu.dram.size"))
        g_ptr_array_add(caveats, g_strdup_printf("A node's lattices take %s, which is more than its memory.",
                                                 quantity_text(bytes, UNIT_BYTES).text));
    if (layout->ranks % layout->ranks_per_node != 0)
        g_ptr_array_add(caveats, g_strdup("The last node is partly filled; the full ones set the pace."));
    return caveats;
}

static void add_part(Table *table, const LbmPrediction *prediction, Text name, double seconds, Text what)
{
    table_row(table, "%s", name.text);
    table_cell(table, "%s", quantity_text(seconds, UNIT_SECONDS).text);
    table_cell(table, "%s", quantity_text(seconds / prediction->seconds, UNIT_RATIO).text);
    table_cell(table, "%s", what.text);
}

static Text counted(double count, const char *noun)
{
    return text_of("%.0f %s%s", count, noun, count == 1 ? "" : "s");
}

Table *summary_lbm_breakdown(const Machine *machine, const LbmPrediction *prediction)
{
    static const char *const scopes[] = {[LBM_INTER] = "between nodes", [LBM_INTRA] = "within a node"};
    const LbmLayout *layout = &prediction->layout;
    g_autofree char *title =
        g_strdup_printf("D3Q19 lattice Boltzmann on %s: %s on %s, %dx%dx%d cells per rank", machine->name,
                        counted(layout->ranks, "rank").text, counted(lbm_layout_nodes(layout), "node").text,
                        layout->block[0], layout->block[1], layout->block[2]);
    Table *table = table_new(title, "part|>time|>share|from");
    add_part(table, prediction, text_of("computation"), prediction->computation_seconds,
             text_of("%s of memory traffic per rank", quantity_text(prediction->traffic, UNIT_BYTES).text));
    for (int scope = 0; scope < LBM_SCOPES; scope++) {
        const LbmExchange *exchange = &prediction->exchanges[scope];
        if (exchange->faces == 0)
            continue;
        add_part(
            table, prediction, text_of("latency %s", scopes[scope]), exchange->latency_seconds,
            counted(layout->exchanges[0] + layout->exchanges[1] + layout->exchanges[2], "exchange step"));
        add_part(table, prediction, text_of("transfer %s", scopes[scope]), exchange->transfer_seconds,
                 text_of("%s sent per node, %s in all", counted(exchange->faces, "face").text,
                         quantity_text(exchange->bytes, UNIT_BYTES).text));
    }
    add_part(table, prediction, text_of("time step"), prediction->seconds, (Text){""});
    table_sentence(table, "%s million lattice updates per second; %s million without communication.",
                   number_text(prediction->lups / 1e6).text,
                   number_text(prediction->lups_without_communication / 1e6).text);
    LbmRefined refined = lbm_refine(machine, prediction);
    table_sentence(
        table, "Refined: %s million, with %s for halo cells, %s for packing faces and %s within the core.",
        number_text(refined.lups / 1e6).text, quantity_text(refined.halo_seconds, UNIT_SECONDS).text,
        quantity_text(refined.packing_seconds, UNIT_SECONDS).text,
        quantity_text(refined.core_seconds, UNIT_SECONDS).text);
    g_autoptr(GPtrArray) caveats = caveats_of(machine, prediction);
    for (guint i = 0; i < caveats->len; i++)
        table_sentence(table, "%s", (const char *)caveats->pdata[i]);
    return table;
}

Table *summary_lbm_parameters(const LbmPrediction *prediction)
{
    Table *table = table_new("Parameters", "key|>value|origin");
    for (int i = 0; i < prediction->reading_count; i++) {
        const Reading *reading = &prediction->readings[i];
        table_row(table, "%s", reading->key.text);
        table_cell(table, "%s",
                   isinf(reading->value) ? "inf" : quantity_text(reading->value, reading->unit).text);
        table_cell(table, "%s", reading->origin.text);
    }
    return table;
}

static json_t *extent_json(const int extent[LBM_AXES])
{
    return json_pack("[iii]", extent[0], extent[1], extent[2]);
}

json_t *summary_lbm_json(const Machine *machine, const LbmPrediction *prediction)
{
    const LbmLayout *layout = &prediction->layout;
    json_t *parameters = json_array();
    json_t *root =
        json_pack("{ss si si si so so so so so so so}", "machine", machine->name, "ranks", layout->ranks,
                  "ranks_per_node", layout->ranks_per_node, "nodes", lbm_layout_nodes(layout), "cells",
                  json_of_number(layout->cells), "block", extent_json(layout->block), "node_ranks",
                  extent_json(layout->node), "seconds", json_of_number(prediction->seconds), "lups",
                  json_of_number(prediction->lups), "lups_without_communication",
                  json_of_number(prediction->lups_without_communication), "computation_seconds",
                  json_of_number(prediction->computation_seconds));
    for (int scope = 0; scope < LBM_SCOPES; scope++) {
        const LbmExchange *exchange = &prediction->exchanges[scope];
        json_object_set_new(root, lbm_scope_names[scope],
                            json_pack("{so so so so}", "faces", json_of_number(exchange->faces), "bytes",
                                      json_of_number(exchange->bytes), "latency_seconds",
                                      json_of_number(exchange->latency_seconds), "transfer_seconds",
                                      json_of_number(exchange->transfer_seconds)));
    }
    for (int i = 0; i < prediction->reading_count; i++) {
        const Reading *reading = &prediction->readings[i];
        json_array_append_new(parameters,
                              json_pack("{ss so ss ss sb}", "key", reading->key.text, "value",
                                        json_of_number(reading->value), "unit", unit_names[reading->unit],
                                        "origin", reading->origin.text, "estimated", reading->is_estimate));
    }
    g_autoptr(GPtrArray) caveats = caveats_of(machine, prediction);
    LbmRefined refined = lbm_refine(machine, prediction);
    json_object_set_new(root, "refined",
                        json_pack("{so so so so so}", "seconds", json_of_number(refined.seconds), "lups",
                                  json_of_number(refined.lups), "halo_seconds",
                                  json_of_number(refined.halo_seconds), "packing_seconds",
                                  json_of_number(refined.packing_seconds), "core_seconds",
                                  json_of_number(refined.core_seconds)));
    json_object_set_new(root, "parameters", parameters);
    json_object_set_new(root, "notes", json_of_texts(caveats));
    return root;
}

json_t *summary_lbm_scaling_json(const LbmScaling *scaling)
{
    json_t *rows[LBM_SCALING_KINDS] = {json_array(), json_array()};
    for (int kind = 0; kind < LBM_SCALING_KINDS; kind++)
        for (int i = 0; i < scaling->count; i++) {
            const LbmScalingPoint *point = &scaling->points[kind][i];
            json_array_append_new(rows[kind],
                                  json_pack("{si so so so so}", "nodes", scaling->nodes[i], "lups_1d",
                                            json_of_number(point->lups[0]), "lups_2d",
                                            json_of_number(point->lups[1]), "lups_3d",
                                            json_of_number(point->lups[2]), "lups_without_communication",
                                            json_of_number(point->lups_without_communication)));
        }
    return json_pack("{so si so so}", "domain", extent_json(scaling->domain), "cells", scaling->cells,
                     "strong", rows[LBM_STRONG], "weak", rows[LBM_WEAK]);
}

static void add_new_sentences(Table *table, const GPtrArray *sentences)
{
    for (guint i = 0; i < sentences->len; i++)
        if (!g_ptr_array_find_with_equal_func(table->sentences, sentences->pdata[i], g_str_equal, NULL))
            table_sentence(table, "%s", (const char *)sentences->pdata[i]);
}

Table *summary_lbm_checks(const Machine *machine, const GArray *checks, const GPtrArray *notes)
{
    g_autofree char *title = g_strdup_printf(
        "The model of %s against a D3Q19 solver, in million updates per second", machine->name);
    Table *table = table_new(
        title,
        ">ranks|>nodes|>cells per rank|>predicted|>measured|>error|>refined|>in turns|>both|>median|verdict");
    table_sentence(table, "Measured is the fastest time step; the error is (predicted - measured) / "
                          "measured. The next three errors are those of the refined model, of the formula "
                          "with its inputs measured in turns with the solver, and of both together.");
    for (guint i = 0; i < checks->len; i++) {
        const LbmCheck *check = &g_array_index(checks, LbmCheck, i);
        const LbmLayout *layout = &check->prediction.layout;
        table_row(table, "%d", layout->ranks);
        table_cell(table, "%d", lbm_layout_nodes(layout));
        table_cell(table, "%d^3", layout->block[0]);
        table_cell(table, "%s", number_text(check->prediction.lups / 1e6).text);
        table_cell(table, "%s", number_text(check->lups / 1e6).text);
        table_cell(table, "%+.1f%%", check->error * 100);
        const double others[] = {check->refined_lups, check->lups_in_turns, check->refined_lups_in_turns};
        for (size_t k = 0; k < G_N_ELEMENTS(others); k++)
            table_cell(table, "%s",
                       isnan(others[k]) ? "-" : text_of("%+.1f%%", (others[k] / check->lups - 1) * 100).text);
        table_cell(table, "%s", number_text(check->median_lups / 1e6).text);
        table_cell(table, "%s", verdict_names[check->verdict]);
        if (check->reason)
            table_sentence(table, "The solver on %s is %s: %s.", counted(layout->ranks, "rank").text,
                           verdict_names[check->verdict], check->reason);
        g_autoptr(GPtrArray) caveats = caveats_of(machine, &check->prediction);
        add_new_sentences(table, caveats);
    }
    add_new_sentences(table, notes);
    return table;
}

json_t *summary_lbm_checks_json(const Machine *machine, const GArray *checks, const GPtrArray *notes)
{
    json_t *rows = json_array();
    for (guint i = 0; i < checks->len; i++) {
        const LbmCheck *check = &g_array_index(checks, LbmCheck, i);
        json_array_append_new(
            rows,
            json_pack("{si si ss so so so so so so so ss ss? so}", "ranks", check->prediction.layout.ranks,
                      "cells", check->prediction.layout.block[0], "isa", check->isa, "predicted_lups",
                      json_of_number(check->prediction.lups), "measured_lups", json_of_number(check->lups),
                      "median_lups", json_of_number(check->median_lups), "error",
                      json_of_number(check->error), "refined_error",
                      json_of_number(check->refined_lups / check->lups - 1), "error_in_turns",
                      json_of_number(check->lups_in_turns / check->lups - 1), "refined_error_in_turns",
                      json_of_number(check->refined_lups_in_turns / check->lups - 1), "verdict",
                      verdict_names[check->verdict], "reason", check->reason, "prediction",
                      summary_lbm_json(machine, &check->prediction)));
    }
    return json_pack("{ss so so}", "machine", machine->name, "checks", rows, "notes", json_of_texts(notes));
}
