/* Follows a thread into and out of MPI's regions. A message's events lie within the call that they belong to.
 */
#include "formats/trace/otf2_events.h"

#include <math.h>

typedef enum { REGION_PROGRAM, REGION_CALL, REGION_INIT, REGION_FINALIZE } RegionRole;

typedef struct {
    RegionRole role;
    uint32_t name;
    CallKind kind;
    OperationKind send;
} Region;

typedef struct {
    const Otf2Source *source;
    const Otf2Thread *thread;
    Rank *rank;
    GHashTable *requests; /* open ones, to their operations plus 1 */
    const Region *region; /* the outermost of MPI */
    int depth;
    int64_t since, latest; /* the last entry to MPI or return from it, and the last event */
    double counters[2], counters_since[2];
    bool has_begun, has_initialized, has_finalized;
} Reader;

#define CALLBACK(name, ...)                                                                                  \
    static OTF2_CallbackCode name(OTF2_LocationRef location, OTF2_TimeStamp ticks, uint64_t position,        \
                                  void *data, OTF2_AttributeList *attributes, __VA_ARGS__)

static bool matches(const char *pattern, const char *name)
{
    return name && g_regex_match_simple(pattern, name, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

/* Some writers do not mark MPI's regions as such, so the name decides. */
static const Region *region_of(const Otf2Source *source, OTF2_RegionRef reference)
{
    Region *region = g_hash_table_lookup(source->regions, GUINT_TO_POINTER(reference));
    if (region)
        return region;
    const char *name = otf2_region_name(source->definitions, reference);
    region = g_new0(Region, 1);
    if (matches("^MPI_(?!\\w+_(mod|mp)_)\\w+$", name))
        *region = (Region){matches("^MPI_Init(_thread)?_*$", name) ? REGION_INIT
                           : matches("^MPI_Finalize_*$", name)     ? REGION_FINALIZE
                                                                   : REGION_CALL,
                           trace_name(source->trace, name), call_kind_named(name),
                           matches("ssend", name)   ? OPERATION_SYNCHRONOUS_SEND
                           : matches("bsend", name) ? OPERATION_BUFFERED_SEND
                                                    : OPERATION_SEND};
    g_hash_table_insert(source->regions, GUINT_TO_POINTER(reference), region);
    return region;
}

static int64_t reach(Reader *reader, OTF2_TimeStamp ticks)
{
    reader->latest = otf2_time(reader->source->definitions, ticks);
    if (!reader->has_begun && reader->thread->is_first)
        reader->rank->begin = reader->since = reader->latest;
    reader->has_begun = true;
    return reader->latest;
}

static OTF2_CallbackCode go_on(const Reader *reader)
{
    return reader->source->trace->events > TRACE_MOST_EVENTS ? OTF2_CALLBACK_INTERRUPT
                                                             : OTF2_CALLBACK_SUCCESS;
}

static void end_burst(const Reader *reader)
{
    const Otf2Source *source = reader->source;
    double instructions = reader->counters[0] - reader->counters_since[0],
           cycles = reader->counters[1] - reader->counters_since[1];
    if (!reader->thread->is_first || reader->latest <= reader->since)
        return;
    source->trace->instructions += instructions > 0 ? instructions : 0;
    source->trace->cycles += cycles > 0 ? cycles : 0;
    source->listener->burst(source->listener->context, reader->thread->rank, reader->since, reader->latest,
                            instructions, cycles);
}

CALLBACK(on_enter, OTF2_RegionRef reference)
{
    Reader *reader = data;
    const Region *region = region_of(reader->source, reference);
    int64_t time = reach(reader, ticks);
    if (region->role == REGION_PROGRAM || reader->has_finalized || reader->depth++ > 0)
        return OTF2_CALLBACK_SUCCESS;
    if (region->role != REGION_INIT)
        end_burst(reader);
    reader->region = region;
    reader->since = time;
    reader->has_finalized = region->role == REGION_FINALIZE;
    return OTF2_CALLBACK_SUCCESS;
}

/* The run starts where MPI_Init is left, so calls such as MPI_Initialized before it are dropped. */
CALLBACK(on_leave, OTF2_RegionRef reference)
{
    Reader *reader = data;
    int64_t time = reach(reader, ticks);
    if (region_of(reader->source, reference)->role == REGION_PROGRAM || reader->has_finalized ||
        reader->depth == 0 || --reader->depth > 0)
        return OTF2_CALLBACK_SUCCESS;
    if (reader->region->role == REGION_CALL) {
        trace_add_call(reader->source->trace, reader->rank, reader->since, time, reader->region->name,
                       reader->region->kind);
        reader->source->trace->has_threads = reader->source->trace->has_threads || !reader->thread->is_first;
    } else if (reader->thread->is_first) {
        g_array_set_size(reader->rank->calls, 0);
        g_array_set_size(reader->rank->steps, 0);
        reader->rank->begin = time;
        reader->has_initialized = true;
    }
    reader->since = time;
    reader->counters_since[0] = reader->counters[0];
    reader->counters_since[1] = reader->counters[1];
    return go_on(reader);
}

/* An event outside MPI's regions is given a call of its own, which takes no time. */
static OTF2_CallbackCode add_step(Reader *reader, OTF2_TimeStamp ticks, uint32_t operation, unsigned does)
{
    Trace *trace = reader->source->trace;
    int64_t time = reach(reader, ticks);
    if (reader->has_finalized || (reader->depth > 0 && reader->region->role != REGION_CALL))
        return go_on(reader);
    rank_add_step(reader->rank, reader->rank->calls->len, operation, does);
    if (reader->depth == 0)
        trace_add_call(trace, reader->rank, time, time, trace_name(trace, "an unnamed call"), CALL_MESSAGE);
    return go_on(reader);
}

static uint32_t add_operation(Reader *reader, OperationKind kind, OTF2_CommRef communicator, uint32_t peer,
                              uint32_t tag, uint64_t bytes)
{
    const Otf2Group *peers = otf2_peers(reader->source->definitions, communicator, reader->thread->rank);
    int64_t world = peers && !peers->has_world_ranks ? -1 : (int64_t)peer;
    uint64_t identity = communicator;
    if (peers && peers->is_self) {
        world = reader->thread->rank;
        identity |= (uint64_t)(reader->thread->rank + 1) << 32;
    } else if (peers && !peers->has_world_ranks && peer < peers->size) {
        world = (int64_t)peers->members[peer];
    }
    if (kind == OPERATION_SEND && reader->depth > 0)
        kind = reader->region->send;
    return trace_add_operation(reader->source->trace, reader->rank, kind,
                               trace_communicator(reader->source->trace, identity), world, (int32_t)tag,
                               bytes);
}

static OTF2_CallbackCode post(Reader *reader, OTF2_TimeStamp ticks, uint32_t operation, uint64_t request)
{
    g_hash_table_insert(reader->requests, GSIZE_TO_POINTER(request), GUINT_TO_POINTER(operation + 1));
    return add_step(reader, ticks, operation, STEP_STARTS);
}

/* The request's operation plus 1, or 0. */
static uint32_t take_request(Reader *reader, uint64_t request)
{
    uint32_t posted = GPOINTER_TO_UINT(g_hash_table_lookup(reader->requests, GSIZE_TO_POINTER(request)));
    g_hash_table_remove(reader->requests, GSIZE_TO_POINTER(request));
    return posted;
}

/* Only the completion says what the operation was. `described`, the last, then takes the posted one's place.
 */
static OTF2_CallbackCode complete(Reader *reader, OTF2_TimeStamp ticks, uint32_t described, uint64_t request)
{
    uint32_t posted = take_request(reader, request);
    if (!posted)
        return add_step(reader, ticks, described, STEP_BLOCKS);
    *rank_operation(reader->rank, posted - 1) = *rank_operation(reader->rank, described);
    g_array_set_size(reader->rank->operations, described);
    reader->source->trace->events--;
    return add_step(reader, ticks, posted - 1, STEP_ENDS);
}

CALLBACK(on_send, uint32_t peer, OTF2_CommRef communicator, uint32_t tag, uint64_t bytes)
{
    return add_step(data, ticks, add_operation(data, OPERATION_SEND, communicator, peer, tag, bytes),
                    STEP_BLOCKS);
}

CALLBACK(on_receive, uint32_t peer, OTF2_CommRef communicator, uint32_t tag, uint64_t bytes)
{
    return add_step(data, ticks, add_operation(data, OPERATION_RECEIVE, communicator, peer, tag, bytes),
                    STEP_BLOCKS);
}

CALLBACK(on_send_posted, uint32_t peer, OTF2_CommRef communicator, uint32_t tag, uint64_t bytes,
         uint64_t request)
{
    return post(data, ticks, add_operation(data, OPERATION_SEND, communicator, peer, tag, bytes), request);
}

CALLBACK(on_send_done, uint64_t request)
{
    uint32_t posted = take_request(data, request);
    return posted ? add_step(data, ticks, posted - 1, STEP_ENDS) : OTF2_CALLBACK_SUCCESS;
}

CALLBACK(on_posted, uint64_t request)
{
    Reader *reader = data;
    return post(reader, ticks,
                trace_add_operation(reader->source->trace, reader->rank, OPERATION_CANCELLED, 0, -1, 0, 0),
                request);
}

CALLBACK(on_received, uint32_t peer, OTF2_CommRef communicator, uint32_t tag, uint64_t bytes,
         uint64_t request)
{
    return complete(data, ticks, add_operation(data, OPERATION_RECEIVE, communicator, peer, tag, bytes),
                    request);
}

CALLBACK(on_cancelled, uint64_t request)
{
    uint32_t posted = take_request(data, request);
    if (posted)
        rank_operation(((Reader *)data)->rank, posted - 1)->kind = OPERATION_CANCELLED;
    return OTF2_CALLBACK_SUCCESS;
}

static uint32_t add_collective(Reader *reader, OTF2_CollectiveOp kind, OTF2_CommRef communicator,
                               uint32_t root, uint64_t sent, uint64_t received)
{
    static const TraceOperation operations[] = {
        TRACE_BARRIER,  TRACE_BROADCAST,     TRACE_GATHER,    TRACE_GATHER,         TRACE_SCATTER,
        TRACE_SCATTER,  TRACE_ALLGATHER,     TRACE_ALLGATHER, TRACE_ALLTOALL,       TRACE_ALLTOALL,
        TRACE_ALLTOALL, TRACE_ALLREDUCE,     TRACE_REDUCE,    TRACE_REDUCE_SCATTER, TRACE_SCAN,
        TRACE_SCAN,     TRACE_REDUCE_SCATTER};
    TraceOperation operation = kind < G_N_ELEMENTS(operations) ? operations[kind] : TRACE_CREATE;
    const Otf2Group *peers = otf2_peers(reader->source->definitions, communicator, reader->thread->rank);
    uint64_t copies = peers && reader->source->counts_every_copy ? MAX(peers->size, 1) : 1,
             bytes = MAX(sent, received);
    if (operation == TRACE_BROADCAST || operation == TRACE_REDUCE)
        bytes = sent && received ? MIN(sent, received) : bytes;
    else if (operation == TRACE_ALLREDUCE)
        bytes /= copies;
    else if (operation == TRACE_SCAN && copies > 1)
        bytes = (sent + received) / (copies + 1);
    return add_operation(reader, OPERATION_COLLECTIVE, communicator, root, operation, bytes);
}

CALLBACK(on_collective, OTF2_CollectiveOp kind, OTF2_CommRef communicator, uint32_t root, uint64_t sent,
         uint64_t received)
{
    return add_step(data, ticks, add_collective(data, kind, communicator, root, sent, received), STEP_BLOCKS);
}

CALLBACK(on_collective_done, OTF2_CollectiveOp kind, OTF2_CommRef communicator, uint32_t root, uint64_t sent,
         uint64_t received, uint64_t request)
{
    return complete(data, ticks, add_collective(data, kind, communicator, root, sent, received), request);
}

/* Counters come just before the entry or return that they belong to. */
CALLBACK(on_counters, OTF2_MetricRef metric, uint8_t count, const OTF2_Type *types,
         const OTF2_MetricValue *values)
{
    static const char *const names[][4] = {{"PAPI_TOT_INS", "instructions", NULL},
                                           {"PAPI_TOT_CYC", "cycles", "cpu-cycles", NULL}};
    Reader *reader = data;
    for (uint8_t i = 0; i < count; i++) {
        const char *name = otf2_counter_name(reader->source->definitions, metric, i);
        for (size_t which = 0; name && which < G_N_ELEMENTS(names); which++)
            if (g_strv_contains(names[which], name))
                reader->counters[which] =
                    types[i] == OTF2_TYPE_DOUBLE ? values[i].floating_point : (double)values[i].unsigned_int;
    }
    return OTF2_CALLBACK_SUCCESS;
}

static bool read_events(Reader *reader)
{
    OTF2_Reader *archive = reader->source->archive;
    OTF2_EvtReader *events = OTF2_Reader_GetEvtReader(archive, reader->thread->id);
    if (!events)
        return false;
    uint64_t count = 0;
    /* The thread's own definitions map its references to the global ones, and correct its clock. */
    OTF2_DefReader *own = OTF2_Reader_GetDefReader(archive, reader->thread->id);
    if (own) {
        OTF2_Reader_ReadAllLocalDefinitions(archive, own, &count);
        OTF2_Reader_CloseDefReader(archive, own);
    }
    OTF2_EvtReaderCallbacks *callbacks = OTF2_EvtReaderCallbacks_New();
    OTF2_EvtReaderCallbacks_SetEnterCallback(callbacks, on_enter);
    OTF2_EvtReaderCallbacks_SetLeaveCallback(callbacks, on_leave);
    OTF2_EvtReaderCallbacks_SetMpiSendCallback(callbacks, on_send);
    OTF2_EvtReaderCallbacks_SetMpiRecvCallback(callbacks, on_receive);
    OTF2_EvtReaderCallbacks_SetMpiIsendCallback(callbacks, on_send_posted);
    OTF2_EvtReaderCallbacks_SetMpiIsendCompleteCallback(callbacks, on_send_done);
    OTF2_EvtReaderCallbacks_SetMpiIrecvRequestCallback(callbacks, on_posted);
    OTF2_EvtReaderCallbacks_SetMpiIrecvCallback(callbacks, on_received);
    OTF2_EvtReaderCallbacks_SetMpiRequestCancelledCallback(callbacks, on_cancelled);
    OTF2_EvtReaderCallbacks_SetMpiCollectiveEndCallback(callbacks, on_collective);
    OTF2_EvtReaderCallbacks_SetNonBlockingCollectiveRequestCallback(callbacks, on_posted);
    OTF2_EvtReaderCallbacks_SetNonBlockingCollectiveCompleteCallback(callbacks, on_collective_done);
    OTF2_EvtReaderCallbacks_SetMetricCallback(callbacks, on_counters);
    OTF2_Reader_RegisterEvtCallbacks(archive, events, callbacks, reader);
    OTF2_EvtReaderCallbacks_Delete(callbacks);
    bool is_read = OTF2_Reader_ReadAllLocalEvents(archive, events, &count) == OTF2_SUCCESS;
    OTF2_Reader_CloseEvtReader(archive, events);
    return is_read;
}

void otf2_read_thread(const Otf2Source *source, const Otf2Thread *thread)
{
    g_autoptr(GHashTable) requests = g_hash_table_new(NULL, NULL);
    Rank *rank = &source->trace->ranks[thread->rank];
    Reader reader = {.source = source,
                     .thread = thread,
                     .rank = rank,
                     .requests = requests,
                     .counters = {NAN, NAN},
                     .counters_since = {NAN, NAN}};
    bool is_read = read_events(&reader);
    while (rank->steps->len > 0 && rank_step(rank, rank->steps->len - 1)->call == rank->calls->len)
        g_array_set_size(rank->steps, rank->steps->len - 1);
    if (!thread->is_first || !reader.has_begun)
        return;
    if (reader.depth == 0)
        end_burst(&reader);
    rank->is_present = true;
    rank->end = reader.depth > 0 ? reader.since : reader.latest;
    rank->is_whole = reader.has_finalized || (is_read && reader.depth == 0 && !reader.has_initialized);
}
