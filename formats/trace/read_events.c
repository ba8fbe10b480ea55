/* Reads the files that Rafter's probe writes, one rank after the other. */
#include <errno.h>
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "formats/trace/events_folder.h"
#include "formats/trace/readers.h"

enum { BLOCK_RECORDS = 2048, MOST_TEXT_BYTES = 1 << 16 };

typedef struct {
    Trace *trace;
    const TraceListener *listener;
    uint32_t number;
    Rank *rank;
    TraceHeader header;
    GArray *names, *communicators; /* the trace's numbers, plus 1, by the file's */
    GHashTable *modules, *requests;
    GString *text;
    TraceCall call;  /* the latest */
    GArray *details; /* of that call, until they are all there */
    int64_t computes_since;
} Reader;

/* What the ranks' headers say of their hosts. */
typedef struct {
    double clock_error;
    uint32_t *ranks;                /* by node */
    uint32_t crowded, crowded_cpus; /* the first node with more ranks than CPUs; 0 CPUs for none */
} Hosts;

static int64_t time_of(const Reader *reader, uint64_t ticks)
{
    return trace_time(trace_seconds(&reader->header, ticks) * 1e9);
}

static void remember(GArray *numbers, uint32_t own, uint32_t number)
{
    if (own >= numbers->len)
        g_array_set_size(numbers, own + 1);
    g_array_index(numbers, uint32_t, own) = number + 1;
}

static uint32_t recall(const GArray *numbers, uint32_t own)
{
    return own < numbers->len ? g_array_index(numbers, uint32_t, own) : 0;
}

static uint32_t communicator_of(Reader *reader, uint32_t own)
{
    uint32_t known = recall(reader->communicators, own);
    return known ? known - 1 : trace_communicator(reader->trace, TRACE_WORLD_IDENTITY);
}

static void read_text(Reader *reader, const TraceText *record)
{
    size_t length = strnlen(record->text, sizeof record->text);
    if (reader->text->len < MOST_TEXT_BYTES)
        g_string_append_len(reader->text, record->text, (gssize)length);
    if (length == sizeof record->text)
        return;
    if (record->table == TRACE_TEXT_MODULE)
        g_hash_table_insert(reader->modules, GUINT_TO_POINTER(record->number), g_strdup(reader->text->str));
    else
        remember(reader->names, record->number, trace_name(reader->trace, reader->text->str));
    g_string_truncate(reader->text, 0);
}

static void start(Reader *reader, uint32_t call, uint32_t operation, uint32_t request)
{
    rank_add_step(reader->rank, call, operation, request ? STEP_STARTS : STEP_BLOCKS);
    if (request)
        g_hash_table_insert(reader->requests, GUINT_TO_POINTER(request), GUINT_TO_POINTER(operation + 1));
}

static void complete(Reader *reader, uint32_t call, const TraceMessage *record)
{
    uint32_t known =
        GPOINTER_TO_UINT(g_hash_table_lookup(reader->requests, GUINT_TO_POINTER(record->request)));
    if (!known)
        return;
    g_hash_table_remove(reader->requests, GUINT_TO_POINTER(record->request));
    Operation *operation = rank_operation(reader->rank, known - 1);
    if (record->outcome == TRACE_RECEIVED && operation->kind == OPERATION_RECEIVE) {
        operation->peer = (uint32_t)record->peer < reader->trace->size ? record->peer : -1;
        operation->tag = record->tag;
        operation->bytes = record->bytes;
    }
    if (record->outcome == TRACE_CANCELLED)
        operation->kind = OPERATION_CANCELLED;
    else if (record->outcome != TRACE_FREED)
        rank_add_step(reader->rank, call, known - 1, STEP_ENDS);
}

static OperationKind kind_of_message(const TraceMessage *message)
{
    if (message->type != TRACE_SEND)
        return message->type == TRACE_RECEIVE ? OPERATION_RECEIVE : OPERATION_PROBE;
    if (message->mode == TRACE_SYNCHRONOUS)
        return OPERATION_SYNCHRONOUS_SEND;
    return message->mode == TRACE_BUFFERED ? OPERATION_BUFFERED_SEND : OPERATION_SEND;
}

static void add_detail(Reader *reader, uint32_t call, const TraceRecord *record)
{
    const TraceMessage *message = &record->message;
    const TraceCollective *part = &record->collective;
    if (record->type == TRACE_COMPLETION)
        complete(reader, call, message);
    else if (record->type == TRACE_COLLECTIVE)
        start(reader, call,
              trace_add_operation(reader->trace, reader->rank, OPERATION_COLLECTIVE,
                                  communicator_of(reader, part->communicator), part->root, part->operation,
                                  MAX(part->sent, part->received)),
              part->request);
    else if (record->type >= TRACE_SEND && record->type <= TRACE_PROBE)
        start(reader, call,
              trace_add_operation(reader->trace, reader->rank, kind_of_message(message),
                                  communicator_of(reader, message->communicator), message->peer, message->tag,
                                  message->bytes),
              message->request);
}

static CallKind kind_of_call(const TraceCall *call)
{
    switch (call->kind) {
    case TRACE_CALL_MESSAGE:
    case TRACE_CALL_WAIT:
    case TRACE_CALL_POLL:
        return CALL_MESSAGE;
    case TRACE_CALL_COLLECTIVE:
        return CALL_COLLECTIVE;
    case TRACE_CALL_ONE_SIDED:
        return CALL_ONE_SIDED;
    default:
        return call->kind == TRACE_CALL_FILE ? CALL_FILE : CALL_OTHER;
    }
}

static void add_call(Reader *reader)
{
    const TraceCall *call = &reader->call;
    Rank *rank = reader->rank;
    int64_t enter = time_of(reader, call->enter), leave = time_of(reader, call->leave);
    if (call->kind == TRACE_CALL_INIT) {
        rank->begin = rank->end = reader->computes_since = leave;
        rank->is_present = true;
        return;
    }
    if (call->thread == 0 && enter > reader->computes_since)
        reader->listener->burst(reader->listener->context, reader->number, reader->computes_since, enter, NAN,
                                NAN);
    if (call->thread == 0)
        reader->computes_since = MAX(reader->computes_since, leave);
    reader->trace->has_threads = reader->trace->has_threads || call->thread != 0;
    if (call->kind == TRACE_CALL_FINALIZE) {
        rank->end = enter;
        return;
    }
    uint32_t known = recall(reader->names, call->name),
             name = known ? known - 1 : trace_name(reader->trace, "an unnamed call"),
             position = trace_add_call(reader->trace, rank, enter, leave, name, kind_of_call(call));
    trace_call_name(reader->trace, name)->count += MAX(call->count, 1) - 1;
    rank->is_present = true;
    for (guint i = 0; i < reader->details->len; i++)
        add_detail(reader, position, &g_array_index(reader->details, TraceRecord, i));
}

static void read_call(Reader *reader, const TraceRecord *record)
{
    if (record->type == TRACE_CALL) {
        reader->call = record->call;
        g_array_set_size(reader->details, 0);
    } else {
        g_array_append_vals(reader->details, record, 1);
    }
    if (reader->details->len == reader->call.details)
        add_call(reader);
}

static void read_record(Reader *reader, const TraceRecord *record)
{
    reader->rank->is_whole = record->type == TRACE_END && record->end.ending == TRACE_FINALIZED;
    if (record->type == TRACE_TEXT)
        read_text(reader, &record->text);
    else if (record->type == TRACE_COMMUNICATOR && record->communicator.number < TRACE_MOST_COMMUNICATORS)
        remember(reader->communicators, record->communicator.number,
                 trace_communicator(reader->trace, record->communicator.identity));
    else if (record->type == TRACE_SAMPLE)
        reader->listener->sample(
            reader->listener->context, reader->number, time_of(reader, record->sample.time),
            g_hash_table_lookup(reader->modules, GUINT_TO_POINTER(record->sample.module)),
            record->sample.address);
    else if (record->type == TRACE_CALL || reader->details->len < reader->call.details)
        read_call(reader, record);
}

/* A type of 0 is space that the probe had claimed and not filled yet. */
static void read_records(Reader *reader, FILE *file)
{
    g_autoptr(GArray) names = g_array_new(FALSE, TRUE, sizeof(uint32_t)),
                      communicators = g_array_new(FALSE, TRUE, sizeof(uint32_t)),
                      details = g_array_new(FALSE, FALSE, sizeof(TraceRecord));
    g_autoptr(GHashTable) modules = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                          requests = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree TraceRecord *block = g_new(TraceRecord, BLOCK_RECORDS);
    reader->names = names;
    reader->communicators = communicators;
    reader->details = details;
    reader->modules = modules;
    reader->requests = requests;
    reader->text = text;
    for (size_t count = 0; (count = fread(block, sizeof *block, BLOCK_RECORDS, file)) > 0;)
        for (size_t i = 0; i < count; i++)
            if (block[i].type != 0)
                read_record(reader, &block[i]);
}

static void add_to_host(Hosts *hosts, uint32_t node, const TraceHeader *header)
{
    hosts->clock_error = fmax(hosts->clock_error, header->clock_error);
    if (++hosts->ranks[node] > header->cpus && hosts->crowded_cpus == 0) {
        hosts->crowded = node;
        hosts->crowded_cpus = header->cpus;
    }
}

static void note_hosts(Trace *trace, const Hosts *hosts)
{
    g_autofree char *name = text_printable(trace->nodes->pdata[hosts->crowded]);
    if (hosts->crowded_cpus > 0)
        trace_note(trace,
                   "%u ranks shared the %u CPU%s of %s, so all times include waiting for a CPU. Only the "
                   "counts and the matrix hold for a run with a CPU for each rank.",
                   hosts->ranks[hosts->crowded], hosts->crowded_cpus, hosts->crowded_cpus == 1 ? "" : "s",
                   name);
    if (hosts->clock_error > 0.01 * trace_length(trace))
        trace_note(trace, "The nodes' clocks agree only within %.2g s, which is over 1%% of the run.",
                   hosts->clock_error);
}

static bool read_rank(Trace *trace, const EventsFolder *folder, uint32_t number,
                      const TraceListener *listener, Hosts *hosts, GError **error)
{
    Reader reader = {.trace = trace, .listener = listener, .number = number, .rank = &trace->ranks[number]};
    g_autoptr(FILE) file = NULL;
    if (!events_folder_open_rank(folder, number, &file, &reader.header, error))
        return false;
    if (!file)
        return true;
    reader.rank->node = trace_node(trace, reader.header.host);
    add_to_host(hosts, reader.rank->node, &reader.header);
    read_records(&reader, file);
    return !ferror(file) || error_set(error, STATUS_BAD_INPUT, "cannot read the file of rank %u: %s", number,
                                      g_strerror(errno));
}

Trace *read_events(const char *path, const TraceListener *listener, GError **error)
{
    EventsFolder folder;
    if (!events_folder_survey(path, &folder, error) || !trace_check_size(folder.records, error))
        return NULL;
    g_autoptr(Trace) trace = trace_new("rafter", folder.first.ranks, listener, error);
    if (!trace)
        return NULL;
    g_autofree uint32_t *ranks_by_node = g_new0(uint32_t, trace->size);
    Hosts hosts = {.ranks = ranks_by_node};
    for (uint32_t number = 0; number < trace->size; number++)
        if (!read_rank(trace, &folder, number, listener, &hosts, error))
            return NULL;
    trace->program = folder.first.program[0] ? g_path_get_basename(folder.first.program) : NULL;
    trace_finish(trace);
    note_hosts(trace, &hosts);
    return g_steal_pointer(&trace);
}
