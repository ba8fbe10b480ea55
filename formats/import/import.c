/* The list of formats that describe a machine, and how each is recognised. */
#include "formats/import/import.h"

/* Patterns match in any letter case, with ^ at the start of each line. */
static const struct {
    const char *name, *pattern;
    bool (*read)(Import *import, const char *text, GError **error);
} formats[] = {
    {"ERT roofline.json", "\\A\\s*+\\{|\"empirical\" *+:", import_ert_json},
    {"NERSC roofs", "^[ \\t\";,]*+(mem|comp)roofs\\b", import_nersc},
    {"OSU", "^[ \\t\"#;,]*+(OSU MPI|Size\\b.{0,80}(Latency|Bandwidth)|(Latency|Bandwidth).{0,80}\\bSize\\b)",
     import_osu},
    {"ERT sweep", "^[ \\t\";,]*+(META_DATA|\\d++([ \\t\";,]++[\\d.e+-]++){10})", import_ert_sweep},
};

Import *import_new(Vocabulary *vocabulary)
{
    Import *import = g_new(Import, 1);
    *import = (Import){.machine = machine_new("", vocabulary),
                       .series = g_ptr_array_new_with_free_func((GDestroyNotify)series_free)};
    return import;
}

void import_free(Import *import)
{
    machine_free(import->machine);
    g_ptr_array_unref(import->series);
    g_free(import);
}

const char *import_add_text(Import *import, const char *text, GError **error)
{
    import->first_figure = import->machine->figures->len;
    import->first_series = import->series->len;
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (g_regex_match_simple(formats[i].pattern, text, G_REGEX_CASELESS | G_REGEX_MULTILINE | G_REGEX_RAW,
                                 0))
            return formats[i].read(import, text, error) ? formats[i].name : NULL;
    error_set(
        error, STATUS_BAD_INPUT,
        "this is none of ERT's roofline.json, an ERT max sweep, NERSC roofs or OSU output with its header");
    return NULL;
}

bool import_count_row(Import *import, GError **error)
{
    return ++import->rows <= MOST_IMPORT_ROWS ||
           error_set(error, STATUS_BAD_INPUT, "too many rows: the limit is %d in one import",
                     MOST_IMPORT_ROWS);
}

Figure *import_add_figure(Import *import, Key key, Figure figure, GError **error)
{
    guint position = 0;
    if (g_ptr_array_find(import->machine->figures, machine_figure(import->machine, key), &position) &&
        position < import->first_figure)
        error_set(error, STATUS_BAD_INPUT,
                  "an earlier file already gave %s; import each machine into a file of its own", key.text);
    else if (import->machine->figures->len >= MOST_IMPORT_ROOFS)
        error_set(error, STATUS_BAD_INPUT, "too many roofs: the limit is %d in one import",
                  MOST_IMPORT_ROOFS);
    else
        return machine_add(import->machine, key, figure);
    return NULL;
}
