/* Takes each call from its entry to its record. The clock is read first and last, so that the probe's own
 * work counts as time in MPI and not as the program's. */
#include "probes/mpi/collectives.h"
#include "probes/mpi/job.h"
#include "probes/mpi/messages.h"
#include "probes/mpi/recording.h"
#include "probes/mpi/requests.h"
#include "probes/mpi/sampler.h"
#include "probes/mpi/stacks.h"
#include "probes/mpi/stream.h"

/* Polls further apart have the program's work between them. A run is cut so that little of it can be lost. */
enum { POLL_GAP_MICROSECONDS = 1, POLL_RUN_MICROSECONDS = 100000 };

static uint16_t name_of(const Call *call)
{
    static bool is_named[CALL_COUNT];
    uint16_t number = (uint16_t)(call - calls);
    if (!is_named[number])
        stream_add_text(TRACE_TEXT_CALL, number, call->name);
    is_named[number] = true;
    return number;
}

static void write_polls(Thread *thread)
{
    if (thread->polls.count > 0)
        stream_next()->call = thread->polls;
    thread->polls.count = 0;
}

static bool continues_polls(const Thread *thread)
{
    const TraceCall *polls = &thread->polls;
    return polls->count > 0 &&
           thread->enter - polls->leave <= POLL_GAP_MICROSECONDS * job.ticks_per_microsecond &&
           thread->enter - polls->enter <= POLL_RUN_MICROSECONDS * job.ticks_per_microsecond;
}

static void write_call(Thread *thread, TraceCallKind kind)
{
    if (kind == TRACE_CALL_POLL && continues_polls(thread)) {
        thread->polls.count++;
        thread->polls.leave = ticks_now();
        return;
    }
    write_polls(thread);
    uint16_t name = name_of(call_of(thread));
    stream_make_room(1 + thread->detail_count);
    uint64_t now = kind == TRACE_CALL_FINALIZE ? thread->enter : ticks_now();
    TraceCall *record = kind == TRACE_CALL_POLL ? &thread->polls : &stream_next()->call;
    *record = (TraceCall){TRACE_CALL, (uint8_t)kind,        name, thread->number, thread->enter,
                          now,        thread->detail_count, 1};
    if (kind != TRACE_CALL_POLL) {
        stream_add(thread->details.items, thread->detail_count);
        atomic_store_explicit(&job.completed, job.completed + 1, memory_order_relaxed);
    }
    stream_publish();
}

static void read_on_entry(Thread *thread, Shape shape)
{
    if (shape >= SHAPE_BARRIER)
        collectives_enter(thread);
    else if (shape >= SHAPE_MRECV)
        requests_enter(thread);
    else
        messages_enter(thread);
}

static TraceCallKind read_on_return(Thread *thread, Shape shape)
{
    if (shape >= SHAPE_BARRIER)
        return collectives_leave(thread);
    if (shape >= SHAPE_START)
        return requests_leave(thread);
    if (shape == SHAPE_MRECV) {
        requests_receive_matched(thread);
        return TRACE_CALL_MESSAGE;
    }
    if (shape >= SHAPE_SEND)
        return messages_leave(thread);
    if (shape == SHAPE_FLAG || shape == SHAPE_PARRIVED)
        return *(int *)pointer_at(thread, shape == SHAPE_FLAG ? 1 : 2) ? TRACE_CALL_WAIT : TRACE_CALL_POLL;
    if (shape == SHAPE_FILE)
        return TRACE_CALL_FILE;
    return shape == SHAPE_ONE_SIDED ? TRACE_CALL_ONE_SIDED : TRACE_CALL_OTHER;
}

static void enter_finalize(Thread *thread)
{
    sampler_stop();
    lock_take(&recorder_lock);
    for (Thread *other = threads; other; other = other->next)
        write_polls(other);
    write_call(thread, TRACE_CALL_FINALIZE);
    job.phase = PHASE_FINISHING;
    lock_release(&recorder_lock);
    recording_finish();
}

static void leave_init(Thread *thread, int result)
{
    if (result != MPI_SUCCESS || !recording_start(thread)) {
        recording_leave();
        return;
    }
    lock_take(&recorder_lock);
    write_call(thread, TRACE_CALL_INIT);
    job.phase = PHASE_RECORDING;
    lock_release(&recorder_lock);
}

static Thread *enter(Thread **own, CallName name, Word *arguments)
{
    const Call *call = &calls[name];
    if (job.phase != (call->shape == SHAPE_INIT ? PHASE_BEFORE : PHASE_RECORDING))
        return NULL;
    Thread *thread = *own ? *own : (*own = thread_adopt());
    if (!thread)
        return NULL;
    thread->arguments = arguments;
    thread->communicator = NULL;
    thread->source = thread->target = NO_PEER;
    thread->handle_count = 0;
    thread->detail_count = 0;
    atomic_store_explicit(&thread->call, call, memory_order_release);
    if (call->shape == SHAPE_INIT)
        recording_prepare();
    thread->enter = ticks_now();
    if (call->shape >= SHAPE_SEND) {
        lock_take(&recorder_lock);
        read_on_entry(thread, call->shape);
        if (thread->communicator)
            communicator_hold(thread->communicator);
        lock_release(&recorder_lock);
    } else if (call->shape == SHAPE_FINALIZE) {
        enter_finalize(thread);
    } else if (call->shape == SHAPE_ABORT) {
        stacks_note_abort(integer_at(thread, 1));
    }
    if (stacks_are_wanted)
        stacks_answer(thread, NULL);
    return thread;
}

static void leave(Thread *thread, int result)
{
    const Call *call = call_of(thread);
    /* An error handler has ended MPI from within this call. */
    if (!call)
        return;
    if (call->shape == SHAPE_INIT) {
        leave_init(thread, result);
    } else if (call->shape == SHAPE_FINALIZE) {
        recording_leave();
    } else {
        lock_take(&recorder_lock);
        Communicator *held = thread->communicator;
        if (job.phase == PHASE_RECORDING) {
            write_call(thread,
                       result == MPI_SUCCESS ? read_on_return(thread, call->shape) : TRACE_CALL_OTHER);
            if (held)
                communicator_release(held);
        }
        lock_release(&recorder_lock);
    }
    atomic_store_explicit(&thread->call, NULL, memory_order_release);
}

EXPORTED extern const Recorder rafter_mpi_recorder;
const Recorder rafter_mpi_recorder = {RAFTER_VERSION, CALL_COUNT, enter, leave, stacks_note_abort};
