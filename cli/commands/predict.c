/* rafter predict: picks the model. */
#include <stdio.h>

#include "cli/commands/commands.h"

static const struct {
    const char *name;
    Command *run;
    const char *summary;
} models[] = {
    {"kernel", command_predict_kernel, "the roofline bound of a loop, or of each of an application's points"},
    {"message", command_predict_message, "the time of one MPI message"},
    {"lbm", command_predict_lbm, "the speed of a D3Q19 lattice Boltzmann code"},
};

bool command_predict(int argc, char **argv, GError **error)
{
    const char *name = argc > 1 ? argv[1] : "";
    for (size_t i = 0; i < G_N_ELEMENTS(models); i++)
        if (g_str_equal(name, models[i].name)) {
            g_autofree char *both = g_strconcat("predict ", name, NULL);
            argv[1] = both;
            return models[i].run(argc - 1, argv + 1, error);
        }
    if (!g_str_equal(name, "--help") && !g_str_equal(name, "-h"))
        return error_set(error, STATUS_BAD_INPUT, "predict needs a model first: kernel, message or lbm");
    puts("Usage: rafter predict MODEL MACHINE [OPTION...]\n");
    for (size_t i = 0; i < G_N_ELEMENTS(models); i++)
        printf("  %-10s %s\n", models[i].name, models[i].summary);
    puts("\nrafter predict MODEL --help lists a model's options.");
    return true;
}
