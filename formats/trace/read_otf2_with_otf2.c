/* Reads an OTF2 archive, one thread after the other. */
#include <stdlib.h>

#include "base/text.h"
#include "formats/trace/otf2_events.h"
#include "formats/trace/readers.h"

/* The library would print each level of an error. The first is the cause. */
G_GNUC_PRINTF(6, 0)
static OTF2_ErrorCode keep_cause(void *data, const char *file, uint64_t line, const char *function,
                                 OTF2_ErrorCode code, const char *format, va_list arguments)
{
    Text *cause = data;
    if (!cause->text[0] && format) {
        g_autofree char *detail = g_strdup_vprintf(format, arguments);
        *cause = text_of("%s (%s)", OTF2_Error_GetDescription(code), detail);
    }
    return code;
}

static bool is_from_score_p(OTF2_Reader *archive)
{
    char *creator = NULL;
    OTF2_Reader_GetCreator(archive, &creator);
    bool is_theirs = creator && g_str_has_prefix(creator, "Score-P");
    free(creator);
    return is_theirs;
}

static void read_threads(const Otf2Source *source, const GArray *threads)
{
    for (guint i = 0; i < threads->len; i++)
        OTF2_Reader_SelectLocation(source->archive, g_array_index(threads, Otf2Thread, i).id);
    OTF2_Reader_OpenDefFiles(source->archive);
    OTF2_Reader_OpenEvtFiles(source->archive);
    for (int first = 1; first >= 0; first--)
        for (guint i = 0; i < threads->len; i++) {
            const Otf2Thread *thread = &g_array_index(threads, Otf2Thread, i);
            if (thread->is_first != first)
                continue;
            source->trace->ranks[thread->rank].node = trace_node(source->trace, thread->node);
            otf2_read_thread(source, thread);
        }
    OTF2_Reader_CloseDefFiles(source->archive);
    OTF2_Reader_CloseEvtFiles(source->archive);
}

static Trace *read_archive(OTF2_Reader *archive, const Text *cause, const TraceListener *listener,
                           GError **error)
{
    g_autoptr(Otf2Definitions) definitions =
        archive && OTF2_Reader_SetSerialCollectiveCallbacks(archive) == OTF2_SUCCESS
            ? otf2_definitions_read(archive)
            : NULL;
    if (!definitions) {
        error_set(error, STATUS_BAD_INPUT, "cannot read it as OTF2: %s",
                  cause->text[0] ? cause->text : "it defines no clock");
        return NULL;
    }
    uint32_t ranks = 0;
    g_autoptr(GArray) threads = otf2_threads(definitions, &ranks);
    if (ranks == 0) {
        error_set(error, STATUS_BAD_INPUT, "it defines no MPI ranks");
        return NULL;
    }
    g_autoptr(Trace) trace = trace_new("otf2", ranks, listener, error);
    if (!trace)
        return NULL;
    g_autoptr(GHashTable) regions = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    read_threads(&(Otf2Source){archive, definitions, listener, trace, regions, is_from_score_p(archive)},
                 threads);
    if (!trace_check_size(trace->events, error))
        return NULL;
    if (threads->len > ranks)
        trace_note(
            trace,
            "Useful time is each rank's time outside MPI; the balance among its threads is not judged.");
    trace_finish(trace);
    return g_steal_pointer(&trace);
}

Trace *read_otf2(const char *path, const TraceListener *listener, GError **error)
{
    Text cause = {""};
    OTF2_Error_RegisterCallback(keep_cause, &cause);
    OTF2_Reader *archive = OTF2_Reader_Open(path);
    Trace *trace = read_archive(archive, &cause, listener, error);
    if (archive)
        OTF2_Reader_Close(archive);
    OTF2_Error_RegisterCallback(NULL, NULL);
    return trace;
}
