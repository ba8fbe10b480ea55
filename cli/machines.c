/* Finds a machine's file and applies --set. */
#include "cli/machines.h"

#include <string.h>

#include "base/file.h"
#include "cli/installation.h"
#include "common/size.h"
#include "formats/import/import.h"
#include "formats/import/spec_sheet.h"
#include "model/machine_file.h"
#include "model/parameter.h"
#include "suites/suites.h"

#define MOST_MACHINE_BYTES (64 * MIB)

static bool apply_override(Machine *machine, const char *override, GError **error)
{
    const char *equals = strrchr(override, '=');
    if (!equals || equals == override || strchr(override, '\n'))
        return error_set(error, STATUS_BAD_INPUT, "--set takes KEY=VALUE, not \"%.*s\"",
                         (int)strcspn(override, "\n"), override);
    g_autofree char *name = g_strndup(override, (gsize)(equals - override));
    Key key;
    bool ok = key_read(name, &key, error) && parameter_assign(machine, key, equals + 1, SOURCE_SET, error);
    if (!ok)
        g_prefix_error(error, "--set: ");
    return ok;
}

static bool names_reference(const char *name)
{
    return !g_file_test(name, G_FILE_TEST_EXISTS) && !strpbrk(name, "/.");
}

char *machines_file(const char *name)
{
    if (g_file_test(name, G_FILE_TEST_IS_DIR))
        return g_build_filename(name, "machine.json", NULL);
    if (!names_reference(name))
        return g_strdup(name);
    g_autofree char *lower = g_ascii_strdown(name, -1), *file = g_strdup_printf("machines/%s.ini", lower);
    return installation_config(file);
}

static bool check_found(const char *name, const char *path, GError **error)
{
    if (g_str_equal(name, path) || g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    if (!names_reference(name))
        return error_set(error, STATUS_BAD_INPUT,
                         "%s has no machine.json; if it holds samples, rafter fit makes one", name);
    g_auto(GStrv) names = installation_list("machines", ".ini");
    g_autofree char *known = g_strjoinv(", ", names);
    return error_set(error, STATUS_BAD_INPUT,
                     "cannot read %s: it is no file, run folder or reference machine (%s)", name, known);
}

typedef Machine *MachineParser(const char *text, Vocabulary *vocabulary, GError **error);

/* By content before the name, which a pipe does not have. */
static Machine *parse(const char *text, const char *path, MachineParser *parse_json, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(path, -1), *stem = file_stem(path);
    const char *first = text + strspn(text, " \t\r\n");
    /* A tool that sorts the members may have put this one last. */
    bool is_machine_file = *first == '{' && strstr(text, "\"rafter-machine\"");
    const TextKind *kind = is_machine_file ? &text_kind_machine : import_kind_of(text);
    if (kind == &text_kind_machine || (!kind && *first == '{'))
        return parse_json(text, suites_vocabulary, error);
    if (kind == &text_kind_spec_sheet || (!kind && g_str_has_suffix(lower, ".ini")))
        return spec_sheet_parse(text, stem, suites_vocabulary, error);
    if (kind)
        error_set(error, STATUS_BAD_INPUT, "this is %s, not a machine; %s", kind->name, kind->use);
    else
        error_set(error, STATUS_BAD_INPUT, "%s",
                  *first
                      ? "this is neither a machine.json nor a spec sheet with a [spec] or [published] section"
                      : "the file is empty");
    return NULL;
}

static Machine *read_named(const char *name, MachineParser *parse_json, GError **error)
{
    g_autofree char *path = machines_file(name);
    g_autofree char *text =
        check_found(name, path, error) ? file_read_text(path, MOST_MACHINE_BYTES, error) : NULL;
    Machine *machine = text ? parse(text, path, parse_json, error) : NULL;
    if (text && !machine)
        g_prefix_error(error, "%s: ", path);
    return machine;
}

Machine *machines_open(const char *name, char *const *overrides, GError **error)
{
    g_autoptr(Machine) machine = read_named(name, machine_parse, error);
    for (; machine && overrides && *overrides; overrides++)
        if (!apply_override(machine, *overrides, error))
            return NULL;
    return g_steal_pointer(&machine);
}

Machine *machines_open_figures(const char *name, GError **error)
{
    return read_named(name, machine_parse_figures, error);
}
