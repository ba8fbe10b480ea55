/* rafter import: other tools' results to a machine.json. */
#include "formats/import/import.h"

#include <string.h>

#include "base/file.h"
#include "cli/arguments.h"
#include "cli/commands/commands.h"
#include "cli/outputs.h"
#include "model/machine_file.h"
#include "plots/summary.h"
#include "suites/fit_imported.h"
#include "suites/suites.h"

enum { MOST_FILES = 100, MOST_RANKS = 9999999 };

static bool check_output(const char *path, bool is_named, char *const *inputs, GError **error)
{
    if (!is_named && g_file_test(path, G_FILE_TEST_EXISTS))
        return error_set(error, STATUS_BAD_INPUT, "%s exists; to replace it, name it with -o", path);
    return outputs_spare(path, (Inputs){.files = inputs}, error);
}

static bool check_scopes(char **scopes, GError **error)
{
    for (; scopes && *scopes; scopes++) {
        for (char *at = *scopes; *at; at++)
            *at = g_ascii_tolower(*at);
        if (!g_str_equal(*scopes, "intra") && !g_str_equal(*scopes, "inter"))
            return error_set(error, STATUS_BAD_INPUT, "--scope is intra or inter, not \"%s\"", *scopes);
    }
    return true;
}

static bool choose_device(Import *import, const char *device, GError **error)
{
    const char *number =
        g_ascii_strncasecmp(device, "gpu", strlen("gpu")) == 0 ? device + strlen("gpu") : device;
    guint64 index = 0;
    if (g_ascii_strcasecmp(device, "cpu") == 0)
        import->device = "cpu";
    else if (g_ascii_strcasecmp(device, "gpu") == 0 ||
             g_ascii_string_to_unsigned(number, 10, 0, 999, &index, NULL))
        import->device = machine_text(import->machine, "gpu%d", (int)index);
    else
        return error_set(error, STATUS_BAD_INPUT, "--device is cpu or a GPU such as gpu0, not \"%s\"",
                         device);
    return true;
}

/* A flag's one value serves every file that needs it; several go with those files in order. */
typedef struct {
    char **values;
    guint files;
} PerFile;

static guint count_values(const PerFile *flag)
{
    return flag->values ? g_strv_length(flag->values) : 0;
}

static const char *next_value(const PerFile *flag)
{
    guint count = count_values(flag), position = count == 1 ? 0 : flag->files;
    return position < count ? flag->values[position] : NULL;
}

static bool choose_ranks(Import *import, const char *text, GError **error)
{
    guint64 ranks = 0;
    if (text && !g_ascii_string_to_unsigned(text, 10, 2, MOST_RANKS, &ranks, NULL))
        return error_set(error, STATUS_BAD_INPUT, "--ranks is a whole number from 2 to %d, not \"%s\"",
                         MOST_RANKS, text);
    import->ranks = (int)ranks;
    return true;
}

static bool read_file(Import *import, const char *path, GError **error)
{
    g_autofree char *text = file_read_output(path, MOST_IMPORT_BYTES, error);
    if (!text)
        return false;
    g_autofree char *name = g_path_get_basename(path);
    import->file = machine_text(import->machine, "%s", name);
    const char *format = import_add_text(import, text, error);
    if (!format) {
        g_prefix_error(error, "%s: ", path);
        return false;
    }
    g_autofree char *origin = g_strdup_printf("%s (%s)", name, format);
    facts_set_text(import->machine->provenance, text_of("import.file%u", import->files).text, origin);
    return true;
}

static bool read_files(Import *import, char *const *paths, PerFile scopes, PerFile ranks, GError **error)
{
    for (; *paths; paths++) {
        import->scope = next_value(&scopes);
        if (!choose_ranks(import, next_value(&ranks), error) || !read_file(import, *paths, error))
            return false;
        scopes.files += import->takes_scope;
        ranks.files += import->takes_ranks;
    }
    if (count_values(&scopes) > MAX(scopes.files, 1))
        return error_set(error, STATUS_BAD_INPUT,
                         "--scope is given more often than there are files of MPI results");
    if (count_values(&ranks) > 1 && count_values(&ranks) != ranks.files)
        return error_set(error, STATUS_BAD_INPUT,
                         "give --ranks once, or once for each of the %u files with OSU's collectives",
                         ranks.files);
    return import_finish(import, error);
}

static void name_machine(Machine *machine, const char *name, const char *first_path)
{
    g_autofree char *file = file_stem(first_path);
    if (name || !machine->name[0])
        machine->name = machine_text(machine, "%s", name ? name : file);
}

bool command_import(int argc, char **argv, GError **error)
{
    g_autofree char *output = NULL, *name = NULL, *device = NULL;
    g_auto(GStrv) scopes = NULL, ranks = NULL;
    gboolean json = FALSE;
    const GOptionEntry entries[] = {
        ARGUMENT_OUTPUT(&output, "The machine file to write (default machine.json)"),
        ARGUMENT_LIST("scope", &scopes, "SCOPE",
                      "intra or inter: whether the MPI ranks shared a node; once, or once per file"),
        ARGUMENT_LIST("ranks", &ranks, "N", "How many ranks ran OSU's collectives; once, or once per file"),
        ARGUMENT_TEXT("device", &device, "DEVICE",
                      "cpu or gpuN: whose roofs these are (default: as the file says, or cpu)"),
        ARGUMENT_TEXT("name", &name, "NAME", "The machine's name (default: the host's, or the first file's)"),
        ARGUMENT_JSON(&json),
        ARGUMENTS_END,
    };
    Usage usage = {"FILE...",
                   "Makes one machine.json of the results of ERT, STREAM, BabelStream, clpeak, HPL, OSU, IMB "
                   "and nccl-tests, NERSC roofs and Kerncraft machine files.",
                   1, MOST_FILES};
    g_auto(GStrv) paths = arguments_parse(argc, argv, usage, entries, error);
    g_autoptr(Import) import = import_new(suites_vocabulary);
    const char *path = output ? output : "machine.json";
    if (!paths || !check_scopes(scopes, error) || (device && !choose_device(import, device, error)) ||
        !check_output(path, output != NULL, paths, error) ||
        !read_files(import, paths, (PerFile){scopes, 0}, (PerFile){ranks, 0}, error))
        return false;
    Machine *machine = import->machine;
    name_machine(machine, name, paths[0]);
    facts_set_text(machine->provenance, "rafter", RAFTER_VERSION);
    fit_imported(machine, import->series);
    if (!machine_write(machine, path, error))
        return false;
    if (json)
        json_print(machine_to_json(machine));
    else
        suites_print_summary(machine, stdout);
    fprintf(stderr, "Wrote %s\n", path);
    return true;
}
