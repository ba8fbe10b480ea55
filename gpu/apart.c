/* Forks, and brings the child's failure back. */
#include "gpu/apart.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/clock.h"

typedef struct {
    bool has_returned, ok;
    Failure failure;
} Outcome;

void *apart_allocate(size_t bytes)
{
    void *shared = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED)
        abort();
    return shared;
}

void apart_release(void *shared, size_t bytes)
{
    munmap(shared, bytes);
}

/* A process that hangs in a driver may not even die, so it is not waited for. */
static bool ends_in_time(pid_t child, const void *shared, Patience patience, int *status)
{
    double since = clock_seconds();
    long seen = 0, nanoseconds = 100000;
    while (waitpid(child, status, WNOHANG) == 0) {
        long progress = patience.progress ? patience.progress(shared) : 0;
        since = progress == seen ? since : clock_seconds();
        seen = progress;
        if (clock_seconds() - since > patience.seconds) {
            kill(child, SIGKILL);
            return false;
        }
        nanosleep(&(struct timespec){0, nanoseconds}, NULL);
        nanoseconds += nanoseconds < 100000000 ? nanoseconds / 4 : 0;
    }
    return true;
}

static bool await(pid_t child, const void *shared, Patience patience, const Outcome *outcome,
                  Failure *failure)
{
    int status = 0;
    if (!ends_in_time(child, shared, patience, &status))
        return fail(failure, STATUS_FAILED, "the driver did not respond for %g s", patience.seconds);
    if (WIFSIGNALED(status))
        return fail(failure, STATUS_FAILED, "the process that used the driver got signal %d (%s)",
                    WTERMSIG(status), strsignal(WTERMSIG(status)));
    if (!outcome->has_returned)
        return fail(failure, STATUS_FAILED, "the process that used the driver exited with status %d",
                    WEXITSTATUS(status));
    if (!outcome->ok)
        *failure = outcome->failure;
    return outcome->ok;
}

bool apart_run(bool (*work)(void *shared, Failure *failure), void *shared, Patience patience,
               Failure *failure)
{
    Outcome *outcome = apart_allocate(sizeof *outcome);
    fflush(NULL);
    pid_t parent = getpid(), child = fork();
    if (child == 0) {
        /* A worker that is ended must not leave its device busy. */
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (getppid() != parent)
            _exit(STATUS_FAILED);
        outcome->ok = work(shared, &outcome->failure);
        outcome->has_returned = true;
        fflush(NULL);
        _exit(STATUS_DONE);
    }
    bool ok = child > 0 ? await(child, shared, patience, outcome, failure)
                        : fail(failure, STATUS_FAILED, "cannot start a process: %s", strerror(errno));
    apart_release(outcome, sizeof *outcome);
    return ok;
}
