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

static bool await(pid_t child, const Outcome *outcome, Failure *failure)
{
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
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

bool apart_run(bool (*work)(void *shared, Failure *failure), void *shared, Failure *failure)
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
    bool ok = child > 0 ? await(child, outcome, failure)
                        : fail(failure, STATUS_FAILED, "cannot start a process: %s", strerror(errno));
    apart_release(outcome, sizeof *outcome);
    return ok;
}
