/* Finds a machine's file and applies --set. */
#include "cli/machines.h"

#include <string.h>

#include "cli/installation.h"
#include "formats/import/spec_sheet.h"
#include "model/machine_file.h"
#include "model/parameter.h"
#include "suites/suites.h"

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

static Machine *read_reference(const char *name, const char *lower, GError **error)
{
    g_auto(GStrv) names = installation_list("machines", ".ini");
    g_autofree char *known = g_strjoinv(", ", names), *file = g_strdup_printf("machines/%s.ini", lower),
                    *path = installation_config(file);
    if (g_strv_contains((const char *const *)names, lower))
        return spec_sheet_read(path, suites_vocabulary, error);
    error_set(error, STATUS_BAD_INPUT, "cannot read %s: it is no file, run folder or reference machine (%s)",
              name, known);
    return NULL;
}

static Machine *read_named(const char *name, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(name, -1),
                    *inside = g_build_filename(name, "machine.json", NULL);
    if (!g_file_test(name, G_FILE_TEST_EXISTS) && !strpbrk(name, "/."))
        return read_reference(name, lower, error);
    if (!g_file_test(name, G_FILE_TEST_IS_DIR))
        return g_str_has_suffix(lower, ".ini") ? spec_sheet_read(name, suites_vocabulary, error)
                                               : machine_read(name, suites_vocabulary, error);
    if (g_file_test(inside, G_FILE_TEST_EXISTS))
        return machine_read(inside, suites_vocabulary, error);
    error_set(error, STATUS_BAD_INPUT, "%s has no machine.json; if it holds samples, rafter fit makes one",
              name);
    return NULL;
}

Machine *machines_open(const char *name, char *const *overrides, GError **error)
{
    g_autoptr(Machine) machine = read_named(name, error);
    for (; machine && overrides && *overrides; overrides++)
        if (!apply_override(machine, *overrides, error))
            return NULL;
    return g_steal_pointer(&machine);
}
