/* The list of formats that describe a machine, and how each is recognised. */
#include "formats/import/import.h"

#include <string.h>

#define IMPORT_USE "rafter import makes a machine.json of it"
#define LINE_START "^[ \\t\";,]*+"
#define ERT_NUMBER "[\\d.,]++[ \\t\";,]++"

/* A kind's pattern is sure. A hint is tried only on a text that is of no known kind. */
typedef struct {
    TextKind kind;
    const char *short_name, *hint;
    bool (*read)(Import *import, const char *text, GError **error);
} Format;

static const Format formats[] = {
    {{"ERT's roofline.json", IMPORT_USE, "\"empirical\"\\s*+:"},
     "ERT roofline.json",
     "\\A\\s*+\\{(?s:.*?)\"(gflops|gbytes)\"",
     import_ert_json},
    {{"a NERSC roofline file", IMPORT_USE, LINE_START "(mem|comp)roofs\\b"},
     "NERSC roofs",
     NULL,
     import_nersc},
    {{"OSU benchmark output", IMPORT_USE, OSU_TITLE_PATTERN},
     "OSU",
     "(^[ \\t\";,]*+|#[ \\t]*+)(Size\\b.{0,80}(Latency|Bandwidth)|(Latency|Bandwidth).{0,80}\\bSize\\b)",
     import_osu},
    {{"an ERT summary", IMPORT_USE, LINE_START ERT_NUMBER "Weight[ \\t\";,]*+$"},
     "ERT summary",
     LINE_START ERT_NUMBER "(FP\\d\\d[ \\t\";,]++)?GFLOPs\\b(?s:.*?)" LINE_START "META_DATA",
     import_ert_summary},
    {{"an ERT sweep", IMPORT_USE,
      LINE_START "\\d++([ \\t\";,]++[\\d.e+-]++){10,}+[ \\t\";,]*+\\R[\\s\";,]*+META_DATA"},
     "ERT sweep",
     LINE_START "(META_DATA|\\d++(([ \\t\";]++[\\d.,e+-]++){10}|([\",]++[\\d.e+-]++){10})[ \\t\";,]*+$)",
     import_ert_sweep},
};

Import *import_new(Vocabulary *vocabulary)
{
    Import *import = g_new(Import, 1);
    *import = (Import){.machine = machine_new("", vocabulary),
                       .file = "the file",
                       .series = g_ptr_array_new_with_free_func((GDestroyNotify)series_free)};
    return import;
}

void import_free(Import *import)
{
    machine_free(import->machine);
    g_ptr_array_unref(import->series);
    g_free(import);
}

static const Format *format_of(const char *text, bool by_hint)
{
    for (const Format *format = formats; format < formats + G_N_ELEMENTS(formats); format++) {
        const char *pattern = by_hint ? format->hint : format->kind.pattern;
        if (pattern && text_matches(text, pattern))
            return format;
    }
    return NULL;
}

/* Rafter's own machines may quote a benchmark in a note or a comment. */
const TextKind *import_kind_of(const char *text)
{
    const TextKind *kind = text_kind_of(text);
    const Format *format =
        kind == &text_kind_machine || kind == &text_kind_spec_sheet ? NULL : format_of(text, false);
    return format ? &format->kind : kind;
}

static void refuse(const char *text, const TextKind *kind, GError **error)
{
    if (kind)
        error_set(error, STATUS_BAD_INPUT, "this is %s%s; %s", kind->name,
                  kind == &text_kind_machine ? " already" : "", kind->use);
    else if (!text[strspn(text, " \t\r\n")])
        error_set(error, STATUS_BAD_INPUT, "the file is empty");
    else
        error_set(error, STATUS_BAD_INPUT,
                  "found none of ERT's roofline.json, max sweep or summary, NERSC roofs, or OSU output with "
                  "its header");
}

const char *import_add_text(Import *import, const char *text, GError **error)
{
    import->first_figure = import->machine->figures->len;
    import->first_series = import->series->len;
    const TextKind *kind = import_kind_of(text);
    const Format *format = format_of(text, !kind);
    if (format && (!kind || kind == &format->kind))
        return format->read(import, text, error) ? format->short_name : NULL;
    refuse(text, kind, error);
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
