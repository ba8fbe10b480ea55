/* The table of requests. A handle may be in it several times: MPIs give all sends that are over at once the
 * same one, and another thread may get a handle again before its completion is recorded. */
#include "probes/mpi/requests.h"

#include <errno.h>
#include <stdlib.h>

#include "probes/mpi/stream.h"

static Map requests, matched_messages;
static MapEntry *spares;

static Request *request_new(const Thread *thread, const TraceRecord *operations, int count)
{
    Request *request = spares ? (Request *)spares : allocate(1, sizeof *request);
    if (!request)
        return NULL;
    spares = request->entry.next;
    request->communicator = communicator_hold(thread->communicator);
    request->call = call_of(thread);
    request->operation_count = count;
    request->is_active = false;
    for (int i = 0; i < count; i++)
        request->operations[i] = operations[i];
    return request;
}

static void keep(Map *map, Request *request, Word handle)
{
    if (!map_add(map, &request->entry, handle))
        stream_fail(ENOMEM);
}

static void discard(Map *map, Request *request)
{
    map_remove(map, &request->entry);
    communicator_release(request->communicator);
    request->entry.next = spares;
    spares = &request->entry;
}

static uint32_t *number_of(TraceRecord *operation)
{
    return operation->type == TRACE_COLLECTIVE ? &operation->collective.request : &operation->message.request;
}

static uint32_t next_number(void)
{
    static uint32_t posted;
    return posted += posted == UINT32_MAX ? 2 : 1;
}

static void activate(Request *request)
{
    request->is_active = true;
    request->sequence = request->communicator->collectives;
}

static void post(Thread *thread, Request *request)
{
    activate(request);
    for (int i = 0; i < request->operation_count; i++) {
        TraceRecord *detail = thread_add_detail(thread);
        *detail = request->operations[i];
        *number_of(detail) = *number_of(&request->operations[i]) = next_number();
    }
}

void requests_keep(Thread *thread)
{
    TraceRecord *details = thread->details.items;
    Request *request = thread->detail_count ? request_new(thread, details, (int)thread->detail_count) : NULL;
    if (!request)
        return;
    if (call_of(thread)->form & FORM_POSTED)
        activate(request);
    else
        thread->detail_count = 0;
    for (uint32_t i = 0; i < thread->detail_count; i++)
        *number_of(&details[i]) = *number_of(&request->operations[i]) = next_number();
    keep(&requests, request, (Word)(*(MPI_Request *)pointer_at(thread, -1)));
}

void read_status(TraceMessage *receive, Communicator *communicator, const MPI_Status *status)
{
    if (status == MPI_STATUS_IGNORE)
        return;
    if (receive->peer == TRACE_ANY)
        receive->peer = communicator_peer(communicator, status->MPI_SOURCE);
    if (receive->tag == TRACE_ANY)
        receive->tag = status->MPI_TAG;
    int count = 0;
    PMPI_Get_count(status, MPI_BYTE, &count);
    MPI_Count bytes = count;
    if (count == MPI_UNDEFINED)
        PMPI_Get_elements_x(status, MPI_BYTE, &bytes);
    receive->bytes = (uint64_t)bytes;
}

/* MPICH leaves the status of these empty. */
static bool has_own_status(const Request *request)
{
    Shape shape = request->call->shape;
    return shape != SHAPE_SENDRECV && shape != SHAPE_SENDRECV_REPLACE && shape != SHAPE_PRECV;
}

/* A collective's status may hold anything. */
static bool was_cancelled(const Request *request, const MPI_Status *status)
{
    int flag = 0;
    if (status != MPI_STATUS_IGNORE && request->operations[0].type != TRACE_COLLECTIVE &&
        has_own_status(request))
        PMPI_Test_cancelled(status, &flag);
    return flag;
}

static void add_completions(Thread *thread, Request *request, TraceOutcome outcome, const MPI_Status *status)
{
    for (int i = 0; request->is_active && i < request->operation_count; i++) {
        TraceRecord *operation = &request->operations[i];
        TraceMessage *end = &thread_add_detail(thread)->message;
        if (operation->type == TRACE_RECEIVE && outcome == TRACE_DONE) {
            *end = operation->message;
            end->outcome = TRACE_RECEIVED;
            if (has_own_status(request))
                read_status(end, request->communicator, status);
        } else {
            *end = (TraceMessage){.outcome = (uint8_t)outcome, .request = *number_of(operation)};
        }
        end->type = TRACE_COMPLETION;
    }
    request->is_active = false;
}

void requests_match(Thread *thread, MPI_Message message)
{
    Request *request = thread->detail_count ? request_new(thread, thread->details.items, 1) : NULL;
    if (!request)
        return;
    request->operations[0].type = TRACE_RECEIVE;
    post(thread, request);
    keep(&matched_messages, request, (Word)message);
}

static Request *request_at(const Thread *thread, int position)
{
    const MPI_Request *handles = thread->handles.items;
    return position >= 0 && position < thread->handle_count && handles[position] != MPI_REQUEST_NULL
               ? map_find_as_of(&requests, (Word)handles[position], thread->serial)
               : NULL;
}

const Request *requests_awaited(const Thread *thread, int position)
{
    const Request *request = request_at(thread, position);
    return request && request->is_active ? request : NULL;
}

void requests_receive_matched(Thread *thread)
{
    Request *request = map_find_as_of(&matched_messages, thread->message, thread->serial);
    if (request && makes_request(thread)) {
        map_remove(&matched_messages, &request->entry);
        keep(&requests, request, (Word)(*(MPI_Request *)pointer_at(thread, -1)));
    } else if (request) {
        add_completions(thread, request, TRACE_DONE, MPI_STATUS_IGNORE);
        discard(&matched_messages, request);
    }
}

void requests_enter(Thread *thread)
{
    Shape shape = call_of(thread)->shape;
    if (shape == SHAPE_MRECV) {
        const MPI_Message *message = pointer_at(thread, 3);
        thread->message = message ? (Word)(*message) : 0;
        thread->serial = matched_messages.serial;
        return;
    }
    bool is_single = shape == SHAPE_START || shape == SHAPE_REQUEST_FREE || shape == SHAPE_WAIT;
    int count = is_single ? 1 : integer_at(thread, 0);
    const MPI_Request *given = pointer_at(thread, is_single ? 0 : 1);
    MPI_Request *copy =
        given && count > 0 ? room_for(&thread->handles, (size_t)count, sizeof(MPI_Request)) : NULL;
    for (int i = 0; copy && i < count; i++)
        copy[i] = given[i];
    thread->handle_count = copy ? count : 0;
    thread->serial = requests.serial;
    if (shape >= SHAPE_WAIT)
        thread_lend_statuses(thread, shape == SHAPE_WAITANY ? 1 : count);
}

static void complete(Thread *thread, int position, int status_position)
{
    Request *request = request_at(thread, position);
    if (!request)
        return;
    const MPI_Status *statuses = pointer_at(thread, -1), *status = statuses == MPI_STATUSES_IGNORE
                                                                       ? MPI_STATUS_IGNORE
                                                                       : &statuses[status_position];
    add_completions(thread, request, was_cancelled(request, status) ? TRACE_CANCELLED : TRACE_DONE, status);
    if (!(request->call->form & FORM_PERSISTENT))
        discard(&requests, request);
}

static void start(Thread *thread, int position)
{
    Request *request = request_at(thread, position);
    if (!request)
        return;
    if (request->operations[0].type == TRACE_COLLECTIVE) {
        request->communicator->collectives++;
        request->communicator->last_collective = request->call;
    }
    post(thread, request);
    /* Open MPI gives a request another handle when its last send is still under way. */
    const MPI_Request *handles = pointer_at(thread, -1);
    if ((Word)handles[position] != request->entry.key) {
        map_remove(&requests, &request->entry);
        keep(&requests, request, (Word)handles[position]);
    }
}

static bool has_freed_any(const Thread *thread)
{
    const MPI_Request *before = thread->handles.items,
                      *after = pointer_at(thread, call_of(thread)->shape == SHAPE_WAIT ? 0 : 1);
    for (int i = 0; i < thread->handle_count; i++)
        if (before[i] != after[i])
            return true;
    return false;
}

static TraceCallKind leave_wait(Thread *thread)
{
    const Call *call = call_of(thread);
    if (call->form & FORM_TEST && !*(int *)pointer_at(thread, -2))
        return TRACE_CALL_POLL;
    if (call->shape == SHAPE_WAITSOME) {
        const int count = *(int *)pointer_at(thread, 2), *positions = pointer_at(thread, 3);
        for (int i = 0; count != MPI_UNDEFINED && i < count; i++)
            complete(thread, positions[i], i);
        if (count == 0)
            return TRACE_CALL_POLL;
    } else if (call->shape == SHAPE_WAITANY) {
        complete(thread, *(int *)pointer_at(thread, 2), 0);
    } else {
        for (int i = 0; i < thread->handle_count; i++)
            complete(thread, i, i);
    }
    /* A loop over several requests goes on testing those that are long over. */
    bool is_test = call->form & FORM_TEST || call == &calls[CALL_Testsome];
    return is_test && thread->detail_count == 0 && !has_freed_any(thread) ? TRACE_CALL_POLL : TRACE_CALL_WAIT;
}

TraceCallKind requests_leave(Thread *thread)
{
    Shape shape = call_of(thread)->shape;
    if (shape >= SHAPE_WAIT)
        return leave_wait(thread);
    if (shape == SHAPE_REQUEST_FREE) {
        Request *request = request_at(thread, 0);
        if (request) {
            add_completions(thread, request, TRACE_FREED, MPI_STATUS_IGNORE);
            discard(&requests, request);
        }
        return TRACE_CALL_OTHER;
    }
    for (int i = 0; i < thread->handle_count; i++)
        start(thread, i);
    return TRACE_CALL_MESSAGE;
}
