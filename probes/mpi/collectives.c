/* Collectives. One row serves a call's blocking, non-blocking, persistent and large-count forms. */
#include "probes/mpi/collectives.h"

#include "probes/mpi/requests.h"

typedef enum {
    NOTHING,
    ONE,   /* a count */
    EACH,  /* a count for each peer */
    SUM,   /* an array of counts */
    TYPED, /* the same, with an array of types */
    OWN,   /* this rank's entry in an array of counts */
} Extent;

/* With the positions of its arguments. */
typedef struct {
    Extent extent;
    int count, type;
} Buffer;

typedef struct {
    TraceOperation operation;
    Buffer sent, received;
    Buffer in_place;    /* what stands for the buffer that is given as MPI_IN_PLACE */
    int optional_place; /* that buffer's position; 0 is the one that is sent */
} Layout;

static const Layout layouts[] = {
    [SHAPE_BARRIER] = {.operation = TRACE_BARRIER},
    [SHAPE_BCAST] = {TRACE_BROADCAST, {ONE, 1, 2}, {ONE, 1, 2}, {NOTHING, 0, 0}, 0},
    [SHAPE_REDUCE] = {TRACE_REDUCE, {ONE, 2, 3}, {ONE, 2, 3}, {NOTHING, 0, 0}, 0},
    [SHAPE_ALLREDUCE] = {TRACE_ALLREDUCE, {ONE, 2, 3}, {ONE, 2, 3}, {NOTHING, 0, 0}, 0},
    [SHAPE_SCAN] = {TRACE_SCAN, {ONE, 2, 3}, {ONE, 2, 3}, {NOTHING, 0, 0}, 0},
    [SHAPE_GATHER] = {TRACE_GATHER, {ONE, 1, 2}, {EACH, 4, 5}, {ONE, 4, 5}, 0},
    [SHAPE_GATHERV] = {TRACE_GATHER, {ONE, 1, 2}, {SUM, 4, 6}, {OWN, 4, 6}, 0},
    [SHAPE_SCATTER] = {TRACE_SCATTER, {EACH, 1, 2}, {ONE, 4, 5}, {ONE, 1, 2}, 3},
    [SHAPE_SCATTERV] = {TRACE_SCATTER, {SUM, 1, 3}, {ONE, 5, 6}, {OWN, 1, 3}, 4},
    [SHAPE_ALLGATHER] = {TRACE_ALLGATHER, {ONE, 1, 2}, {EACH, 4, 5}, {ONE, 4, 5}, 0},
    [SHAPE_ALLGATHERV] = {TRACE_ALLGATHER, {ONE, 1, 2}, {SUM, 4, 6}, {OWN, 4, 6}, 0},
    [SHAPE_ALLTOALL] = {TRACE_ALLTOALL, {EACH, 1, 2}, {EACH, 4, 5}, {EACH, 4, 5}, 0},
    [SHAPE_ALLTOALLV] = {TRACE_ALLTOALL, {SUM, 1, 3}, {SUM, 5, 7}, {SUM, 5, 7}, 0},
    [SHAPE_ALLTOALLW] = {TRACE_ALLTOALL, {TYPED, 1, 3}, {TYPED, 5, 7}, {TYPED, 5, 7}, 0},
    [SHAPE_REDUCE_SCATTER] = {TRACE_REDUCE_SCATTER, {SUM, 2, 3}, {OWN, 2, 3}, {NOTHING, 0, 0}, 0},
    [SHAPE_REDUCE_SCATTER_BLOCK] = {TRACE_REDUCE_SCATTER, {EACH, 2, 3}, {ONE, 2, 3}, {NOTHING, 0, 0}, 0},
    [SHAPE_NEIGHBOR_ALLGATHER] = {TRACE_NEIGHBOURS, {ONE, 1, 2}, {EACH, 4, 5}, {NOTHING, 0, 0}, 0},
    [SHAPE_NEIGHBOR_ALLGATHERV] = {TRACE_NEIGHBOURS, {ONE, 1, 2}, {SUM, 4, 6}, {NOTHING, 0, 0}, 0},
    [SHAPE_NEIGHBOR_ALLTOALL] = {TRACE_NEIGHBOURS, {EACH, 1, 2}, {EACH, 4, 5}, {NOTHING, 0, 0}, 0},
    [SHAPE_NEIGHBOR_ALLTOALLV] = {TRACE_NEIGHBOURS, {SUM, 1, 3}, {SUM, 5, 7}, {NOTHING, 0, 0}, 0},
    [SHAPE_NEIGHBOR_ALLTOALLW] = {TRACE_NEIGHBOURS, {TYPED, 1, 3}, {TYPED, 5, 7}, {NOTHING, 0, 0}, 0},
    [SHAPE_DERIVE] = {.operation = TRACE_CREATE},
};

/* A root comes directly before it. */
static int communicator_position(const Call *call)
{
    if (call->shape == SHAPE_DERIVE)
        return 0;
    return call->arguments - (call->form & FORM_PERSISTENT ? 3 : call->form & FORM_POSTED ? 2 : 1);
}

static MPI_Comm handle_of(const Thread *thread)
{
    return (MPI_Comm)word_at(thread, communicator_position(call_of(thread)));
}

static MPI_Count count_of_peer(const Thread *thread, Buffer buffer, int peer)
{
    const void *counts = pointer_at(thread, buffer.count);
    return call_of(thread)->form & FORM_WIDE ? ((const MPI_Count *)counts)[peer]
                                             : ((const int *)counts)[peer];
}

static uint64_t buffer_bytes(const Thread *thread, Buffer buffer, int peers)
{
    MPI_Count count = 0;
    uint64_t bytes = 0;
    switch (buffer.extent) {
    case NOTHING:
        return 0;
    case ONE:
    case EACH:
        count = count_at(thread, buffer.count) * (buffer.extent == EACH ? peers : 1);
        break;
    case SUM:
        for (int peer = 0; peer < peers; peer++)
            count += count_of_peer(thread, buffer, peer);
        break;
    case OWN:
        count = count_of_peer(thread, buffer, thread->communicator->record.rank);
        break;
    case TYPED:
        for (int peer = 0; peer < peers; peer++)
            bytes += bytes_of(count_of_peer(thread, buffer, peer),
                              ((const MPI_Datatype *)pointer_at(thread, buffer.type))[peer]);
        return bytes;
    }
    return bytes_of(count, (MPI_Datatype)word_at(thread, buffer.type));
}

typedef struct {
    int sources, targets;
} Degree;

static Degree degree_of(const Thread *thread, TraceOperation operation)
{
    const TraceCommunicator *record = &thread->communicator->record;
    int count = operation == TRACE_REDUCE_SCATTER ? record->size - record->remote_size
                                                  : thread->communicator->peer_count;
    if (operation != TRACE_NEIGHBOURS)
        return (Degree){count, count};
    MPI_Comm handle = handle_of(thread);
    Degree degree = {0, 0};
    int topology = MPI_UNDEFINED, is_weighted = 0;
    PMPI_Topo_test(handle, &topology);
    if (topology == MPI_DIST_GRAPH) {
        PMPI_Dist_graph_neighbors_count(handle, &degree.sources, &degree.targets, &is_weighted);
    } else if (topology == MPI_CART) {
        PMPI_Cartdim_get(handle, &count);
        degree = (Degree){2 * count, 2 * count};
    } else {
        PMPI_Graph_neighbors_count(handle, record->rank, &count);
        degree = (Degree){count, count};
    }
    return degree;
}

/* Leaves out the buffers that mean nothing on this rank, whose arguments may hold anything. */
static int32_t apply_root(const Thread *thread, Layout *layout)
{
    bool spreads = layout->operation == TRACE_BROADCAST || layout->operation == TRACE_SCATTER;
    if (!spreads && layout->operation != TRACE_REDUCE && layout->operation != TRACE_GATHER)
        return TRACE_ANY;
    const TraceCommunicator *record = &thread->communicator->record;
    int root = integer_at(thread, communicator_position(call_of(thread)) - 1);
    bool is_inter = record->remote_size > 0, is_root = root == (is_inter ? MPI_ROOT : record->rank);
    if (!is_root)
        (spreads ? &layout->sent : &layout->received)->extent = NOTHING;
    if (is_inter ? root < 0 : is_root && layout->operation == TRACE_BROADCAST)
        (spreads ? &layout->received : &layout->sent)->extent = NOTHING;
    if (is_root)
        return communicator_find(MPI_COMM_WORLD)->record.rank;
    return root < 0 ? TRACE_ANY : communicator_peer(thread->communicator, root);
}

static void describe(Thread *thread)
{
    Layout layout = layouts[call_of(thread)->shape];
    if (layout.in_place.extent != NOTHING && pointer_at(thread, layout.optional_place) == MPI_IN_PLACE)
        *(layout.optional_place ? &layout.received : &layout.sent) = layout.in_place;
    int32_t root = apply_root(thread, &layout);
    Degree degree = degree_of(thread, layout.operation);
    uint64_t sent = buffer_bytes(thread, layout.sent, degree.targets),
             received = buffer_bytes(thread, layout.received, degree.sources);
    thread_add_detail(thread)->collective =
        (TraceCollective){.type = TRACE_COLLECTIVE,
                          .operation = (uint8_t)layout.operation,
                          .communicator = thread->communicator->record.number,
                          .root = root,
                          .sent = sent,
                          .received = received};
}

static void count_entry(const Thread *thread)
{
    if (!thread->communicator || call_of(thread)->form & FORM_PERSISTENT)
        return;
    thread->communicator->collectives++;
    thread->communicator->last_collective = call_of(thread);
}

void collectives_enter(Thread *thread)
{
    Shape shape = call_of(thread)->shape;
    /* Afterwards another thread may already have been given the same handle. */
    if (shape == SHAPE_COMM_FREE && pointer_at(thread, 0))
        communicator_forget(*(MPI_Comm *)pointer_at(thread, 0));
    if (shape > SHAPE_DERIVE)
        return;
    thread->communicator = communicator_find(handle_of(thread));
    count_entry(thread);
}

TraceCallKind collectives_leave(Thread *thread)
{
    Shape shape = call_of(thread)->shape;
    MPI_Comm made = MPI_COMM_NULL;
    if (shape == SHAPE_DERIVE || shape == SHAPE_JOIN)
        made = *(MPI_Comm *)pointer_at(thread, makes_request(thread) ? -2 : -1);
    if (shape == SHAPE_JOIN && made != MPI_COMM_NULL)
        communicator_need(made);
    if (shape > SHAPE_DERIVE)
        return TRACE_CALL_COMMUNICATOR;
    if (!thread->communicator) {
        thread->communicator = communicator_need(handle_of(thread));
        count_entry(thread);
    }
    if (thread->communicator) {
        describe(thread);
        if (makes_request(thread))
            requests_keep(thread);
        if (made != MPI_COMM_NULL)
            communicator_derive(thread->communicator, made, makes_request(thread) ? handle_of(thread) : made);
    }
    return shape == SHAPE_DERIVE ? TRACE_CALL_COMMUNICATOR : TRACE_CALL_COLLECTIVE;
}
