/* Reads configurations, and checks them against the workers' own option tables. */
#include "cli/launch/config.h"

#include <string.h>

#include "base/file.h"
#include "base/ini.h"
#include "cli/installation.h"
#include "common/size.h"

static const Option run_options[] = {
    {"timeout", OPTION_NUMBER, 0, "120", 0.1, 1e6, NULL,
     "seconds after which a worker that has written nothing is ended"},
    OPTIONS_END,
};

/* The front end decides these. */
static const char *const reserved[] = {"out", "suite", "dry-run", "help", NULL};

static const char *const profile_names[PROFILE_COUNT] = {"quick", "default", "full"};

static const Option *options_of(const char *section)
{
    const Suite *suite = suite_find(section);
    if (suite)
        return suite->options;
    return g_str_equal(section, "run") ? run_options : NULL;
}

static bool set_checked(Config *config, const char *section, const Option *option, const char *value,
                        GError **error)
{
    Failure failure;
    if (!option_set(option, value, NULL, &failure))
        return error_set(error, failure.status, "%s", failure.message);
    g_key_file_set_value(config, section, option->name, value);
    return true;
}

static bool add_entry(const char *section, const char *key, const char *value, void *config, GError **error)
{
    const Option *table = options_of(section);
    if (!table)
        return error_set(error, STATUS_BAD_INPUT, "unknown section [%s]; use [run] or a suite's name",
                         section);
    g_autofree char *name = g_strdelimit(g_strdup(key), "_ ", '-');
    const Option *option = option_find(table, name);
    if (option && !g_strv_contains(reserved, option->name))
        return set_checked(config, section, option, value, error);
    g_autoptr(GString) known = g_string_new(NULL);
    for (option = table; option->name; option++)
        if (!g_strv_contains(reserved, option->name))
            g_string_append_printf(known, "%s%s", known->len ? ", " : "", option->name);
    return error_set(error, STATUS_BAD_INPUT, "unknown key \"%s\" in [%s]; it takes %s", key, section,
                     known->str);
}

bool config_add_text(Config *config, const char *text, GError **error)
{
    return ini_parse(text, add_entry, config, error);
}

bool config_add_file(Config *config, const char *path, GError **error)
{
    g_autofree char *text = file_read_text(path, MIB, error);
    if (!text)
        return false;
    bool ok = config_add_text(config, text, error);
    if (!ok)
        g_prefix_error(error, "%s: ", path);
    return ok;
}

bool config_add_profile(Config *config, const char *name, GError **error)
{
    g_auto(GStrv) names = installation_list("profiles", ".ini");
    g_autofree char *known = g_strjoinv(", ", names), *file = g_strdup_printf("profiles/%s.ini", name),
                    *path = installation_config(file);
    if (names[0] && !g_strv_contains((const char *const *)names, name))
        return error_set(error, STATUS_BAD_INPUT, "unknown profile \"%s\"; there are %s", name, known);
    RunProfile profile = PROFILE_DEFAULT;
    for (RunProfile each = 0; each < PROFILE_COUNT; each++)
        profile = g_str_equal(name, profile_names[each]) ? each : profile;
    for (const Suite *const *suite = suites; *suite; suite++)
        g_key_file_set_double(config, (*suite)->name, "seconds", (*suite)->seconds[profile]);
    return config_add_file(config, path, error);
}

bool config_add_flag(Config *config, const char *option, const char *value, GError **error)
{
    for (const Suite *const *suite = suites; value && *suite; suite++) {
        const Option *row = option_find((*suite)->options, option);
        if (row && !set_checked(config, (*suite)->name, row, value, error)) {
            g_prefix_error(error, "--");
            return false;
        }
    }
    return true;
}

double config_number(Config *config, const char *section, const char *option)
{
    g_autofree char *value = g_key_file_get_value(config, section, option, NULL);
    return g_ascii_strtod(value ? value : option_find(options_of(section), option)->fallback, NULL);
}

void config_arguments(Config *config, const char *section, GPtrArray *arguments)
{
    g_auto(GStrv) keys = g_key_file_get_keys(config, section, NULL, NULL);
    for (char **key = keys; key && *key; key++) {
        g_autofree char *value = g_key_file_get_value(config, section, *key, NULL);
        g_ptr_array_add(arguments, g_strdup_printf("--%s=%s", *key, value));
    }
}
