/* rafter-sample PROGRAM...: samples a program that no probe can be loaded into, through perf events. It
 * writes one file of records for the program and its children, and ends as the program does. */
#include <errno.h>
#include <linux/perf_event.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "probes/profile/outside/stream.h"
#include "probes/profile/timers.h"

enum { MOST_CPUS = 64 * PROFILE_CPU_WORDS, RING_PAGES = 16, DRAIN_MILLISECONDS = 20, CANNOT_RUN = 127 };

static struct perf_event_mmap_page *rings[MOST_CPUS];
static int ring_count;
static uint64_t period;

/* Events that children inherit need a buffer for each CPU. */
static void open_events(pid_t child)
{
    struct perf_event_attr event = {.size = sizeof event,
                                    .type = PERF_TYPE_SOFTWARE,
                                    .config = PERF_COUNT_SW_TASK_CLOCK,
                                    .sample_period = period,
                                    .sample_type = STREAM_SAMPLE_TYPE,
                                    .disabled = 1,
                                    .enable_on_exec = 1,
                                    .inherit = 1,
                                    .mmap = 1,
                                    .task = 1,
                                    .exclude_kernel = 1,
                                    .exclude_hv = 1,
                                    .use_clockid = 1,
                                    .clockid = CLOCK_MONOTONIC};
    for (int cpu = 0; cpu < sysconf(_SC_NPROCESSORS_CONF) && cpu < MOST_CPUS; cpu++) {
        int descriptor = (int)syscall(SYS_perf_event_open, &event, child, cpu, -1, PERF_FLAG_FD_CLOEXEC);
        if (descriptor < 0)
            continue;
        void *ring = mmap(NULL, (1 + RING_PAGES) * (size_t)getpagesize(), PROT_READ | PROT_WRITE, MAP_SHARED,
                          descriptor, 0);
        close(descriptor);
        if (ring == MAP_FAILED)
            records_problem("some CPUs were not sampled, for want of locked memory; see ulimit -l");
        else
            rings[ring_count++] = ring;
    }
    if (ring_count == 0)
        records_problem(
            "the system allows no perf events, so no function was timed; see kernel.perf_event_paranoid");
}

/* The terminal's signals reach the program by themselves. */
static int follow(pid_t child, const sigset_t *held)
{
    int status = 0;
    for (bool has_ended = false; !has_ended; stream_drain(rings, ring_count, period)) {
        siginfo_t info;
        int number = sigtimedwait(held, &info, &(struct timespec){.tv_nsec = DRAIN_MILLISECONDS * 1000000L});
        if (number > 0 && number != SIGCHLD && info.si_code != SI_KERNEL)
            kill(child, number);
        has_ended = waitpid(child, &status, WNOHANG) != 0;
    }
    return status;
}

static void run_child(char **words, const int *gate, const sigset_t *mask)
{
    char nothing = 0;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    close(gate[1]);
    while (read(gate[0], &nothing, 1) < 0 && errno == EINTR)
        continue;
    close(gate[0]);
    sigprocmask(SIG_SETMASK, mask, NULL);
    unsetenv(PROFILE_FOLDER_VARIABLE);
    execvp(words[0], words);
    fprintf(stderr, "rafter: cannot run %s: %s\n", words[0], strerror(errno));
    _exit(CANNOT_RUN);
}

int main(int argc, char **argv)
{
    const char *folder = getenv(PROFILE_FOLDER_VARIABLE);
    int gate[2];
    sigset_t held, before;
    if (argc < 2 || !folder || !records_open(folder) || pipe(gate) != 0) {
        fputs("rafter: cannot write the profile's records on this node\n", stderr);
        return CANNOT_RUN;
    }
    sigemptyset(&held);
    for (const int *number = (const int[]){SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGCHLD, 0};
         *number; number++)
        sigaddset(&held, *number);
    sigprocmask(SIG_BLOCK, &held, &before);
    pid_t child = fork();
    if (child == 0)
        run_child(argv + 1, gate, &before);
    if (child < 0) {
        perror("rafter: cannot start the program");
        return CANNOT_RUN;
    }
    period = timers_period();
    open_events(child);
    close(gate[1]);
    int status = follow(child, &held);
    if (WIFSIGNALED(status)) {
        prctl(PR_SET_DUMPABLE, 0);
        sigprocmask(SIG_UNBLOCK, &held, NULL);
        signal(WTERMSIG(status), SIG_DFL);
        raise(WTERMSIG(status));
    }
    return WEXITSTATUS(status);
}
