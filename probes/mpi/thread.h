/* A thread of the program, the call that it is in, and that call's arguments. */
#ifndef RAFTER_PROBES_MPI_THREAD_H
#define RAFTER_PROBES_MPI_THREAD_H

#include <mpi.h>
#include <sys/types.h>

#include "common/trace_events.h"
#include "probes/mpi/interface.h"
#include "probes/mpi/lock.h"

typedef struct {
    const char *name;
    int arguments;
    Shape shape;
    unsigned form;
} Call;

extern const Call calls[CALL_COUNT];

typedef struct Communicator Communicator;

/* Memory that grows to the largest call's needs. */
typedef struct {
    void *items;
    size_t capacity;
} Room;

struct Thread {
    Thread *next;
    uint32_t number;
    _Atomic pid_t id; /* the kernel's; 0 when it has ended, and the next new thread takes its place */

    _Atomic(const Call *) call; /* NULL outside MPI */
    Word *arguments;
    uint64_t enter;
    Communicator *communicator; /* that the call names, or NULL */
    int32_t target, source;     /* of a send and a receive, or NO_PEER */
    Room handles;               /* the requests as they were on entry; MPI overwrites them */
    int handle_count;
    uint64_t serial; /* of the table of requests, on entry */
    Word message;    /* that a matched receive was given */
    Room statuses, details;
    uint32_t detail_count;

    TraceCall polls; /* the run of them that is not written yet; its count may be 0 */
    atomic_bool has_reported;
};

/* Guards the stream's near end and all tables. It is never held while a call waits. */
extern Lock recorder_lock;

/* The newest first. None is ever freed, so this may be read without the lock. */
extern _Atomic(Thread *) threads;

/* Makes the calling thread known. NULL when memory has run out. */
Thread *thread_adopt(void);
pid_t thread_own_id(void);

/* These return NULL, and end the recording, when memory has run out. */
void *allocate(size_t count, size_t bytes);
void *room_for(Room *room, size_t count, size_t bytes);

/* Records are filled where they will stay: copying one whose fields were just stored stalls the processor. */
static inline TraceRecord *thread_add_detail(Thread *thread)
{
    static TraceRecord nowhere;
    TraceRecord *details = thread->detail_count < thread->details.capacity
                               ? thread->details.items
                               : room_for(&thread->details, thread->detail_count + 1, sizeof *details);
    return details ? &details[thread->detail_count++] : &nowhere;
}

/* Where the program ignores statuses, MPI gets the thread's own. */
void thread_lend_statuses(Thread *thread, int count);

static inline const Call *call_of(const Thread *thread)
{
    return atomic_load_explicit(&thread->call, memory_order_relaxed);
}

/* A negative position counts from the end: -1 is the last argument. */
static inline Word word_at(const Thread *thread, int position)
{
    return thread->arguments[position < 0 ? call_of(thread)->arguments + position : position];
}

static inline void *pointer_at(const Thread *thread, int position)
{
    return (void *)word_at(thread, position);
}

static inline int integer_at(const Thread *thread, int position)
{
    return (int)word_at(thread, position);
}

static inline MPI_Count count_at(const Thread *thread, int position)
{
    return call_of(thread)->form & FORM_WIDE ? (MPI_Count)word_at(thread, position)
                                             : integer_at(thread, position);
}

static inline bool makes_request(const Thread *thread)
{
    return call_of(thread)->form & (FORM_POSTED | FORM_PERSISTENT);
}

/* With a count of 0 the type may be invalid. */
static inline uint64_t bytes_of(MPI_Count count, MPI_Datatype type)
{
    MPI_Count size = 0;
    if (count > 0)
        PMPI_Type_size_x(type, &size);
    return (uint64_t)count * (uint64_t)size;
}

#endif
