/* rafter predict trace: the time of a traced program on a machine's network. */
#include "analysis/messages/prediction.h"
#include "cli/arguments.h"
#include "cli/commands/commands.h"
#include "cli/flag.h"
#include "cli/machines.h"
#include "formats/trace/trace_file.h"

static bool predict(const Machine *machine, const char *path, PredictionChoice choice, bool json,
                    GError **error)
{
    g_autoptr(Trace) trace = trace_file_read(path, NULL, error);
    g_autoptr(Prediction) prediction = trace ? prediction_new(trace, machine, choice, error) : NULL;
    if (!prediction)
        return false;
    for (guint i = 0; i < trace->notes->len; i++)
        g_ptr_array_insert(prediction->notes, (int)i, g_strdup(trace->notes->pdata[i]));
    if (json) {
        json_print(prediction_json(prediction));
    } else {
        g_autoptr(Table) table = prediction_table(prediction);
        table_print(table, stdout);
    }
    doubts_warn(prediction->doubts);
    return true;
}

bool command_predict_trace(int argc, char **argv, GError **error)
{
    static const Option eager_option = {.name = "--eager-limit", .type = OPTION_SIZE, .most = 0x1p50};
    g_autofree char *ranks_flag = NULL, *eager_flag = NULL;
    g_auto(GStrv) overrides = NULL;
    gboolean json = FALSE, is_uncontended = FALSE;
    const GOptionEntry entries[] = {
        ARGUMENT_TEXT("ranks-per-node", &ranks_flag, "p",
                      "Fill nodes with p ranks each, in order (default: as recorded)"),
        ARGUMENT_TEXT("eager-limit", &eager_flag, "S",
                      "Messages of this size or more wait for their receiver (default 32KiB)"),
        ARGUMENT_FLAG("no-contention", &is_uncontended,
                      "Let a node's messages travel side by side at full speed"),
        ARGUMENT_SET(&overrides),
        ARGUMENT_JSON(&json),
        ARGUMENTS_END,
    };
    g_auto(GStrv) operands = arguments_parse(
        argc, argv,
        (Usage){"MACHINE TRACE", "Replays a trace on a machine's network, and predicts its time.", 2, 2},
        entries, error);
    PredictionChoice choice = PREDICTION_DEFAULTS;
    if (!operands ||
        !flag_read_count("--ranks-per-node", ranks_flag, MOST_RANKS, &choice.ranks_per_node, error) ||
        !flag_read(&eager_option, eager_flag, &choice.eager_limit, error))
        return false;
    choice.has_contention = !is_uncontended;
    g_autoptr(Machine) machine = machines_open(operands[0], overrides, error);
    return machine && predict(machine, operands[1], choice, json, error);
}
