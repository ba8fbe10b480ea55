/* rafter fit: samples to machine.json. */
#include <string.h>

#include "base/file.h"
#include "cli/arguments.h"
#include "cli/commands/commands.h"
#include "cli/outputs.h"
#include "cli/results.h"

/* A run folder gets its own results. A lone file's go into a folder named after it, so that they replace no
 * others. */
static char *default_folder(const char *samples)
{
    if (g_file_test(samples, G_FILE_TEST_IS_DIR))
        return g_strdup(samples);
    if (file_is_descriptor(samples))
        return g_strdup("piped-fit");
    int stem = (int)(strlen(samples) - (g_str_has_suffix(samples, ".jsonl") ? strlen(".jsonl") : 0));
    return g_strdup_printf("%.*s-fit", stem, samples);
}

bool command_fit(int argc, char **argv, GError **error)
{
    g_autofree char *folder = NULL;
    gboolean json = FALSE;
    const GOptionEntry entries[] = {
        ARGUMENT_TEXT("out", &folder, "DIR",
                      "Where the results go (default: RUN itself, or NAME-fit for NAME.jsonl)"),
        ARGUMENT_JSON(&json),
        ARGUMENTS_END,
    };
    Usage usage = {"RUN",
                   "Fits the samples in RUN, a run folder or one worker's sample file, and writes "
                   "machine.json and the charts.",
                   1, 1};
    g_auto(GStrv) operands = arguments_parse(argc, argv, usage, entries, error);
    if (!operands)
        return false;
    if (!folder)
        folder = default_folder(operands[0]);
    return outputs_check_folder(folder, (Inputs){.files = operands}, error) &&
           results_make(operands[0], folder, json, error);
}
