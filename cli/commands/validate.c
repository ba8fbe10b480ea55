/* rafter validate: holds one of the models against real code. */
#include "cli/arguments.h"
#include "cli/commands/commands.h"
#include "cli/commands/validation.h"
#include "cli/machines.h"

static void validation_clear(Validation *validation)
{
    g_free(validation->model);
    g_free(validation->cells);
    g_free(validation->ranks);
    g_free(validation->threads);
    g_free(validation->launcher);
    g_free(validation->time);
    g_strfreev(validation->samples);
    g_strfreev(validation->overrides);
    g_clear_pointer(&validation->machine, machine_free);
    g_ptr_array_unref(validation->notes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Validation, validation_clear)

bool command_validate(int argc, char **argv, GError **error)
{
    g_auto(Validation) validation = {.notes = g_ptr_array_new_with_free_func(g_free)};
    const GOptionEntry entries[] = {
        ARGUMENT_TEXT("model", &validation.model, "NAME", "lbm (default) or loops"),
        ARGUMENT_TEXT("cells", &validation.cells, "N", "lbm: each rank holds N x N x N cells (default 110)"),
        ARGUMENT_TEXT("ranks", &validation.ranks, "LIST",
                      "lbm: rank counts to run, such as 1,2 (default: one, then one per core of a node)"),
        ARGUMENT_TEXT("threads", &validation.threads, "N",
                      "loops: run on one thread and on N (default: the machine's)"),
        ARGUMENT_TEXT("launcher", &validation.launcher, "CMD",
                      "mpirun, mpiexec, srun or aprun, with its arguments"),
        ARGUMENT_TEXT("time", &validation.time, "SECONDS",
                      "How long to time each rank count (default 5), or the loops (20)"),
        ARGUMENT_LIST("samples", &validation.samples, "FILE",
                      "Run nothing, and use what the worker wrote elsewhere; may be repeated"),
        ARGUMENT_SET(&validation.overrides),
        ARGUMENT_JSON(&validation.json),
        ARGUMENTS_END,
    };
    Usage usage = {"MACHINE",
                   "Runs a D3Q19 solver or plain loops, and compares their speed with the model's.", 1, 1};
    g_auto(GStrv) operands = arguments_parse(argc, argv, usage, entries, error);
    if (!operands)
        return false;
    bool is_loops = g_strcmp0(validation.model, "loops") == 0;
    if (validation.model && !is_loops && !g_str_equal(validation.model, "lbm"))
        return error_set(error, STATUS_BAD_INPUT, "--model takes lbm or loops, not \"%s\"", validation.model);
    if (validation.samples && (validation.cells || validation.ranks || validation.threads ||
                               validation.launcher || validation.time))
        return error_set(
            error, STATUS_BAD_INPUT,
            "--samples runs nothing, so it takes no --cells, --ranks, --threads, --launcher or --time");
    validation.machine = machines_open(operands[0], validation.overrides, error);
    return validation.machine && (is_loops ? validate_loops : validate_lbm)(&validation, error);
}
