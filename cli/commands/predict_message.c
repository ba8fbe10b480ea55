/* rafter predict message: the one-way time of a message, from the ping-pong's segments or its measured curve.
 */
#include <math.h>
#include <stdint.h>

#include "base/json.h"
#include "cli/arguments.h"
#include "cli/commands/commands.h"
#include "cli/flag.h"
#include "cli/machines.h"
#include "model/doubts.h"
#include "model/message_curve.h"
#include "model/segments.h"
#include "plots/table.h"

enum { SCOPE_INTRA, SCOPE_INTER, SCOPE_NOT_GIVEN };

typedef struct {
    const char *scope;
    double bytes, seconds;
    Segments segments;
    const Segment *segment;
    const Curve *followed; /* or NULL, when the time is the segment's */
    bool is_flat;
    GPtrArray *notes;
    Doubts *doubts;
} Message;

/* Any figure between nodes counts, so that half a --set is an error and not a silent answer within the node.
 */
static bool knows_network(const Machine *machine)
{
    return machine_figure(machine, key_of("mpi.inter.latency")) ||
           machine_figure(machine, key_of("mpi.inter.bandwidth"));
}

/* A fit's own figure where the time comes from a segment, and otherwise the one that judges that end of the
 * curve. */
static const Figure *figure_behind(const Machine *machine, const Message *message, const char *member)
{
    const Figure *plain = machine_figure(machine, key_of("mpi.%s.%s", message->scope, member));
    const Figure *own =
        machine_figure(machine, key_of("mpi.%s.segment%td.%s", message->scope,
                                       message->segment - message->segments.segments + 1, member));
    return own && !message->followed && !(plain && plain->source == SOURCE_SET) ? own : plain;
}

static void note_gap(const Curve *times, Message *message)
{
    Point largest = curve_point(times, times->points->len - 1);
    if (message->bytes > largest.x)
        g_ptr_array_add(message->notes,
                        g_strdup_printf("This is extrapolated: the largest message measured was %s.",
                                        quantity_text(largest.x, UNIT_BYTES).text));
    for (guint i = 1; i < times->points->len; i++) {
        Point below = curve_point(times, i - 1), above = curve_point(times, i);
        if (below.x < message->bytes && message->bytes < above.x &&
            above.y / below.y > (1 + MOST_WORST_ERROR) * above.x / below.x)
            g_ptr_array_add(
                message->notes,
                g_strdup_printf(
                    "The time steps from %s to %s somewhere between the measured sizes of %.0f and %.0f B.",
                    quantity_text(below.y, UNIT_SECONDS).text, quantity_text(above.y, UNIT_SECONDS).text,
                    below.x, above.x));
    }
}

static void add_notes(const Machine *machine, Message *message)
{
    const Figure *figures[] = {figure_behind(machine, message, "latency"),
                               figure_behind(machine, message, "bandwidth")};
    message->is_flat = figures[1] && key_word(figures[1]->key, 3).text[0] && segment_is_flat(figures[1]);
    doubts_add_run(message->doubts, machine);
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        if (figures[i] && figures[i]->source == SOURCE_SET)
            g_ptr_array_add(message->notes, g_strdup_printf("%s was given with --set.", figures[i]->key));
        else if (i == 0 || !message->is_flat)
            doubts_add_figure(message->doubts, figures[i]);
    for (guint i = 0; i < message->doubts->len; i++)
        g_ptr_array_add(message->notes, g_strdup_printf("%s.", (const char *)message->doubts->pdata[i]));
    const Curve *measured = machine_curve(machine, key_of("mpi.%s.time", message->scope));
    if (measured && measured->points->len > 0)
        note_gap(measured, message);
}

static void print_json(const Machine *machine, const Message *message)
{
    json_t *notes = json_of_texts(message->notes);
    json_print(json_pack("{ss ss so so so so si ss so}", "machine", machine->name, "scope", message->scope,
                         "size", json_of_number(message->bytes), "seconds", json_of_number(message->seconds),
                         "latency", json_of_number(message->segment->latency), "bandwidth",
                         json_of_number(message->segment->bandwidth), "segment",
                         (int)(message->segment - message->segments.segments) + 1, "from",
                         message->followed ? "curve" : "segments", "notes", notes));
}

static void add_segment_rows(Table *table, const Message *message)
{
    const Segment *segment = message->segment;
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
}

static void print_table(const Machine *machine, const Message *message)
{
    g_autofree char *title = g_strdup_printf(
        "A message of %s %s of %s", quantity_text(message->bytes, UNIT_BYTES).text,
        g_str_equal(message->scope, "inter") ? "between nodes" : "within a node", machine->name);
    g_autoptr(Table) table = table_new(title, "part|>time|from");
    if (message->followed)
        table_sentence(
            table,
            "This is read off the measured curve, which the segments do not follow closely enough. They give "
            "%s.",
            quantity_text(segments_seconds(&message->segments, message->bytes), UNIT_SECONDS).text);
    else
        add_segment_rows(table, message);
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
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free), doubts = doubts_new();
    Message message = {
        .scope = is_inter ? "inter" : "intra", .bytes = (double)bytes, .notes = notes, .doubts = doubts};
    if (!segments_of(machine, key_of("mpi.%s", message.scope).text, "", &message.segments, error))
        return false;
    message.segment = segments_at(&message.segments, message.bytes);
    message.followed = message_curve(machine, key_of("mpi.%s", message.scope).text, "");
    message.seconds = message.followed ? message_curve_seconds(message.followed, message.bytes)
                                       : segments_seconds(&message.segments, message.bytes);
    if (!isfinite(message.seconds))
        return error_set(
            error, STATUS_BAD_INPUT,
            "with a latency of %g and a bandwidth of %g the message never arrives; the ideal is 0 and inf",
            message.segment->latency, message.segment->bandwidth);
    add_notes(machine, &message);
    (json ? print_json : print_table)(machine, &message);
    doubts_warn(doubts);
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
