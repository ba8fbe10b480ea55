/* Follows each thread of a Paraver trace through its states and events. */
#include "formats/trace/paraver_records.h"

#include <math.h>
#include <string.h>

#include "formats/trace/paraver.h"

typedef struct {
    uint32_t name;
    CallKind kind;
    TraceOperation operation;
    OperationKind send;
    bool is_immediate;
} Meaning;

typedef struct {
    uint64_t key;
    const Meaning *meaning; /* of the open call, or NULL */
    int64_t enter;
    uint64_t type, bytes, communicator;
    bool is_root;
} Thread;

/* A message's end, until the calls around it are known. */
typedef struct {
    int64_t starts, ends;
    uint32_t operation;
} Mark;

typedef struct {
    Thread first;
    GArray *marks;
    int64_t burst_from, burst_to; /* the latest running state; it waits for the counters at its end */
    bool has_burst, has_waited;
} Task;

struct ParaverRecords {
    Trace *trace;
    const TraceListener *listener;
    GHashTable *names, *meanings, *threads;
    Meaning by_name[TRACE_MOST_NAMES];
    Task *tasks;
    uint32_t world;
};

ParaverRecords *paraver_records_new(Trace *trace, GHashTable *names, const TraceListener *listener)
{
    ParaverRecords *records = g_new0(ParaverRecords, 1);
    records->trace = trace;
    records->listener = listener;
    records->names = names;
    records->meanings = g_hash_table_new(NULL, NULL);
    records->threads = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free);
    records->tasks = g_new0(Task, trace->size);
    records->world = trace_communicator(trace, 1);
    for (uint32_t r = 0; r < trace->size; r++)
        records->tasks[r].marks = g_array_new(FALSE, FALSE, sizeof(Mark));
    return records;
}

void paraver_records_free(ParaverRecords *records)
{
    for (uint32_t r = 0; r < records->trace->size; r++)
        g_array_unref(records->tasks[r].marks);
    g_hash_table_unref(records->meanings);
    g_hash_table_unref(records->threads);
    g_free(records->tasks);
    g_free(records);
}

static TraceOperation operation_named(const char *lower)
{
    static const struct {
        const char *word;
        TraceOperation operation;
    } words[] = {{"neighbor", TRACE_NEIGHBOURS}, {"reduce_scatter", TRACE_REDUCE_SCATTER},
                 {"allreduce", TRACE_ALLREDUCE}, {"allgather", TRACE_ALLGATHER},
                 {"alltoall", TRACE_ALLTOALL},   {"bcast", TRACE_BROADCAST},
                 {"reduce", TRACE_REDUCE},       {"gather", TRACE_GATHER},
                 {"scatter", TRACE_SCATTER},     {"scan", TRACE_SCAN}};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (strstr(lower, words[i].word))
            return words[i].operation;
    return TRACE_BARRIER;
}

static const Meaning *meaning_of(ParaverRecords *records, uint64_t value)
{
    const Meaning *known = g_hash_table_lookup(records->meanings, GSIZE_TO_POINTER(value));
    if (known)
        return known;
    const char *label = g_hash_table_lookup(records->names, GSIZE_TO_POINTER(value));
    label = label ? label : paraver_usual_name(value);
    g_autofree char *text = label ? g_strdup(label) : g_strdup_printf("MPI call %" G_GUINT64_FORMAT, value),
                    *lower = g_ascii_strdown(text, -1);
    uint32_t name = trace_name(records->trace, text);
    records->by_name[name] =
        (Meaning){.name = name,
                  .kind = call_kind_named(text),
                  .operation = operation_named(lower),
                  .send = strstr(lower, "ssend")   ? OPERATION_SYNCHRONOUS_SEND
                          : strstr(lower, "bsend") ? OPERATION_BUFFERED_SEND
                                                   : OPERATION_SEND,
                  .is_immediate = g_str_has_prefix(lower, "mpi_i") || g_str_has_prefix(lower, "mpi_start")};
    g_hash_table_insert(records->meanings, GSIZE_TO_POINTER(value), &records->by_name[name]);
    return &records->by_name[name];
}

static Thread *thread_of(ParaverRecords *records, ParaverThread which)
{
    if (which.thread == 0)
        return &records->tasks[which.rank].first;
    uint64_t key = (uint64_t)which.thread << 32 | which.rank;
    Thread *thread = g_hash_table_lookup(records->threads, &key);
    if (!thread) {
        thread = g_new0(Thread, 1);
        thread->key = key;
        g_hash_table_add(records->threads, thread);
        records->trace->has_threads = true;
    }
    return thread;
}

static void end_burst(ParaverRecords *records, uint32_t rank, double instructions, double cycles)
{
    Task *task = &records->tasks[rank];
    if (!task->has_burst)
        return;
    task->has_burst = false;
    records->trace->instructions += isnan(instructions) ? 0 : instructions;
    records->trace->cycles += isnan(cycles) ? 0 : cycles;
    records->listener->burst(records->listener->context, rank, task->burst_from, task->burst_to, instructions,
                             cycles);
}

static Rank *seen(ParaverRecords *records, uint32_t number, int64_t time)
{
    Rank *rank = &records->trace->ranks[number];
    rank->is_present = true;
    rank->end = MAX(rank->end, time);
    return rank;
}

void paraver_records_state(ParaverRecords *records, ParaverThread thread, int64_t from, int64_t to,
                           uint64_t state)
{
    if (thread.thread != 0)
        return;
    /* An idle state only fills the row up to the trace's end. */
    Rank *rank = seen(records, thread.rank, state == 0 ? 0 : to);
    Task *task = &records->tasks[thread.rank];
    rank->useful = MAX(rank->useful, 0);
    task->has_waited = task->has_waited || (state < 32 && PARAVER_WAITING_STATES >> state & 1);
    from = MAX(from, task->burst_to);
    if (state != PARAVER_RUNNING || to <= from)
        return;
    end_burst(records, thread.rank, NAN, NAN);
    rank->useful += to - from;
    task->burst_from = from;
    task->burst_to = to;
    task->has_burst = true;
}

static void leave_call(ParaverRecords *records, uint32_t number, Thread *thread, int64_t time)
{
    static const CallKind kinds[] = {CALL_MESSAGE, CALL_COLLECTIVE, CALL_OTHER, CALL_ONE_SIDED, CALL_FILE};
    const Meaning *meaning = thread->meaning;
    if (!meaning)
        return;
    thread->meaning = NULL;
    Rank *rank = seen(records, number, time);
    CallKind kind = thread->type == PARAVER_OTHER && meaning->kind != CALL_COLLECTIVE
                        ? meaning->kind
                        : kinds[thread->type - PARAVER_POINT_TO_POINT];
    uint32_t call = trace_add_call(records->trace, rank, thread->enter, time, meaning->name, kind);
    if (kind == CALL_COLLECTIVE)
        rank_add_step(rank, call,
                      trace_add_operation(records->trace, rank, OPERATION_COLLECTIVE,
                                          trace_communicator(records->trace, thread->communicator),
                                          thread->is_root ? (int64_t)number : -1, (int32_t)meaning->operation,
                                          thread->bytes),
                      meaning->is_immediate ? STEP_STARTS : STEP_BLOCKS);
}

/* Without states, a burst is the time between two calls. */
static void enter_call(ParaverRecords *records, ParaverThread which, int64_t time, uint64_t type,
                       uint64_t value)
{
    Thread *thread = thread_of(records, which);
    const Rank *rank = &records->trace->ranks[which.rank];
    leave_call(records, which.rank, thread, time);
    if (value == 0)
        return;
    int64_t since = rank->calls->len ? call_leave(rank_call(rank, rank->calls->len - 1)) : 0;
    if (which.thread == 0 && rank->useful < 0 && time > since)
        records->listener->burst(records->listener->context, which.rank, since, time, NAN, NAN);
    *thread = (Thread){thread->key, meaning_of(records, value), time, type, 0, 1, false};
}

static void describe_collective(Thread *thread, uint64_t type, uint64_t value)
{
    if (type == PARAVER_COMMUNICATOR)
        thread->communicator = value;
    else if (type == PARAVER_IS_ROOT)
        thread->is_root = value != 0;
    else
        thread->bytes = MAX(thread->bytes, value);
}

void paraver_records_events(ParaverRecords *records, ParaverThread thread, int64_t time,
                            const uint64_t *pairs, size_t count)
{
    double instructions = NAN, cycles = NAN;
    for (const uint64_t *pair = pairs; pair < pairs + 2 * count; pair += 2)
        if (pair[0] >= PARAVER_POINT_TO_POINT && pair[0] <= PARAVER_FILE)
            enter_call(records, thread, time, pair[0], pair[1]);
        else if (pair[0] == PARAVER_INSTRUCTIONS)
            instructions = (double)pair[1];
        else if (pair[0] == PARAVER_CYCLES)
            cycles = (double)pair[1];
    for (const uint64_t *pair = pairs; pair < pairs + 2 * count; pair += 2)
        if (pair[0] >= PARAVER_SENT && pair[0] <= PARAVER_COMMUNICATOR)
            describe_collective(thread_of(records, thread), pair[0], pair[1]);
    if (thread.thread != 0)
        return;
    seen(records, thread.rank, time);
    if (time == records->tasks[thread.rank].burst_to && !(isnan(instructions) && isnan(cycles)))
        end_burst(records, thread.rank, instructions, cycles);
}

void paraver_records_message(ParaverRecords *records, ParaverMessage message)
{
    Trace *trace = records->trace;
    Rank *source = &trace->ranks[message.source], *target = &trace->ranks[message.target];
    Mark send = {message.sent, message.sent,
                 trace_add_operation(trace, source, OPERATION_SEND, records->world, message.target,
                                     message.tag, message.bytes)},
         receive = {MIN(message.posted, message.received), message.received,
                    trace_add_operation(trace, target, OPERATION_RECEIVE, records->world, message.source,
                                        message.tag, message.bytes)};
    rank_operation(source, send.operation)->link = receive.operation;
    rank_operation(target, receive.operation)->link = send.operation;
    g_array_append_val(records->tasks[message.source].marks, send);
    g_array_append_val(records->tasks[message.target].marks, receive);
}

/* The last call that was entered by then, or else the first. */
static guint call_entered_by(const Rank *rank, int64_t time)
{
    guint call = rank_call_reaching(rank, time + 1);
    return call > 0 && (call == rank->calls->len || rank_call(rank, call)->enter > time) ? call - 1 : call;
}

/* The format does not say where an immediate send was waited for, so nothing waits for it. */
static void place_mark(const ParaverRecords *records, Rank *rank, Mark mark)
{
    Operation *operation = rank_operation(rank, mark.operation);
    guint starts = call_entered_by(rank, mark.starts), ends = rank_call_reaching(rank, mark.ends);
    if (operation->kind == OPERATION_RECEIVE) {
        rank_add_step(rank, MIN(starts, ends), mark.operation, starts >= ends ? STEP_BLOCKS : STEP_STARTS);
        if (starts < ends && ends < rank->calls->len)
            rank_add_step(rank, ends, mark.operation, STEP_ENDS);
        return;
    }
    const Meaning *meaning = &records->by_name[rank_call(rank, starts)->name];
    operation->kind = meaning->send & 7U;
    rank_add_step(rank, starts, mark.operation, meaning->is_immediate ? STEP_STARTS : STEP_BLOCKS);
}

static int step_order(const void *a, const void *b)
{
    const Step *first = a, *second = b;
    return (first->call > second->call) - (first->call < second->call);
}

bool paraver_records_end(ParaverRecords *records)
{
    Trace *trace = records->trace;
    bool was_open = false;
    for (uint32_t r = 0; r < trace->size; r++) {
        Task *task = &records->tasks[r];
        Rank *rank = &trace->ranks[r];
        was_open = was_open || task->first.meaning;
        leave_call(records, r, &task->first, trace->end);
        if (task->burst_to > trace->end)
            rank->useful -= task->burst_to - MAX(task->burst_from, trace->end);
        end_burst(records, r, NAN, NAN);
        trace->lacks_calls =
            trace->lacks_calls || (rank->calls->len == 0 && (task->marks->len > 0 || task->has_waited));
        rank_merge_calls(rank);
        for (guint i = 0; rank->calls->len > 0 && i < task->marks->len; i++)
            place_mark(records, rank, g_array_index(task->marks, Mark, i));
        g_array_unref(task->marks);
        task->marks = g_array_new(FALSE, FALSE, sizeof(Mark));
        g_array_sort(rank->steps, step_order);
        rank->is_whole = true;
    }
    return was_open;
}
