/* Keeps the program's threads. */
#include "probes/mpi/thread.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "probes/mpi/stream.h"

#define CALL(name, arguments, shape, form) {"MPI_" #name, arguments, SHAPE_##shape, form},
const Call calls[] = {ALL_CALLS};

Lock recorder_lock;
_Atomic(Thread *) threads;

void *allocate(size_t count, size_t bytes)
{
    void *memory = calloc(count, bytes);
    if (!memory)
        stream_fail(ENOMEM);
    return memory;
}

void *room_for(Room *room, size_t count, size_t bytes)
{
    if (count <= room->capacity)
        return room->items;
    void *items = realloc(room->items, 2 * count * bytes);
    if (items)
        *room = (Room){items, 2 * count};
    else
        stream_fail(ENOMEM);
    return items;
}

pid_t thread_own_id(void)
{
    return (pid_t)syscall(SYS_gettid);
}

static void retire(void *thread)
{
    ((Thread *)thread)->id = 0;
}

Thread *thread_adopt(void)
{
    static pthread_key_t at_end;
    static bool has_key;
    lock_take(&recorder_lock);
    has_key = has_key || pthread_key_create(&at_end, retire) == 0;
    Thread *thread = threads;
    while (thread && (thread->id || thread->number == 0))
        thread = thread->next;
    if (!thread && (thread = allocate(1, sizeof *thread))) {
        thread->next = threads;
        thread->number = thread->next ? thread->next->number + 1 : 0;
        threads = thread;
    }
    if (thread)
        thread->id = thread_own_id();
    if (thread && has_key)
        pthread_setspecific(at_end, thread);
    lock_release(&recorder_lock);
    return thread;
}

void thread_lend_statuses(Thread *thread, int count)
{
    Word *last = &thread->arguments[call_of(thread)->arguments - 1];
    /* NOLINTNEXTLINE(misc-redundant-expression): the standard lets the two differ */
    bool is_ignored = *last == (Word)MPI_STATUS_IGNORE || *last == (Word)MPI_STATUSES_IGNORE;
    if (count <= 0 || !is_ignored)
        return;
    void *statuses = room_for(&thread->statuses, (size_t)count, sizeof(MPI_Status));
    *last = statuses ? (Word)statuses : *last;
}
