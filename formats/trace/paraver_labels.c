/* Writes the .pcf and .row files, with the numbers that Paraver's own configurations expect. */
#include "formats/trace/paraver_labels.h"

#include "base/file.h"
#include "base/text.h"
#include "formats/trace/paraver.h"

/* Not every reader of these files takes comments, so a label says whose the file is. */
#define LABELS_MARK "Computing between MPI calls"
#define ROWS_MARK "LEVEL WORKLOAD SIZE 1\nWritten by Rafter\n"

/* Above all values that Extrae uses. */
enum { FIRST_OWN_VALUE = 1000, OTHER_STATE = 15 };

static const struct {
    int number;
    const char *label, *colour, *pattern;
} states[] = {
    {0, "Idle", "{117,195,255}", NULL},
    {PARAVER_RUNNING, LABELS_MARK, "{0,0,255}", NULL},
    {PARAVER_NOT_CREATED, "Not started", "{255,255,255}", NULL},
    {12, "File", "{172,174,41}", "^MPI_File_"},
    {16, "Send and receive", "{66,66,66}", "sendrecv"},
    {5, "Barrier", "{179,0,0}", "barrier"},
    {13, "Collective", "{255,144,26}", "bcast|reduce|gather|scatter|alltoall|scan"},
    {6, "Test or probe", "{0,255,0}", "test|probe"},
    {8, "Wait", "{235,0,0}", "wait"},
    {10, "Immediate send", "{255,0,255}", "_I.?send"},
    {11, "Immediate receive", "{100,100,177}", "_Im?recv"},
    {4, "Blocking send", "{255,0,174}", "send"},
    {3, "Blocking receive", "{255,0,0}", "recv"},
    {OTHER_STATE, "Other MPI", "{192,224,0}", NULL},
};

int paraver_type(CallKind kind)
{
    static const int types[CALL_KINDS] = {PARAVER_POINT_TO_POINT, PARAVER_COLLECTIVE, PARAVER_ONE_SIDED,
                                          PARAVER_FILE, PARAVER_OTHER};
    return types[kind];
}

uint32_t paraver_value(const Trace *trace, guint name)
{
    uint32_t usual = paraver_usual_value(trace_call_name(trace, name)->text);
    return usual ? usual : FIRST_OWN_VALUE + name;
}

int paraver_state(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(states); i++)
        if (states[i].pattern && g_regex_match_simple(states[i].pattern, name, G_REGEX_CASELESS, 0))
            return states[i].number;
    return OTHER_STATE;
}

static void add_calls(GString *text, const Trace *trace)
{
    static const char *const labels[CALL_KINDS] = {"Point-to-point", "Collective Comm", "One-sided", "I/O",
                                                   "Other"};
    g_autofree unsigned *kinds = g_new0(unsigned, trace->names->len + 1);
    for (uint32_t r = 0; r < trace->size; r++)
        for (guint i = 0; i < trace->ranks[r].calls->len; i++)
            kinds[rank_call(&trace->ranks[r], i)->name] |= 1U << rank_call(&trace->ranks[r], i)->kind;
    for (CallKind kind = 0; kind < CALL_KINDS; kind++) {
        g_string_append_printf(text, "\n\nEVENT_TYPE\n9   %d    MPI %s\nVALUES\n", paraver_type(kind),
                               labels[kind]);
        for (guint name = 0; name < trace->names->len; name++)
            if (kinds[name] & 1U << kind)
                g_string_append_printf(text, "%u   %s\n", paraver_value(trace, name),
                                       trace_call_name(trace, name)->text);
        g_string_append(text, "0   Outside MPI\n");
    }
}

static GString *labels_of(const Trace *trace)
{
    GString *text =
        g_string_new("DEFAULT_OPTIONS\n\nLEVEL               THREAD\nUNITS               NANOSEC\n\n\n"
                     "DEFAULT_SEMANTIC\n\nTHREAD_FUNC          State As Is\n\n\nSTATES\n");
    for (size_t i = 0; i < G_N_ELEMENTS(states); i++)
        g_string_append_printf(text, "%d    %s\n", states[i].number, states[i].label);
    g_string_append(text, "\n\nSTATES_COLOR\n");
    for (size_t i = 0; i < G_N_ELEMENTS(states); i++)
        g_string_append_printf(text, "%d    %s\n", states[i].number, states[i].colour);
    add_calls(text, trace);
    g_string_append_printf(text,
                           "\n\nEVENT_TYPE\n1    %d    Larger buffer of a collective, as sent\n1    %d    "
                           "Larger buffer of a collective, as received\n"
                           "1    %d    Root of a collective\n1    %d    Communicator of a collective\n\n",
                           PARAVER_SENT, PARAVER_RECEIVED, PARAVER_IS_ROOT, PARAVER_COMMUNICATOR);
    return text;
}

static GString *rows_of(const Trace *trace)
{
    GString *text = g_string_new(ROWS_MARK "\n");
    g_string_append_printf(text, "LEVEL NODE SIZE %u\n", trace->nodes->len);
    for (guint node = 0; node < trace->nodes->len; node++) {
        g_autofree char *name = text_printable(trace->nodes->pdata[node]);
        g_string_append_printf(text, "%s\n", name);
    }
    g_string_append_printf(text, "\nLEVEL THREAD SIZE %u\n", trace->size);
    for (uint32_t r = 0; r < trace->size; r++)
        g_string_append_printf(text, "rank %u\n", r);
    return text;
}

bool paraver_write_labels(const Trace *trace, const char *path, GError **error)
{
    g_autofree char *labels_path = paraver_beside(path, ".pcf"), *rows_path = paraver_beside(path, ".row");
    g_autoptr(GString) labels = labels_of(trace), rows = rows_of(trace);
    return file_write(labels_path, labels->str, labels->len, error) &&
           file_write(rows_path, rows->str, rows->len, error);
}

bool paraver_check_output(const char *path, GError **error)
{
    if (!g_str_has_suffix(path, ".prv"))
        return error_set(error, STATUS_BAD_INPUT, "Paraver opens files that end in .prv, and %s does not",
                         path);
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return error_set(error, STATUS_BAD_INPUT, "cannot write %s: it is not a regular file", path);
    g_autofree char *labels = paraver_beside(path, ".pcf"), *rows = paraver_beside(path, ".row");
    const char *foreign = !file_is_ours(labels, LABELS_MARK) ? labels
                          : file_is_ours(rows, ROWS_MARK)    ? NULL
                                                             : rows;
    return !foreign ||
           error_set(error, STATUS_BAD_INPUT,
                     "%s exists and Rafter did not write it; give the Paraver trace another name", foreign);
}
