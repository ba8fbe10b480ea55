/* rafter place: an order of the ranks that keeps bytes on the node, and the launcher's file for it. */
#include <string.h>

#include "analysis/messages/input.h"
#include "analysis/placement/hosts.h"
#include "analysis/placement/order_files.h"
#include "analysis/placement/summary_placement.h"
#include "base/file.h"
#include "cli/arguments.h"
#include "cli/commands/commands.h"
#include "cli/flag.h"
#include "cli/machines.h"
#include "cli/outputs.h"
#include "common/size.h"

#define MOST_HOSTS_BYTES (64 * MIB)

typedef struct {
    char *per_node, *to, *hosts, *output, *machine;
    GStrv overrides;
    gboolean json;
} Flags;

static void flags_clear(Flags *flags)
{
    g_free(flags->per_node);
    g_free(flags->to);
    g_free(flags->hosts);
    g_free(flags->output);
    g_free(flags->machine);
    g_strfreev(flags->overrides);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Flags, flags_clear)

/* All NULL when no file is asked for. */
typedef struct {
    const OrderFile *format;
    const char *path;
    bool is_named;
    GPtrArray *hosts;
} Target;

static void target_clear(Target *target)
{
    g_clear_pointer(&target->hosts, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Target, target_clear)

static bool read_hosts(const Flags *flags, Target *target, GError **error)
{
    if (!flags->hosts)
        return !target->format || target->format->hosts != HOSTS_NEEDED ||
               error_set(
                   error, STATUS_BAD_INPUT,
                   "--to slurm needs --hosts FILE; inside the job, scontrol show hostnames >FILE writes one");
    if (!target->format)
        return error_set(error, STATUS_BAD_INPUT, "--hosts needs --to openmpi or --to slurm");
    g_autofree char *text = file_read_text(flags->hosts, MOST_HOSTS_BYTES, error);
    target->hosts = text ? hosts_parse(flags->hosts, text, error) : NULL;
    return target->hosts != NULL;
}

static bool find_target(const Flags *flags, const char *input, Target *target, GError **error)
{
    static const Option to_option = {.name = "--to", .type = OPTION_CHOICE, .choices = ORDER_FILE_CHOICES};
    int choice = 0;
    if (!flag_read(&to_option, flags->to, &choice, error))
        return false;
    if (flags->to || (flags->output && !flags->hosts)) {
        const OrderFile *format = &order_files[choice];
        *target =
            (Target){format, flags->output ? flags->output : format->usual_name, flags->output != NULL, NULL};
        g_auto(GStrv) sources = input_sources(input);
        if (!outputs_spare(target->path, (Inputs){(char *[]){flags->machine, NULL}, sources}, error) ||
            !outputs_spare(target->path, (Inputs){NULL, (char *[]){flags->hosts, NULL}}, error))
            return false;
    }
    return read_hosts(flags, target, error);
}

static bool may_replace(const Target *target, const char *text, GError **error)
{
    if (target->is_named || file_is_ours(target->path, "\\A" ORDER_FILE_MARK))
        return true;
    g_autofree char *old = g_file_test(target->path, G_FILE_TEST_IS_REGULAR)
                               ? file_read_text(target->path, strlen(text), NULL)
                               : NULL;
    return g_strcmp0(old, text) == 0 ||
           error_set(error, STATUS_BAD_INPUT, "%s is there already; to replace it, name it with -o",
                     target->path);
}

static bool write_target(const Target *target, const Placement *placement, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    target->format->write(text, placement, target->hosts);
    return may_replace(target, text->str, error) && file_write(target->path, text->str, text->len, error);
}

static char *usage_of(const Target *target, const Placement *placement)
{
    bool is_plain = !target->path[strspn(target->path, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "._-/")];
    g_autofree char *path = is_plain ? g_strdup(target->path) : g_shell_quote(target->path);
    g_autofree char *start = target->format->usage(placement, path);
    g_autofree char *line = g_strconcat(start, " PROGRAM", NULL);
    return text_printable(line);
}

static void print_summary(const PlacementSummary *summary, const Target *target, bool is_json)
{
    g_autoptr(GPtrArray) notes = placement_notes(summary);
    g_autofree char *usage = target->format ? usage_of(target, summary->placement) : NULL;
    g_autofree char *path = target->format ? text_printable(target->path) : NULL;
    if (target->format && target->format->hosts == HOSTS_OPTIONAL && !target->hosts)
        g_ptr_array_add(
            notes,
            g_strdup(
                "The file names nodes by their place in the job, which works only inside a batch system's "
                "allocation; --hosts puts their names in."));
    if (is_json) {
        json_t *object = placement_json(summary, notes);
        json_object_update_new(object, json_pack("{ss? ss?}", "file", path, "usage", usage));
        json_print(object);
        return;
    }
    g_autoptr(Table) table = placement_table(summary, notes);
    if (!target->format && !g_str_equal(summary->placement->method, "block"))
        table_sentence(table, "To write it for a launcher, add --to cray, --to openmpi or --to slurm.");
    table_print(table, stdout);
    if (target->format)
        printf("Wrote %s for %s. Start the program with:\n  %s\n", path, target->format->launcher, usage);
}

static bool place(const Flags *flags, const char *input, uint32_t per_node, const Target *target,
                  GError **error)
{
    g_autoptr(Machine) machine =
        flags->machine ? machines_open(flags->machine, flags->overrides, error) : NULL;
    g_autoptr(GPtrArray) doubts = doubts_new();
    PlacementSummary summary = {.machine = machine, .doubts = doubts};
    if (flags->machine && (!machine || !network_of(machine, &summary.network, doubts, error)))
        return false;
    g_autoptr(Traffic) traffic = input_traffic(input, error);
    if (!traffic)
        return false;
    uint32_t nodes = (traffic->ranks + per_node - 1) / per_node;
    if (target->hosts && target->hosts->len < nodes)
        return error_set(error, STATUS_BAD_INPUT,
                         "%s names %u host%s, and %u ranks with %u on a node need %u", flags->hosts,
                         target->hosts->len, target->hosts->len == 1 ? "" : "s", traffic->ranks, per_node,
                         nodes);
    g_autoptr(Placement) placement = placement_find(traffic, per_node);
    if (target->format && !write_target(target, placement, error))
        return false;
    summary.traffic = traffic;
    summary.placement = placement;
    print_summary(&summary, target, flags->json);
    doubts_warn(doubts);
    return true;
}

bool command_place(int argc, char **argv, GError **error)
{
    g_auto(Flags) flags = {.json = FALSE};
    const GOptionEntry entries[] = {
        ARGUMENT_TEXT("ranks-per-node", &flags.per_node, "P", "How many ranks a node takes"),
        ARGUMENT_TEXT("to", &flags.to, "LAUNCHER", "Write the order for cray, openmpi or slurm"),
        ARGUMENT_TEXT("hosts", &flags.hosts, "FILE", "The names of the job's nodes; slurm needs them"),
        ARGUMENT_OUTPUT(
            &flags.output,
            "The launcher's file (default: MPICH_RANK_ORDER, rafter.rankfile or rafter.hostfile)"),
        ARGUMENT_TEXT("machine", &flags.machine, "MACHINE", "Say what time the order saves on its network"),
        ARGUMENT_SET(&flags.overrides),
        ARGUMENT_JSON(&flags.json),
        ARGUMENTS_END,
    };
    Usage usage = {"INPUT",
                   "Finds a rank order that keeps bytes on the node, from a trace or a communication matrix.",
                   1, 1};
    g_auto(GStrv) operands = arguments_parse(argc, argv, usage, entries, error);
    int per_node = 0;
    if (!operands ||
        !flag_read_count("--ranks-per-node", flags.per_node, TRAFFIC_MOST_RANKS, &per_node, error))
        return false;
    if (per_node == 0)
        return error_set(error, STATUS_BAD_INPUT,
                         "rafter place needs --ranks-per-node, such as --ranks-per-node 64");
    if (flags.overrides && !flags.machine)
        return error_set(error, STATUS_BAD_INPUT, "--set needs --machine");
    g_auto(Target) target = {.format = NULL};
    return find_target(&flags, operands[0], &target, error) &&
           place(&flags, operands[0], (uint32_t)per_node, &target, error);
}
