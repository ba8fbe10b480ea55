/* Places a trace's ranks, replays it on a network, and says what that leaves out. */
#include "analysis/messages/prediction.h"

#include <math.h>

#include "analysis/messages/breakdown.h"

static uint32_t *place(const Trace *trace, int ranks_per_node, Prediction *prediction)
{
    uint32_t *nodes = g_new(uint32_t, trace->size);
    g_autofree uint32_t *counts = g_new0(uint32_t, trace->size);
    for (uint32_t r = 0; r < trace->size; r++) {
        nodes[r] = ranks_per_node ? r / (uint32_t)ranks_per_node : MIN(trace->ranks[r].node, trace->size - 1);
        prediction->nodes += counts[nodes[r]]++ == 0;
        prediction->ranks_per_node = MAX(prediction->ranks_per_node, counts[nodes[r]]);
    }
    return nodes;
}

/* Returns the largest message. */
static uint64_t count_messages(const Trace *trace, const uint32_t *nodes, Prediction *prediction)
{
    uint64_t largest = 0;
    for (uint32_t r = 0; r < trace->size; r++)
        for (guint i = 0; i < trace->ranks[r].operations->len; i++) {
            const Operation *send = rank_operation(&trace->ranks[r], i);
            if (!operation_is_send(send) || send->peer < 0 || send->peer == (int32_t)r)
                continue;
            NetworkScope scope = nodes[r] == nodes[send->peer] ? SCOPE_WITHIN : SCOPE_BETWEEN;
            prediction->bytes[scope] += (double)send->bytes;
            prediction->messages[scope]++;
            largest = MAX(largest, send->bytes);
        }
    return largest;
}

static void share_out(const Trace *trace, const Replayed *replayed, Prediction *prediction)
{
    g_autoptr(Breakdown) recorded = breakdown_of(trace);
    prediction->seconds = replayed->seconds;
    prediction->computing = recorded->mean.outside;
    for (CallKind kind = 0; kind < CALL_KINDS; kind++) {
        prediction->in_calls[kind] = replayed->in_calls[kind] / MAX(recorded->present, 1);
        prediction->recorded_in_calls[kind] = recorded->mean.in_calls[kind];
    }
}

static void say_what_is_left_out(Prediction *prediction, PredictionChoice choice, double kept)
{
    GPtrArray *list = prediction->left_out;
    g_ptr_array_add(list, g_strdup("any change in computation, which keeps its recorded times"));
    g_ptr_array_add(list,
                    g_strdup(choice.has_contention ? "contention beyond a node's own link, and other jobs"
                                                   : "all contention, as --no-contention asks"));
    g_ptr_array_add(list, g_strdup("the processor time that MPI takes from overlapped computation"));
    g_ptr_array_add(list, g_strdup("the library's own choice of collective algorithms"));
    if (kept > 0.001 * prediction->seconds)
        g_ptr_array_add(list,
                        g_strdup_printf("any change in start-up, one-sided, file and other calls without "
                                        "messages, which keep their %s a rank",
                                        quantity_text(kept, UNIT_SECONDS).text));
}

static void add_notes(const Trace *trace, const Machine *machine, PredictionChoice choice,
                      const Replayed *replayed, Prediction *prediction)
{
    if (!choice.ranks_per_node && prediction->nodes == 1 && trace->size > 1 &&
        machine_figure(machine, key_of("mpi.inter.latency")))
        g_ptr_array_add(prediction->notes,
                        g_strdup("All ranks are on one node, as recorded; rafter predict trace "
                                 "--ranks-per-node spreads them over the network."));
    if (replayed->released && !trace->is_partial)
        g_ptr_array_add(
            prediction->notes,
            g_strdup_printf("%" G_GUINT64_FORMAT
                            " calls were let go without waiting, because they would deadlock with an "
                            "eager limit of %s.",
                            replayed->released, quantity_text((double)choice.eager_limit, UNIT_BYTES).text));
    for (guint i = 0; i < prediction->doubts->len; i++)
        g_ptr_array_add(prediction->notes,
                        g_strdup_printf("%s.", (const char *)prediction->doubts->pdata[i]));
}

Prediction *prediction_new(const Trace *trace, const Machine *machine, PredictionChoice choice,
                           GError **error)
{
    if (!replay_is_possible(trace)) {
        error_set(error, STATUS_BAD_INPUT, "the trace cannot be replayed: %s",
                  trace->lacks_calls ? "it has no events of MPI calls"
                                     : "too many of its sends and receives have no other end");
        return NULL;
    }
    g_autoptr(Prediction) prediction = g_new(Prediction, 1);
    *prediction = (Prediction){.machine = g_strdup(machine->name),
                               .ranks = trace->size,
                               .is_partial = trace->is_partial,
                               .recorded_seconds = trace_length(trace),
                               .notes = g_ptr_array_new_with_free_func(g_free),
                               .left_out = g_ptr_array_new_with_free_func(g_free),
                               .doubts = doubts_new()};
    g_autofree uint32_t *nodes = place(trace, choice.ranks_per_node, prediction);
    g_autoptr(Network) network = network_new(machine, prediction->nodes, prediction->ranks_per_node, error);
    if (!network)
        return NULL;
    Replayed replayed =
        replay(trace, (ReplayRules){network, nodes, choice.eager_limit, choice.has_contention});
    share_out(trace, &replayed, prediction);
    network_add_notes(network, count_messages(trace, nodes, prediction), prediction->notes,
                      prediction->doubts);
    add_notes(trace, machine, choice, &replayed, prediction);
    say_what_is_left_out(prediction, choice, replayed.kept / trace->size);
    return g_steal_pointer(&prediction);
}

void prediction_free(Prediction *prediction)
{
    g_free(prediction->machine);
    g_ptr_array_unref(prediction->notes);
    g_ptr_array_unref(prediction->left_out);
    g_ptr_array_unref(prediction->doubts);
    g_free(prediction);
}

static void add_row(Table *table, const char *name, double recorded, double predicted)
{
    table_row(table, "%s", name);
    table_cell(table, "%s", quantity_text(recorded, UNIT_SECONDS).text);
    table_cell(table, "%s", quantity_text(predicted, UNIT_SECONDS).text);
}

Table *prediction_table(const Prediction *prediction)
{
    g_autofree char *title = g_strdup_printf("Predicted on %s: %u rank%s on %u node%s%s", prediction->machine,
                                             prediction->ranks, prediction->ranks == 1 ? "" : "s",
                                             prediction->nodes, prediction->nodes == 1 ? "" : "s",
                                             prediction->is_partial ? ", from a partial trace" : "");
    Table *table = table_new(title, "a rank's mean|>recorded|>predicted");
    add_row(table, "between calls", prediction->computing, prediction->computing);
    for (CallKind kind = 0; kind < CALL_KINDS; kind++)
        if (prediction->in_calls[kind] > 0 || prediction->recorded_in_calls[kind] > 0)
            add_row(table, call_kind_names[kind], prediction->recorded_in_calls[kind],
                    prediction->in_calls[kind]);
    add_row(table, "whole run", prediction->recorded_seconds, prediction->seconds);
    double bytes = prediction->bytes[SCOPE_WITHIN] + prediction->bytes[SCOPE_BETWEEN];
    if (prediction->nodes > 1 && bytes > 0)
        table_sentence(table, "%s of the point-to-point bytes leave their node, in %.0f messages.",
                       quantity_text(prediction->bytes[SCOPE_BETWEEN] / bytes, UNIT_RATIO).text,
                       prediction->messages[SCOPE_BETWEEN]);
    for (guint i = 0; i < prediction->notes->len; i++)
        table_sentence(table, "%s", (const char *)prediction->notes->pdata[i]);
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < prediction->left_out->len; i++)
        g_string_append_printf(list, "%s%s", i ? "; " : "", (const char *)prediction->left_out->pdata[i]);
    table_sentence(table, "Left out: %s.", list->str);
    return table;
}

json_t *prediction_json(const Prediction *prediction)
{
    json_t *parts = json_pack("{so}", "between_calls", json_of_number(prediction->computing));
    for (CallKind kind = 0; kind < CALL_KINDS; kind++)
        json_object_set_new(parts, call_kind_keys[kind], json_of_number(prediction->in_calls[kind]));
    return json_pack("{ss so so si si si sb so so so so so}", "machine", prediction->machine, "seconds",
                     json_of_number(prediction->seconds), "recorded_seconds",
                     json_of_number(prediction->recorded_seconds), "ranks", (int)prediction->ranks, "nodes",
                     (int)prediction->nodes, "ranks_per_node", (int)prediction->ranks_per_node, "partial",
                     prediction->is_partial, "parts", parts, "bytes_between_nodes",
                     json_of_number(prediction->bytes[SCOPE_BETWEEN]), "messages_between_nodes",
                     json_of_number(prediction->messages[SCOPE_BETWEEN]), "left_out",
                     json_of_texts(prediction->left_out), "notes", json_of_texts(prediction->notes));
}
