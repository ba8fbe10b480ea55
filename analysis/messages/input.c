/* Tells traces from matrices, and sums a trace's messages into one. */
#include "analysis/messages/input.h"

#include "base/file.h"
#include "formats/trace/trace_file.h"
#include "formats/traffic/traffic_file.h"

Traffic *traffic_of_trace(const Trace *trace, GError **error)
{
    g_autoptr(TrafficBuilder) builder = traffic_builder_new();
    for (uint32_t r = 0; r < trace->size; r++)
        for (guint i = 0; i < trace->ranks[r].operations->len; i++) {
            const Operation *send = rank_operation(&trace->ranks[r], i);
            if (operation_is_send(send) && send->peer >= 0 &&
                !traffic_builder_add(builder, (Flow){r, (uint32_t)send->peer, (double)send->bytes, 1}, error))
                return NULL;
        }
    Traffic *traffic = traffic_builder_finish(builder, trace->size);
    traffic->is_partial = trace->is_partial;
    for (guint i = 0; i < trace->notes->len; i++)
        g_ptr_array_add(traffic->notes, g_strdup(trace->notes->pdata[i]));
    return traffic;
}

/* What does not look like a matrix may have been meant as a trace, as may a pipe. */
static Traffic *read_matrix(const char *path, GError **error)
{
    g_autoptr(GError) cause = NULL;
    Traffic *traffic = traffic_file_read(path, &cause);
    if (traffic)
        return traffic;
    bool is_other =
        file_is_descriptor(path) || (g_file_test(path, G_FILE_TEST_EXISTS) && !traffic_file_is_matrix(path));
    error_set(error, error_status(cause), "%s%s", cause->message,
              is_other ? "; a trace is " TRACE_FILE_KINDS : "");
    return NULL;
}

Traffic *input_traffic(const char *path, GError **error)
{
    if (!trace_file_is_trace(path))
        return read_matrix(path, error);
    g_autoptr(Trace) trace = trace_file_read(path, NULL, error);
    return trace ? traffic_of_trace(trace, error) : NULL;
}

GStrv input_sources(const char *path)
{
    return trace_file_is_trace(path) ? trace_file_sources(path) : traffic_file_sources(path);
}
