/* The list of formats that describe a machine, and how each is recognised. */
#include "formats/import/import.h"

#include <string.h>

enum { MOST_PASSED_NOTES = 5 };

#define LINE_START "^[ \\t\";,]*+"
#define ERT_NUMBER "[\\d.,]++[ \\t\";,]++"

/* A kind's pattern is sure. A hint is tried only on a text that is of no known kind. A job's log may hold
 * the output of several benchmarks, but of the other formats only the first that matches is read. */
typedef struct {
    const TextKind *kind;
    const char *short_name, *hint;
    bool (*read)(Import *import, const char *text, GError **error);
    bool is_benchmark;
} Format;

static const Format formats[] = {
    {&(const TextKind){"ERT's roofline.json", IMPORT_USE, "\"empirical\"\\s*+:"}, "ERT roofline.json",
     "\\A\\s*+\\{(?s:.*?)\"(gflops|gbytes)\"", import_ert_json, false},
    {&(const TextKind){"a NERSC roofline file", IMPORT_USE, LINE_START "(mem|comp)roofs\\b"}, "NERSC roofs",
     NULL, import_nersc, false},
    {&(const TextKind){"OSU benchmark output", IMPORT_USE, OSU_TITLE_PATTERN}, "OSU",
     "(^[ \\t\";,]*+|#[ \\t]*+)(Size\\b.{0,80}(Latency|Bandwidth)|(Latency|Bandwidth).{0,80}\\bSize\\b)",
     import_osu, true},
    {&(const TextKind){"an ERT summary", IMPORT_USE, LINE_START ERT_NUMBER "Weight[ \\t\";,]*+$"},
     "ERT summary",
     LINE_START ERT_NUMBER "(FP\\d\\d[ \\t\";,]++)?GFLOPs\\b(*COMMIT)(?s:.*?)" LINE_START "META_DATA",
     import_ert_summary, false},
    {&(const TextKind){"an ERT sweep", IMPORT_USE,
                       LINE_START "\\d++([ \\t\";,]++[\\d.e+-]++){10,}+[ \\t\";,]*+\\R[\\s\";,]*+META_DATA"},
     "ERT sweep",
     LINE_START "(META_DATA|\\d++(([ \\t\";]++[\\d.,e+-]++){10}|([\",]++[\\d.e+-]++){10})[ \\t\";,]*+$)",
     import_ert_sweep, false},
    {&text_kind_kerncraft, "Kerncraft", NULL, import_kerncraft, false},
    {&(const TextKind){"OSU benchmark output", IMPORT_USE,
                       "\\bOSU\\W++MPI\\W++(Barrier|Broadcast|All|Reduce|Gather|Scatter)"},
     "OSU collectives", NULL, import_osu_collectives, true},
    {&text_kind_imb, "IMB", NULL, import_imb, true},
    {&text_kind_nccl, "nccl-tests", NULL, import_nccl, true},
    {&text_kind_babelstream, "BabelStream", NULL, import_babelstream, true},
    {&text_kind_stream, "STREAM", NULL, import_stream, true},
    {&text_kind_hpl, "HPL", NULL, import_hpl, true},
    {&text_kind_clpeak, "clpeak", NULL, import_clpeak, true},
};

Import *import_new(Vocabulary *vocabulary)
{
    Import *import = g_new(Import, 1);
    *import = (Import){.machine = machine_new("", vocabulary),
                       .file = "the file",
                       .results = g_ptr_array_new_with_free_func(import_result_free),
                       .result_index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       .series = g_ptr_array_new_with_free_func((GDestroyNotify)series_free)};
    return import;
}

void import_free(Import *import)
{
    machine_free(import->machine);
    g_ptr_array_unref(import->series);
    g_ptr_array_unref(import->results);
    g_hash_table_unref(import->result_index);
    g_free(import);
}

static const Format *format_of(const char *text, bool by_hint)
{
    for (const Format *format = formats; format < formats + G_N_ELEMENTS(formats); format++) {
        const char *pattern = by_hint ? format->hint : format->kind->pattern;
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
    return format ? format->kind : kind;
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
                  "found none of the output of ERT, OSU, IMB, nccl-tests, STREAM, BabelStream, HPL or clpeak "
                  "with its header, NERSC roofs, or a Kerncraft machine file");
}

static guint count_results(const Import *import)
{
    return import->machine->figures->len + import->series->len + import->results->len;
}

static void note_unread_rows(Import *import, const Format *format)
{
    Text more = import->unread_rows > 1 ? text_of(", with %u more", import->unread_rows - 1) : (Text){""};
    machine_note(
        import->machine,
        "In %s, line %u is left out%s: it looks like a row of %s, but no result can be read from it.",
        import->file, import->first_unread_line, more.text, format->short_name);
}

/* Adds the format's name to `names` if it gave anything. */
static bool read_format(Import *import, const Format *format, const char *text, GString *names,
                        GError **error)
{
    guint before = count_results(import);
    import->first_series = import->series->len;
    import->has_result = false;
    import->unread_rows = 0;
    if (!format->read(import, text, error))
        return false;
    if (import->unread_rows > 0)
        note_unread_rows(import, format);
    if (!format->is_benchmark || import->has_result || count_results(import) > before)
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", format->short_name);
    return true;
}

/* ERT's JSON may quote anything in its metadata. */
static bool read_formats(Import *import, const Format *first, const char *text, GString *names,
                         GError **error)
{
    if (!read_format(import, first, text, names, error))
        return false;
    for (const Format *format = first + 1;
         first->read != import_ert_json && format < formats + G_N_ELEMENTS(formats); format++)
        if (format->is_benchmark && text_matches(text, format->kind->pattern) &&
            !read_format(import, format, text, names, error))
            return false;
    return true;
}

const char *import_add_text(Import *import, const char *saved, GError **error)
{
    g_autofree char *text = job_log_plain(saved);
    import->files++;
    import->first_figure = import->machine->figures->len;
    import->takes_scope = import->takes_ranks = import->has_pingpong = false;
    import->passed = 0;
    const TextKind *kind = import_kind_of(text);
    const Format *format = format_of(text, !kind);
    if (!format || (kind && kind != format->kind)) {
        refuse(text, kind, error);
        return NULL;
    }
    g_autoptr(GString) names = g_string_new(NULL);
    bool is_read = read_formats(import, format, text, names, error);
    job_log_clear(&import->log);
    if (!is_read)
        return NULL;
    if (import->passed > MOST_PASSED_NOTES)
        machine_note(import->machine, "In %s, %u more tables are left out.", import->file,
                     import->passed - MOST_PASSED_NOTES);
    if (names->len > 0)
        return machine_text(import->machine, "%s", names->str);
    if (import->passed > 0)
        error_set(error, STATUS_BAD_INPUT, "%s", import->first_passed);
    else if (import->unread_rows > 0)
        error_set(error, STATUS_BAD_INPUT,
                  "line %u: no result can be read from this row, and there is no other",
                  import->first_unread_line);
    else
        error_set(error, STATUS_BAD_INPUT,
                  "this is %s, but it holds no result; the benchmark may have failed", format->kind->name);
    return NULL;
}

const char *import_scope(Import *import)
{
    import->takes_scope = true;
    return import->scope;
}

void import_pass_over(Import *import, guint line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    Text place = line ? text_of("line %u: ", line) : text_of("%s", "");
    if (import->passed++ == 0)
        import->first_passed = machine_text(import->machine, "%s%s", place.text, cause);
    if (import->passed <= MOST_PASSED_NOTES)
        machine_note(import->machine, "Left out of %s: %s%s.", import->file, place.text, cause);
}

JobLog *import_log(Import *import, const char *text)
{
    if (!import->log.lines)
        import->log = job_log_begin(text);
    return job_log_rewind(&import->log);
}

void import_skip_row(Import *import, guint line)
{
    if (import->unread_rows++ == 0)
        import->first_unread_line = line;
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
