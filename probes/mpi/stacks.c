/* Most of this runs in signal handlers, and reads the tables without the lock: a rank that hangs changes
 * none. */
#include "probes/mpi/stacks.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "common/stack_report.h"
#include "common/trace_watch.h"
#include "probes/mpi/job.h"
#include "probes/mpi/requests.h"
#include "probes/mpi/stream.h"

atomic_bool stacks_are_wanted;

static atomic_bool has_ended;
static Lock answering;
static int answers = -1;

int take_free_signal(void (*handler)(int, siginfo_t *, void *))
{
    struct sigaction action = {.sa_sigaction = handler, .sa_flags = SA_SIGINFO | SA_RESTART}, before;
    /* Programs take theirs from the two ends of the range. */
    for (int number = (SIGRTMIN + SIGRTMAX) / 2 + 3; number < SIGRTMAX; number++)
        if (sigaction(number, NULL, &before) == 0 && before.sa_handler == SIG_DFL)
            return sigaction(number, &action, NULL) == 0 ? number : 0;
    return 0;
}

static Thread *own_thread(void)
{
    Thread *thread = threads;
    for (pid_t id = thread_own_id(); thread && thread->id != id;)
        thread = thread->next;
    return thread;
}

static int create_file(const char *suffix)
{
    Path path = job_file(TRACE_STACKS_FOLDER, suffix);
    char *slash = strrchr(path.text, '/');
    *slash = '\0';
    mkdir(path.text, 0777);
    *slash = '/';
    return open(path.text, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
}

static void begin(StackReport *report, int file, const Thread *thread, StackOrigin origin,
                  const void *context)
{
    origin.rank = job.rank;
    origin.ranks = job.ranks;
    origin.thread = thread ? thread->number : 0;
    stack_report_begin(report, file, origin, context);
    const Call *call = thread ? call_of(thread) : NULL;
    if (call)
        stack_report_add(report, ",\"call\":\"%s\"", call->name);
}

static bool is_recorded_process(void)
{
    return job.phase == PHASE_RECORDING && getpid() == job.process;
}

static void note_ending(TraceEnding ending, StackOrigin origin, const void *context)
{
    if (!is_recorded_process() || atomic_exchange(&has_ended, true))
        return;
    stream_end(ending, origin.code);
    StackReport report;
    int file = create_file(TRACE_STACKS_SUFFIX);
    if (file < 0)
        return;
    begin(&report, file, own_thread(), origin, context);
    stack_report_end(&report);
    close(file);
}

static void note_crash(int number, const void *context)
{
    note_ending(TRACE_SIGNALLED, (StackOrigin){.cause = STACK_SIGNALLED, .code = number}, context);
}

void stacks_note_abort(int code)
{
    note_ending(TRACE_ABORTED, (StackOrigin){.cause = STACK_ABORTED, .code = code}, NULL);
}

__attribute__((destructor)) static void note_exit(void)
{
    if (!stacks_are_wanted)
        note_ending(TRACE_EXITED, (StackOrigin){.cause = STACK_EXITED}, NULL);
}

static void on_request_to_end(int number)
{
    if (is_recorded_process())
        stream_end(TRACE_SIGNALLED, number);
    raise(number);
}

void stacks_catch_endings(void)
{
    stack_catch_crashes(note_crash);
    struct sigaction action = {.sa_handler = on_request_to_end, .sa_flags = (int)SA_RESETHAND}, before;
    for (const int *number = (const int[]){SIGTERM, SIGINT, SIGHUP, SIGXCPU, 0}; *number; number++)
        if (sigaction(*number, NULL, &before) == 0 && before.sa_handler == SIG_DFL)
            sigaction(*number, &action, NULL);
}

void stacks_withdraw(void)
{
    if (has_ended)
        unlink(job_file(TRACE_STACKS_FOLDER, TRACE_STACKS_SUFFIX).text);
}

static void add_peer(StackReport *report, int32_t peer, const char **comma)
{
    if (peer < TRACE_ANY)
        return;
    stack_report_add(report, "%s%d", *comma, peer);
    *comma = ",";
}

/* A send that is posted is mostly over long before its wait, so receives come first. */
static void add_peers(StackReport *report, const Thread *thread)
{
    const char *comma = "";
    stack_report_add(report, ",\"peers\":[");
    add_peer(report, thread->source == NO_PEER ? thread->target : thread->source, &comma);
    for (const int *type = (const int[]){TRACE_RECEIVE, TRACE_SEND, 0}; *type && !*comma; type++)
        for (int i = 0; i < thread->handle_count; i++) {
            const Request *request = requests_awaited(thread, i);
            for (int k = 0; request && k < request->operation_count; k++)
                if (request->operations[k].type == *type)
                    add_peer(report, request->operations[k].message.peer, &comma);
        }
    stack_report_add(report, "]");
}

static void add_collective(StackReport *report, const Communicator *on, uint64_t sequence, const char **comma)
{
    stack_report_add(report, "%s[%" PRId64 ",%" PRIu64 "]", *comma, (int64_t)on->record.identity, sequence);
    *comma = ",";
}

static void add_collectives(StackReport *report, const Thread *thread)
{
    const char *comma = "";
    stack_report_add(report, ",\"collectives\":[");
    if (thread->communicator && call_of(thread)->shape >= SHAPE_BARRIER)
        add_collective(report, thread->communicator, thread->communicator->collectives, &comma);
    for (int i = 0; i < thread->handle_count; i++) {
        const Request *request = requests_awaited(thread, i);
        if (request && request->operations[0].type == TRACE_COLLECTIVE)
            add_collective(report, request->communicator, request->sequence, &comma);
    }
    stack_report_add(report, "]");
}

static void add_communicators(StackReport *report)
{
    const char *comma = "";
    stack_report_add(report, ",\"communicators\":[");
    for (size_t i = 0; i < communicators.bucket_count; i++)
        for (const MapEntry *entry = communicators.buckets[i]; entry; entry = entry->next, comma = ",") {
            const Communicator *known = (const Communicator *)entry;
            stack_report_add(report, "%s[%" PRId64 ",%d,%" PRIu64 ",\"%s\"]", comma,
                             (int64_t)known->record.identity, known->record.size, known->collectives,
                             known->last_collective ? known->last_collective->name : "");
        }
    stack_report_add(report, "]");
}

void stacks_answer(Thread *thread, const void *context)
{
    static bool has_listed;
    static _Atomic(Thread *) writer;
    /* The signal may come while the thread answers by itself. */
    if (!thread || thread->has_reported || writer == thread)
        return;
    lock_take(&answering);
    writer = thread;
    StackReport report;
    begin(&report, answers, thread, (StackOrigin){.cause = STACK_ASKED}, context);
    if (call_of(thread)) {
        add_peers(&report, thread);
        add_collectives(&report, thread);
    }
    if (!has_listed)
        add_communicators(&report);
    has_listed = true;
    stack_report_end(&report);
    thread->has_reported = true;
    writer = NULL;
    lock_release(&answering);
    for (;;)
        pause();
}

static void on_question(int number, siginfo_t *info, void *context)
{
    int saved = errno;
    stacks_answer(own_thread(), context);
    errno = saved;
}

static bool is_polling(const Thread *thread)
{
    return thread->polls.count > 0 && ticks_now() - thread->polls.leave < 1000000 * job.ticks_per_microsecond;
}

static bool is_asked(const Thread *thread)
{
    return thread->id && !thread->has_reported && (thread->number == 0 || call_of(thread));
}

static void wait_while_any(bool (*holds)(const Thread *thread))
{
    int patience = 100;
    for (const Thread *thread = threads; thread; thread = thread->next)
        while (!thread->has_reported && holds(thread) && patience-- > 0)
            pause_milliseconds(10);
}

void stacks_collect(void)
{
    answers = create_file(".part");
    if (job.phase == PHASE_STARTING)
        stack_catch_crashes(note_crash);
    stacks_are_wanted = true;
    wait_while_any(is_polling);
    int number = take_free_signal(on_question);
    for (const Thread *thread = threads; number && thread; thread = thread->next)
        if (is_asked(thread))
            syscall(SYS_tgkill, job.process, (pid_t)thread->id, number);
    wait_while_any(is_asked);
    if (answers >= 0 && fsync(answers) == 0)
        rename(job_file(TRACE_STACKS_FOLDER, ".part").text,
               job_file(TRACE_STACKS_FOLDER, TRACE_STACKS_SUFFIX).text);
}
