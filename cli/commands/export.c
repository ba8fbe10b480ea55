/* rafter export: a machine's parameters in another tool's format. */
#include "base/file.h"
#include "cli/arguments.h"
#include "cli/commands/commands.h"
#include "cli/machines.h"
#include "cli/outputs.h"
#include "cli/runs.h"
#include "formats/export/writers.h"

static const ExportFormat *choose_format(const char *name, const char *known, const Export *job,
                                         GError **error)
{
    const ExportFormat *format = name ? export_format_find(name) : NULL;
    if (!name)
        error_set(error, STATUS_BAD_INPUT, "export needs --to with one of %s", known);
    else if (!format)
        error_set(error, STATUS_BAD_INPUT, "unknown format \"%s\"; there are %s", name, known);
    else if (job->scope && !format->takes_scope)
        error_set(error, STATUS_BAD_INPUT, "--scope does not apply to %s", format->name);
    else if ((job->roof.device || job->roof.precision) && !format->takes_roof)
        error_set(error, STATUS_BAD_INPUT, "--device and --precision do not apply to %s", format->name);
    else if (job->scope && !g_str_equal(job->scope, "intra") && !g_str_equal(job->scope, "inter"))
        error_set(error, STATUS_BAD_INPUT, "--scope takes intra or inter, not \"%s\"", job->scope);
    else
        return format;
    return NULL;
}

/* One machine at a time, so that any number fit in memory. */
static bool write_all(const ExportFormat *format, Export job, char *const *operands, char *const *overrides,
                      GError **error)
{
    if (operands[1] && !format->takes_many)
        return error_set(error, STATUS_BAD_INPUT,
                         "unexpected argument \"%s\"; only --to table takes several machines", operands[1]);
    g_autoptr(GPtrArray) unfinished = g_ptr_array_new(), names = runs_sift(operands, unfinished);
    for (guint i = 0; i < names->len; i++) {
        g_autoptr(Machine) machine = machines_open(names->pdata[i], overrides, error);
        job.machine = machine;
        if (!machine || !export_write(format, &job, error))
            return false;
    }
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    runs_warn(warnings, UNFINISHED_RUNS, unfinished);
    doubts_warn(warnings);
    return true;
}

bool command_export(int argc, char **argv, GError **error)
{
    g_autofree char *name = NULL, *output = NULL, *scope = NULL, *device = NULL, *precision = NULL,
                    *known = export_format_names();
    g_auto(GStrv) overrides = NULL;
    const GOptionEntry entries[] = {
        ARGUMENT_TEXT("to", &name, "FORMAT", known),
        ARGUMENT_OUTPUT(&output, "The file to write (default standard output)"),
        ARGUMENT_TEXT("scope", &scope, "SCOPE",
                      "simgrid: the curve to follow, intra or inter (default inter, if there is one)"),
        ARGUMENT_TEXT("device", &device, "DEVICE", "ert: cpu, or a GPU's number"),
        ARGUMENT_TEXT("precision", &precision, "NAME", "ert: fp64 (default), fp32, bf16, fp16 or int8"),
        ARGUMENT_SET(&overrides),
        ARGUMENTS_END,
    };
    g_auto(GStrv) operands = arguments_parse(
        argc, argv,
        (Usage){"MACHINE...",
                "Writes a machine's parameters for another tool, or many machines' as one table.", 1, -1},
        entries, error);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GPtrArray) doubts = doubts_new();
    Export job = {
        .scope = scope, .roof = {.device = device, .precision = precision}, .text = text, .doubts = doubts};
    const ExportFormat *format = operands ? choose_format(name, known, &job, error) : NULL;
    if (!format || (output && !outputs_spare(output, (Inputs){.machines = operands}, error)))
        return false;
    if (!write_all(format, job, operands, overrides, error) ||
        (output && !file_write(output, text->str, text->len, error)))
        return false;
    if (!output)
        fputs(text->str, stdout);
    doubts_warn(doubts);
    return true;
}
