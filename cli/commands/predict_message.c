/* rafter predict message: the one-way time of a message, from the segmented ping-pong fit. */
#include <math.h>
#include <stdint.h>

#include "base/json.h"
#include "cli/arguments.h"
#include "cli/commands/commands.h"
#include "cli/flag.h"
#include "cli/machines.h"
#include "model/segments.h"
#include "plots/table.h"

enum { SCOPE_INTRA, SCOPE_INTER, SCOPE_NOT_GIVEN };

typedef struct {
    const char *scope;
    double bytes, seconds;
    Segments segments;
    const Segment *segment;
    bool is_flat;
    GPtrArray *notes;
} Message;

/* Any figure between nodes counts, so that half a --set is an error and not a silent answer within the node.
 */
static bool knows_network(const Machine *machine)
{
    return machine_figure(machine, key_of("mpi.inter.latency")) ||
           machine_figure(machine, key_of("mpi.inter.bandwidth"));
}

static void add_notes(const Machine *machine, Message *message)
{
    static const char *const members[] = {"latency", "bandwidth"};
    for (size_t i = 0; i < G_N_ELEMENTS(members); i++) {
        const Figure *figure = machine_figure(machine, key_of("mpi.%s.%s", message->scope, members[i]));
        const Figure *own =
            machine_figure(machine, key_of("mpi.%s.segment%td.%s", message->scope,
                                           message->segment - message->segments.segments + 1, members[i]));
        if (own && !(figure && figure->source == SOURCE_SET))
            figure = own;
        message->is_flat |= figure == own && segment_is_flat(own);
        if (figure && figure->source == SOURCE_SET)
            g_ptr_array_add(message->notes, g_strdup_printf("%s was given with --set.", figure->key));
        else if (figure && figure->verdict > VERDICT_STABLE)
            g_ptr_array_add(message->notes,
                            g_strdup_printf("%s is %s%s%s.", figure->key, verdict_names[figure->verdict],
                                            figure->reason ? ": " : "",
                                            figure->reason ? figure->reason : ""));
    }
    const Curve *measured = machine_curve(machine, key_of("mpi.%s.time", message->scope));
    double largest =
        measured && measured->points->len ? curve_point(measured, measured->points->len - 1).x : INFINITY;
    if (message->bytes > largest)
        g_ptr_array_add(message->notes,
                        g_strdup_printf("This is extrapolated: the largest message measured was %s.",
                                        quantity_text(largest, UNIT_BYTES).text));
}

static void print_json(const Machine *machine, const Message *message)
{
    json_t *notes = json_array();
    for (guint i = 0; i < message->notes->len; i++)
        json_array_append_new(notes, json_string(message->notes->pdata[i]));
    json_print(json_pack("{ss ss so so so so si so}", "machine", machine->name, "scope", message->scope,
                         "size", json_of_number(message->bytes), "seconds", json_of_number(message->seconds),
                         "latency", json_of_number(message->segment->latency), "bandwidth",
                         json_of_number(message->segment->bandwidth), "segment",
                         (int)(message->segment - message->segments.segments) + 1, "notes", notes));
}

static void print_table(const Machine *machine, const Message *message)
{
    const Segment *segment = message->segment;
    g_autofree char *title = g_strdup_printf(
        "A message of %s %s of %s", quantity_text(message->bytes, UNIT_BYTES).text,
        g_str_equal(message->scope, "inter") ? "between nodes" : "within a node", machine->name);
    g_autoptr(Table) table = table_new(title, "part|>time|from");
    table_row(table, "latency");
    table_cell(table, "%s", quantity_text(segment->latency, UNIT_SECONDS).text);
    if (message->segments.count > 1)
        table_cell(table, "segment %td of %d, which starts at %s", segment - message->segments.segments + 1,
                   message->segments.count, quantity_text(segment->from, UNIT_BYTES).text);
    table_row(table, "transfer");
    table_cell(table, "%s", quantity_text(message->seconds - segment->latency, UNIT_SECONDS).text);
    if (message->is_flat)
        table_cell(table, "a flat segment");
    else
        table_cell(table, "a bandwidth of %s",
                   isinf(segment->bandwidth) ? "inf"
                                             : quantity_text(segment->bandwidth, UNIT_BYTES_PER_SECOND).text);
    table_row(table, "one way");
    table_cell(table, "%s", quantity_text(message->seconds, UNIT_SECONDS).text);
    if (message->bytes > 0 && message->seconds > 0)
        table_cell(table, "%s in effect",
                   quantity_text(message->bytes / message->seconds, UNIT_BYTES_PER_SECOND).text);
    for (guint i = 0; i < message->notes->len; i++)
        table_sentence(table, "%s", (const char *)message->notes->pdata[i]);
    table_print(table, stdout);
}

static bool predict(const Machine *machine, int scope, uint64_t bytes, bool json, GError **error)
{
    bool is_inter = scope == SCOPE_INTER || (scope == SCOPE_NOT_GIVEN && knows_network(machine));
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    Message message = {.scope = is_inter ? "inter" : "intra", .bytes = (double)bytes, .notes = notes};
    if (!segments_of(machine, key_of("mpi.%s", message.scope).text, "", &message.segments, error))
        return false;
    message.segment = segments_at(&message.segments, message.bytes);
    message.seconds = segments_seconds(&message.segments, message.bytes);
    if (!isfinite(message.seconds))
        return error_set(
            error, STATUS_BAD_INPUT,
            "with a latency of %g and a bandwidth of %g the message never arrives; the ideal is 0 and inf",
            message.segment->latency, message.segment->bandwidth);
    add_notes(machine, &message);
    (json ? print_json : print_table)(machine, &message);
    return true;
}

bool command_predict_message(int argc, char **argv, GError **error)
{
    static const Option size_option = {.name = "--size", .type = OPTION_SIZE, .most = 0x1p50};
    static const Option scope_option = {.name = "--scope", .type = OPTION_CHOICE, .choices = "intra|inter"};
    g_autofree char *size_flag = NULL, *scope_flag = NULL;
    g_auto(GStrv) overrides = NULL;
    gboolean json = FALSE;
    const GOptionEntry entries[] = {
        ARGUMENT_TEXT("size", &size_flag, "S", "The message, such as 4096 or 1MiB"),
        ARGUMENT_TEXT("scope", &scope_flag, "SCOPE",
                      "intra or inter (default: inter where the machine has it)"),
        ARGUMENT_SET(&overrides),
        ARGUMENT_JSON(&json),
        ARGUMENTS_END,
    };
    g_auto(GStrv) operands = arguments_parse(
        argc, argv, (Usage){"MACHINE", "Predicts the one-way time of an MPI message.", 1, 1}, entries, error);
    uint64_t bytes = 0;
    int scope = SCOPE_NOT_GIVEN;
    if (!operands || !flag_read(&size_option, size_flag, &bytes, error) ||
        !flag_read(&scope_option, scope_flag, &scope, error))
        return false;
    if (!size_flag)
        return error_set(error, STATUS_BAD_INPUT, "rafter predict message needs --size, such as --size 1MiB");
    g_autoptr(Machine) machine = machines_open(operands[0], overrides, error);
    return machine && predict(machine, scope, bytes, json, error);
}
