/* The watchdog's loop, and its side of common/trace_watch.h. */
#include "probes/mpi/watchdog.h"

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/copies.h"
#include "common/trace_watch.h"
#include "probes/mpi/job.h"
#include "probes/mpi/sampler.h"
#include "probes/mpi/stacks.h"
#include "probes/mpi/stream.h"

enum { TICK_MILLISECONDS = 100, MEETING_TICKS = 300, LONGEST_STAY_SECONDS = 300, GRACE_SECONDS = 5 };

static struct {
    pthread_t thread;
    int wake;
    bool is_running;
    _Atomic double hang_seconds; /* 0 without a watch */
    Lock beating;
    bool may_beat;
    uint64_t completed, seen; /* this rank's calls, and the watch's progress, at the last look */
    double last_progress, last_look;
} watchdog;

static Path watch_path(void)
{
    Path path;
    snprintf(path.text, sizeof path.text, "%s/" TRACE_WATCH_FILE, job.folder);
    return path;
}

static TraceWatch read_watch(void)
{
    TraceWatch watch = {0, ORDER_NONE};
    int file = open(watch_path().text, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return watch;
    if (read(file, &watch, sizeof watch) != sizeof watch)
        watch = (TraceWatch){0, ORDER_NONE};
    close(file);
    return watch;
}

static void write_progress(uint64_t progress)
{
    int file = open(watch_path().text, O_WRONLY | O_CLOEXEC);
    if (file < 0)
        return;
    if (write(file, &progress, sizeof progress) == sizeof progress)
        watchdog.seen = progress;
    close(file);
}

/* One rank's word is enough, so most of them only read. A change is recent only if the last look was. */
static void beat(bool has_looked_lately)
{
    uint64_t progress = read_watch().progress;
    lock_take(&watchdog.beating);
    if (watchdog.may_beat &&
        (!has_looked_lately || progress == watchdog.seen || progress < PROGRESS_FIRST_BEAT))
        write_progress(ticks_now() | PROGRESS_FIRST_BEAT);
    else
        watchdog.seen = progress;
    lock_release(&watchdog.beating);
}

/* rafter trace ends only the command that it started, which may be a script around the launcher. */
static void answer_and_end(void)
{
    stacks_collect();
    for (int second = 0; second < LONGEST_STAY_SECONDS && read_watch().order == ORDER_STACKS; second++)
        pause_milliseconds(1000);
    kill(job.process, SIGTERM);
    pause_milliseconds(1000L * GRACE_SECONDS);
    kill(job.process, SIGKILL);
}

static void watch(double now)
{
    double period = watchdog.hang_seconds / WATCH_BEATS;
    if (job.completed != watchdog.completed) {
        if (now - watchdog.last_progress < period && watchdog.completed > 0)
            return;
        watchdog.completed = job.completed;
        beat(now - watchdog.last_progress < 2 * period);
        watchdog.last_progress = now;
    } else if (now - watchdog.last_progress > watchdog.hang_seconds / 2 &&
               now - watchdog.last_look > (period < 1 ? period : 1)) {
        watchdog.last_look = now;
        if (read_watch().order != ORDER_NONE)
            answer_and_end();
    }
}

static void *run(void *unused)
{
    double period = watchdog.hang_seconds * 1000 / WATCH_BEATS;
    int milliseconds = period > 0 && period < TICK_MILLISECONDS ? (int)period + 1 : TICK_MILLISECONDS;
    for (int meeting = 0; poll(&(struct pollfd){watchdog.wake, POLLIN, 0}, 1, milliseconds) <= 0;) {
        if (job.is_meeting && ++meeting == MEETING_TICKS * TICK_MILLISECONDS / milliseconds && job.rank == 0)
            fprintf(stderr,
                    "rafter: still waiting in MPI_Init for the other ranks; all must have the probe\n");
        if (job.phase == PHASE_RECORDING) {
            sampler_drain();
            stream_flush();
        }
        if (watchdog.hang_seconds > 0)
            watch(clock_seconds());
    }
    return NULL;
}

void watchdog_start(void)
{
    if (watchdog.is_running || (watchdog.wake = eventfd(0, EFD_CLOEXEC)) < 0)
        return;
    long milliseconds = environment_number(TRACE_HANG_VARIABLE);
    watchdog.hang_seconds = milliseconds > 0 ? (double)milliseconds / 1000 : 0;
    watchdog.may_beat = true;
    watchdog.last_progress = clock_seconds();
    if (milliseconds > 0 && read_watch().progress == PROGRESS_OUTSIDE_JOB)
        write_progress(PROGRESS_STARTING);
    /* The program's signals must go to its own threads. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    watchdog.is_running = pthread_create(&watchdog.thread, NULL, run, NULL) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void watchdog_stop(void)
{
    if (!watchdog.is_running || eventfd_write(watchdog.wake, 1) != 0)
        return;
    pthread_join(watchdog.thread, NULL);
    close(watchdog.wake);
    watchdog.is_running = false;
    bool has_trace = job.phase == PHASE_FINISHING;
    if (watchdog.hang_seconds > 0 && job.rank == 0 &&
        (has_trace || read_watch().progress == PROGRESS_STARTING))
        write_progress(PROGRESS_OUTSIDE_JOB);
}

bool watchdog_sees_watch(void)
{
    return environment_number(TRACE_HANG_VARIABLE) <= 0 || access(watch_path().text, W_OK) == 0;
}

void watchdog_give_up_watch(void)
{
    unlink(watch_path().text);
    if (job.rank == 0)
        fprintf(stderr, "rafter: --hang is off, because not all nodes see %s\n", job.folder);
}

void watchdog_stop_beating(void)
{
    lock_take(&watchdog.beating);
    watchdog.may_beat = job.rank == 0;
    lock_release(&watchdog.beating);
}
