/* rafter get: one number, alone on standard output. */
#include <math.h>
#include <stdio.h>

#include "cli/arguments.h"
#include "cli/commands/commands.h"
#include "cli/machines.h"
#include "model/doubts.h"

bool command_get(int argc, char **argv, GError **error)
{
    g_auto(GStrv) overrides = NULL;
    const GOptionEntry entries[] = {ARGUMENT_SET(&overrides), ARGUMENTS_END};
    Usage usage = {"MACHINE KEY", "Prints one number in base units: flop/s, B/s, B, s or Hz.", 2, 2};
    g_auto(GStrv) operands = arguments_parse(argc, argv, usage, entries, error);
    g_autoptr(Machine) machine = operands ? machines_open(operands[0], overrides, error) : NULL;
    Key name;
    if (!machine || !key_read(operands[1], &name, error))
        return false;
    const char *key = name.text;
    const MatrixCell *cell = machine_cell(machine, name);
    const Figure *figure = machine_figure(machine, name);
    Figure of_cell =
        cell ? (Figure){.key = key, .value = cell->value, .verdict = cell->verdict, .reason = cell->reason}
             : (Figure){0};
    figure = !figure && cell ? &of_cell : figure;
    double value = figure ? figure->value : facts_number(machine->hardware, key);
    if (isnan(value) && figure)
        return error_set(error, STATUS_BAD_INPUT, "%s is unresolved: %s", key, figure_reason(figure));
    if (isnan(value))
        return error_set(error, STATUS_BAD_INPUT, "%s has no key %s; rafter show --keys lists them",
                         operands[0], key);
    g_autoptr(GPtrArray) doubts = doubts_new();
    doubts_add_run(doubts, machine);
    doubts_add_figure(doubts, figure);
    doubts_warn(doubts);
    printf("%.12g\n", value);
    return true;
}
