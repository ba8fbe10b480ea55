/* rafter show: a machine's summary. */
#include "cli/arguments.h"
#include "cli/commands/commands.h"
#include "cli/machines.h"
#include "model/machine_file.h"
#include "plots/summary.h"
#include "suites/suites.h"

static void print_keys(const Machine *machine)
{
    g_autoptr(Table) table = table_new("Keys", "key|>value|>range|verdict|reason");
    for (guint i = 0; i < machine->figures->len; i++) {
        const Figure *figure = machine->figures->pdata[i];
        table_row(table, "%s", figure->key);
        summary_value(table, figure);
        table_cell(table, "%s", figure_range_text(figure).text);
        table_cell(table, "%s",
                   figure->verdict ? verdict_names[figure->verdict] : source_names[figure->source]);
        table_cell(table, "%s", figure->reason ? figure->reason : "");
    }
    table_print(table, stdout);
}

static void print_all(const Machine *machine)
{
    g_autoptr(Summary) summary = summary_of(machine);
    summary_print(summary, stdout);
}

bool command_show(int argc, char **argv, GError **error)
{
    gboolean json = FALSE, keys = FALSE, all = FALSE;
    g_auto(GStrv) overrides = NULL;
    const GOptionEntry entries[] = {
        ARGUMENT_FLAG("all", &all, "Every suite's tables, and not just the headline figures"),
        ARGUMENT_FLAG("keys", &keys, "List every key instead"), ARGUMENT_JSON(&json),
        ARGUMENT_SET(&overrides), ARGUMENTS_END};
    g_auto(GStrv) operands =
        arguments_parse(argc, argv, (Usage){"MACHINE", "Prints a machine's summary.", 1, 1}, entries, error);
    g_autoptr(Machine) machine = operands ? machines_open(operands[0], overrides, error) : NULL;
    if (!machine)
        return false;
    if (json)
        json_print(machine_to_json(machine));
    else if (keys)
        print_keys(machine);
    else if (all)
        print_all(machine);
    else
        suites_print_summary(machine, stdout);
    return true;
}
