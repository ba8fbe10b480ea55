/* Frees a trace, and finds its calls by time. */
#include "formats/trace/trace.h"

void trace_free(Trace *trace)
{
    for (uint32_t r = 0; r < trace->size; r++) {
        g_array_unref(trace->ranks[r].calls);
        g_array_unref(trace->ranks[r].steps);
        g_array_unref(trace->ranks[r].operations);
    }
    for (guint i = 0; i < trace->names->len; i++)
        g_free(trace_call_name(trace, i)->text);
    g_array_unref(trace->names);
    g_array_unref(trace->collectives);
    g_ptr_array_unref(trace->members);
    g_ptr_array_unref(trace->nodes);
    g_ptr_array_unref(trace->notes);
    g_hash_table_unref(trace->name_numbers);
    g_hash_table_unref(trace->node_numbers);
    g_hash_table_unref(trace->communicator_numbers);
    g_free(trace->program);
    g_free(trace->ranks);
    g_free(trace);
}

guint rank_call_reaching(const Rank *rank, int64_t time)
{
    guint low = 0, high = rank->calls->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (call_leave(rank_call(rank, middle)) < time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
