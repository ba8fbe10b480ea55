/* Point-to-point calls. */
#include "probes/mpi/messages.h"

#include "probes/mpi/requests.h"

/* Positions of arguments. A type follows its count, and a tag its peer. */
typedef struct {
    bool is_there;
    int count, peer;
} Half;

typedef struct {
    Half send, receive;
    int communicator;
} Layout;

static const Layout layouts[] = {
    [SHAPE_SEND] = {.send = {true, 1, 3}, .communicator = 5},
    [SHAPE_SSEND] = {.send = {true, 1, 3}, .communicator = 5},
    [SHAPE_BSEND] = {.send = {true, 1, 3}, .communicator = 5},
    [SHAPE_RSEND] = {.send = {true, 1, 3}, .communicator = 5},
    [SHAPE_RECV] = {.receive = {true, 1, 3}, .communicator = 5},
    [SHAPE_SENDRECV] = {{true, 1, 3}, {true, 6, 8}, 10},
    [SHAPE_SENDRECV_REPLACE] = {{true, 1, 3}, {true, 1, 5}, 7},
    [SHAPE_PSEND] = {.send = {true, 2, 4}, .communicator = 6},
    [SHAPE_PRECV] = {.receive = {true, 2, 4}, .communicator = 6},
    [SHAPE_PROBE] = {.receive = {true, 0, 0}, .communicator = 2},
    [SHAPE_MPROBE] = {.receive = {true, 0, 0}, .communicator = 2},
};

static void find_peers(Thread *thread, const Layout *layout)
{
    if (layout->send.is_there)
        thread->target = communicator_peer(thread->communicator, integer_at(thread, layout->send.peer));
    if (layout->receive.is_there)
        thread->source = communicator_peer(thread->communicator, integer_at(thread, layout->receive.peer));
}

void messages_enter(Thread *thread)
{
    const Layout *layout = &layouts[call_of(thread)->shape];
    thread->communicator = communicator_find((MPI_Comm)word_at(thread, layout->communicator));
    find_peers(thread, layout);
    if (layout->receive.is_there && !makes_request(thread))
        thread_lend_statuses(thread, 1);
}

static uint64_t buffer_bytes(const Thread *thread, Half half)
{
    Shape shape = call_of(thread)->shape;
    int partitions = shape == SHAPE_PSEND || shape == SHAPE_PRECV ? integer_at(thread, 1) : 1;
    return bytes_of(partitions * count_at(thread, half.count), (MPI_Datatype)word_at(thread, half.count + 1));
}

static void describe(Thread *thread, TraceType type, Half half)
{
    int tag = integer_at(thread, half.peer + 1);
    Shape shape = call_of(thread)->shape;
    TraceMessage *message = &thread_add_detail(thread)->message;
    *message = (TraceMessage){.type = (uint8_t)type,
                              .mode = shape <= SHAPE_RSEND ? (uint8_t)(shape - SHAPE_SEND) : TRACE_STANDARD,
                              .communicator = thread->communicator->record.number,
                              .peer = type == TRACE_SEND ? thread->target : thread->source,
                              .tag = tag == MPI_ANY_TAG ? TRACE_ANY : tag};
    if (type == TRACE_SEND || makes_request(thread))
        message->bytes = buffer_bytes(thread, half);
    else
        read_status(message, thread->communicator, pointer_at(thread, -1));
}

static TraceCallKind leave_probe(Thread *thread, const Layout *layout)
{
    if (call_of(thread)->form & FORM_TEST && !*(int *)pointer_at(thread, 3))
        return TRACE_CALL_POLL;
    if (thread->source == NO_PEER)
        return TRACE_CALL_MESSAGE;
    describe(thread, TRACE_PROBE, layout->receive);
    if (call_of(thread)->shape == SHAPE_MPROBE)
        requests_match(thread, *(MPI_Message *)pointer_at(thread, -2));
    return TRACE_CALL_MESSAGE;
}

TraceCallKind messages_leave(Thread *thread)
{
    Shape shape = call_of(thread)->shape;
    const Layout *layout = &layouts[shape];
    if (!thread->communicator) {
        thread->communicator = communicator_need((MPI_Comm)word_at(thread, layout->communicator));
        find_peers(thread, layout);
    }
    if (shape == SHAPE_PROBE || shape == SHAPE_MPROBE)
        return leave_probe(thread, layout);
    if (thread->target != NO_PEER)
        describe(thread, TRACE_SEND, layout->send);
    if (thread->source != NO_PEER)
        describe(thread, TRACE_RECEIVE, layout->receive);
    if (makes_request(thread))
        requests_keep(thread);
    return TRACE_CALL_MESSAGE;
}
