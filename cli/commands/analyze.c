/* rafter analyze: where the time of MPI traces goes, and what their messages look like. */
#include "analysis/messages/input.h"
#include "cli/analysis_results.h"
#include "cli/arguments.h"
#include "cli/commands/commands.h"
#include "cli/flag.h"
#include "cli/machines.h"
#include "formats/trace/paraver.h"

static bool check_paraver(const char *paraver, GStrv operands, Inputs inputs, GError **error)
{
    g_autofree char *labels = paraver_beside(paraver, ".pcf"), *rows = paraver_beside(paraver, ".row");
    if (operands[1])
        return error_set(error, STATUS_BAD_INPUT, "--paraver writes one trace, and there are %u inputs",
                         g_strv_length(operands));
    return outputs_spare(paraver, inputs, error) && outputs_spare(labels, inputs, error) &&
           outputs_spare(rows, inputs, error) && paraver_check_output(paraver, error);
}

static bool check_outputs(GStrv operands, char *machine, const char *folder, const char *paraver,
                          GError **error)
{
    for (char **operand = operands; *operand; operand++) {
        g_auto(GStrv) sources = input_sources(*operand);
        Inputs inputs = {(char *[]){machine, NULL}, sources};
        if ((folder && !analysis_results_check(folder, inputs, error)) ||
            (paraver && !check_paraver(paraver, operands, inputs, error)))
            return false;
    }
    return true;
}

bool command_analyze(int argc, char **argv, GError **error)
{
    static const Option scaling_option = {
        .name = "--scaling", .type = OPTION_CHOICE, .choices = "strong|weak"};
    g_autofree char *machine_name = NULL, *folder = NULL, *paraver = NULL, *scaling_flag = NULL,
                    *ranks_flag = NULL;
    g_auto(GStrv) overrides = NULL;
    gboolean json = FALSE;
    const GOptionEntry entries[] = {
        ARGUMENT_TEXT("machine", &machine_name, "MACHINE",
                      "Also predict each trace's time on this machine's network"),
        ARGUMENT_TEXT("out", &folder, "DIR", "Write analysis.json, the charts and report.html there"),
        ARGUMENT_TEXT("paraver", &paraver, "FILE.prv", "Write the trace for Paraver's viewer"),
        ARGUMENT_TEXT("scaling", &scaling_flag, "KIND", "strong or weak (default: judged by the total work)"),
        ARGUMENT_TEXT("extrapolate", &ranks_flag, "RANKS",
                      "Extrapolate to this many (default: 2, 4 and 8 times the most)"),
        ARGUMENT_SET(&overrides),
        ARGUMENT_JSON(&json),
        ARGUMENTS_END,
    };
    g_auto(GStrv) operands =
        arguments_parse(argc, argv,
                        (Usage){"INPUT...",
                                "Explains MPI traces (Rafter's, Paraver's, OTF2) and communication matrices. "
                                "Several traces give a scaling table.",
                                1, -1},
                        entries, error);
    int scaling = SCALING_UNSTATED, ranks = 0;
    if (!operands || !flag_read(&scaling_option, scaling_flag, &scaling, error) ||
        !flag_read_count("--extrapolate", ranks_flag, MOST_RANKS, &ranks, error) ||
        !check_outputs(operands, machine_name, folder, paraver, error))
        return false;
    if (overrides && !machine_name)
        return error_set(error, STATUS_BAD_INPUT, "--set changes a machine, so it needs --machine");
    g_autoptr(Machine) machine = machine_name ? machines_open(machine_name, overrides, error) : NULL;
    if (machine_name && !machine)
        return false;
    g_autoptr(Study) study =
        study_of(operands, (StudyWishes){{machine, paraver}, (ScalingKind)scaling, (uint32_t)ranks}, error);
    if (!study || !analysis_results_give(study, folder, json, stdout, error))
        return false;
    if (paraver)
        fprintf(stderr, "Wrote %s, with its .pcf and .row\n", paraver);
    if (!folder && !json)
        puts("\nWith --out DIR there are also charts and a report.");
    return true;
}
