/* Makes a trace, adds to it, and settles its span. */
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "base/units.h"
#include "formats/trace/build.h"

/* No message is larger, and sums of such stay exact enough. */
#define MOST_BYTES (UINT64_C(1) << 50)

Trace *trace_new(const char *format, int64_t ranks, const TraceListener *listener, GError **error)
{
    if (ranks < 1 || ranks > TRACE_MOST_RANKS) {
        error_set(error, STATUS_BAD_INPUT, "it has %" G_GINT64_FORMAT " ranks, and a trace may have 1 to %d",
                  ranks, TRACE_MOST_RANKS);
        return NULL;
    }
    Trace *trace = g_new(Trace, 1);
    *trace =
        (Trace){.format = format,
                .size = (uint32_t)ranks,
                .ranks = g_new(Rank, (gsize)ranks),
                .end = TRACE_LATEST,
                .names = g_array_new(FALSE, FALSE, sizeof(CallName)),
                .collectives = g_array_new(FALSE, FALSE, sizeof(Collective)),
                .members = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
                .nodes = g_ptr_array_new_with_free_func(g_free),
                .notes = g_ptr_array_new_with_free_func(g_free),
                .name_numbers = g_hash_table_new(g_str_hash, g_str_equal),
                .node_numbers = g_hash_table_new(g_str_hash, g_str_equal),
                .communicator_numbers = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL)};
    for (uint32_t r = 0; r < trace->size; r++)
        trace->ranks[r] = (Rank){.calls = g_array_new(FALSE, FALSE, sizeof(Call)),
                                 .steps = g_array_new(FALSE, FALSE, sizeof(Step)),
                                 .operations = g_array_new(FALSE, FALSE, sizeof(Operation)),
                                 .useful = -1};
    listener->begin(listener->context, trace->size);
    return trace;
}

void trace_note(Trace *trace, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(trace->notes, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

uint32_t trace_name(Trace *trace, const char *text)
{
    g_autofree char *plain =
        text_printable(trace->names->len < TRACE_MOST_NAMES - 1 ? text_of("%s", text).text : "other calls");
    void *number = NULL;
    if (g_hash_table_lookup_extended(trace->name_numbers, plain, NULL, &number))
        return GPOINTER_TO_UINT(number);
    if (trace->names->len < TRACE_MOST_NAMES) {
        CallName name = {g_steal_pointer(&plain), 0};
        g_hash_table_insert(trace->name_numbers, name.text, GUINT_TO_POINTER(trace->names->len));
        g_array_append_val(trace->names, name);
    }
    return trace->names->len - 1;
}

uint32_t trace_node(Trace *trace, const char *name)
{
    void *number = NULL;
    if (g_hash_table_lookup_extended(trace->node_numbers, name, NULL, &number))
        return GPOINTER_TO_UINT(number);
    char *copy = g_strdup(name);
    g_hash_table_insert(trace->node_numbers, copy, GUINT_TO_POINTER(trace->nodes->len));
    g_ptr_array_add(trace->nodes, copy);
    return trace->nodes->len - 1;
}

uint32_t trace_communicator(Trace *trace, uint64_t identity)
{
    void *number = NULL;
    if (g_hash_table_lookup_extended(trace->communicator_numbers, &identity, NULL, &number))
        return GPOINTER_TO_UINT(number);
    if (trace->members->len < TRACE_MOST_COMMUNICATORS) {
        uint64_t *key = g_new(uint64_t, 1);
        *key = identity;
        g_hash_table_insert(trace->communicator_numbers, key, GUINT_TO_POINTER(trace->members->len));
        g_ptr_array_add(trace->members, g_array_new(FALSE, FALSE, sizeof(uint32_t)));
    }
    return trace->members->len - 1;
}

CallKind call_kind_named(const char *name)
{
    static const struct {
        const char *pattern;
        CallKind kind;
    } kinds[] = {
        {"^MPI_File_", CALL_FILE},
        {"^MPI_(Win_|R?(put|get|accumulate|get_accumulate)_*$|Fetch_and|Compare_and)", CALL_ONE_SIDED},
        {"barrier|bcast|reduce(?!_local)|gather|scatter|alltoall|scan", CALL_COLLECTIVE},
        {"send|recv|wait|probe|^MPI_(test(all|any|some)?|start(all)?)_*$", CALL_MESSAGE},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (g_regex_match_simple(kinds[i].pattern, name, G_REGEX_CASELESS | G_REGEX_RAW, 0))
            return kinds[i].kind;
    return CALL_OTHER;
}

int64_t trace_time(double nanoseconds)
{
    if (fabs(nanoseconds) < (double)TRACE_LATEST)
        return (int64_t)(nanoseconds + (nanoseconds < 0 ? -0.5 : 0.5));
    return nanoseconds < 0 ? -TRACE_LATEST : TRACE_LATEST;
}

uint32_t trace_add_call(Trace *trace, Rank *rank, int64_t enter, int64_t leave, uint32_t name, CallKind kind)
{
    Call call = {enter, (uint64_t)MAX(leave - enter, 0) & (2 * TRACE_LATEST + 1),
                 name & (TRACE_MOST_NAMES - 1), kind & 7U};
    g_array_append_val(rank->calls, call);
    trace_call_name(trace, name)->count++;
    trace->events++;
    return rank->calls->len - 1;
}

uint32_t trace_add_operation(Trace *trace, Rank *rank, OperationKind kind, uint32_t communicator,
                             int64_t peer, int32_t tag, uint64_t bytes)
{
    Operation operation = {.bytes = MIN(bytes, MOST_BYTES),
                           .peer = peer >= 0 && peer < trace->size ? (int32_t)peer : -1,
                           .tag = tag,
                           .link = TRACE_UNLINKED,
                           .communicator = communicator & TRACE_MOST_COMMUNICATORS,
                           .kind = kind & 7U};
    g_array_append_val(rank->operations, operation);
    trace->events++;
    return rank->operations->len - 1;
}

void rank_add_step(Rank *rank, uint32_t call, uint32_t operation, unsigned does)
{
    Step step = {call, operation & 0x3FFFFFFFU, does & 3U};
    g_array_append_val(rank->steps, step);
}

bool trace_check_size(uint64_t events, GError **error)
{
    return events <= TRACE_MOST_EVENTS ||
           error_set(error, STATUS_BAD_INPUT,
                     "it has over %d million events, which is the limit; trace fewer steps of the program",
                     TRACE_MOST_EVENTS / 1000000);
}

/* A call that the end falls into keeps its time up to there, and waits for nothing. */
static void cut_rank(Rank *rank, int64_t end)
{
    guint whole = rank_call_reaching(rank, end + 1), steps = rank->steps->len;
    bool is_split = whole < rank->calls->len && rank_call(rank, whole)->enter < end;
    if (is_split)
        rank_call(rank, whole)->length =
            (uint64_t)(end - rank_call(rank, whole)->enter) & (2 * TRACE_LATEST + 1);
    g_array_set_size(rank->calls, whole + is_split);
    while (steps > 0 && rank_step(rank, steps - 1)->call >= rank->calls->len)
        steps--;
    g_array_set_size(rank->steps, steps);
    while (steps > 0 && rank_step(rank, steps - 1)->call == whole)
        rank_step(rank, --steps)->does &= STEP_STARTS;
    rank->begin = MIN(rank->begin, end);
    rank->end = MIN(rank->end, end);
}

static void widen_to_calls(Rank *rank)
{
    if (rank->calls->len > 0) {
        rank->begin = MIN(rank->begin, rank_call(rank, 0)->enter);
        rank->end = MAX(rank->end, call_leave(rank_call(rank, rank->calls->len - 1)));
    }
    rank->end = MAX(rank->end, rank->begin);
}

/* Past the end of the shortest record, the ranks that go on would look overloaded. */
static void settle_span(Trace *trace)
{
    int64_t latest = -TRACE_LATEST, covered = TRACE_LATEST;
    uint32_t missing = 0, cut = 0, first_missing = 0, shortest = 0;
    trace->begin = TRACE_LATEST;
    for (uint32_t r = 0; r < trace->size; r++) {
        Rank *rank = &trace->ranks[r];
        if (!rank->is_present) {
            first_missing = missing++ ? first_missing : r;
            continue;
        }
        widen_to_calls(rank);
        trace->begin = MIN(trace->begin, rank->begin);
        latest = MAX(latest, rank->end);
        cut += !rank->is_whole;
        if (!rank->is_whole && rank->end < covered) {
            covered = rank->end;
            shortest = r;
        }
    }
    if (trace->end == TRACE_LATEST)
        trace->end = MIN(latest, covered);
    trace->begin = MIN(trace->begin, trace->end);
    trace->is_partial = trace->is_partial || missing || cut;
    if (missing)
        trace_note(trace,
                   "The trace is partial: %u of %u ranks have no record, the first being rank %u. Times are "
                   "of the others.",
                   missing, trace->size, first_missing);
    if (cut)
        trace_note(trace,
                   "The trace is partial: %u of %u ranks did not reach MPI_Finalize in it. Times cover the "
                   "first %s, after which rank %u has no record; counts cover all that was recorded.",
                   cut, trace->size, quantity_text(trace_length(trace), UNIT_SECONDS).text, shortest);
}

void trace_finish(Trace *trace)
{
    for (uint32_t r = 0; r < trace->size; r++)
        rank_merge_calls(&trace->ranks[r]);
    settle_span(trace);
    for (uint32_t r = 0; r < trace->size; r++)
        cut_rank(&trace->ranks[r], trace->end);
    if (trace->nodes->len == 0)
        trace_node(trace, "unknown");
    trace_link(trace);
    if (trace->has_threads)
        trace_note(trace,
                   "Several threads of a rank call MPI. The rank counts as in MPI while any of them is, and "
                   "a replay keeps their calls in the recorded order.");
    if (trace->unmatched && !trace->is_partial)
        trace_note(trace,
                   "%" G_GUINT64_FORMAT
                   " sends and receives have no other end in the trace; a replay does not wait for them.",
                   trace->unmatched);
}
