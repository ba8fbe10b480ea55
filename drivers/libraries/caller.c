/* Starts, questions and ends rafter-blas. */
#include "drivers/libraries/caller.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define PROGRAM "rafter-blas"

static void set_threads(int threads)
{
    /* LibSci and Arm's library follow OpenMP's. */
    static const char *const counts[] = {"OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "GOTO_NUM_THREADS",
                                         "BLIS_NUM_THREADS", "MKL_NUM_THREADS"};
    /* These would override the count or the CPUs. */
    static const char *const overrides[] = {"BLIS_JC_NT",         "BLIS_PC_NT",    "BLIS_IC_NT",
                                            "BLIS_JR_NT",         "BLIS_IR_NT",    "MKL_DOMAIN_NUM_THREADS",
                                            "OMP_THREAD_LIMIT",   "OMP_PROC_BIND", "OMP_PLACES",
                                            "GOMP_CPU_AFFINITY",  "KMP_AFFINITY",  "KMP_HW_SUBSET",
                                            "MKL_INTERFACE_LAYER"};
    char count[16];
    snprintf(count, sizeof count, "%d", threads);
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        setenv(counts[i], count, 1);
    for (size_t i = 0; i < sizeof overrides / sizeof *overrides; i++)
        unsetenv(overrides[i]);
    setenv("OMP_DYNAMIC", "false", 1);
    setenv("MKL_DYNAMIC", "false", 1);
}

static bool find_program(char path[PATH_MAX], Failure *failure)
{
    ssize_t length = readlink("/proc/self/exe", path, PATH_MAX - sizeof PROGRAM);
    char *slash = length > 0 ? memrchr(path, '/', (size_t)length) : NULL;
    if (slash)
        memcpy(slash + 1, PROGRAM, sizeof PROGRAM);
    return (slash && access(path, X_OK) == 0) ||
           fail(failure, STATUS_UNAVAILABLE, PROGRAM " must lie beside rafter-libraries; make builds both");
}

/* Standard output may be the samples, so what a library prints goes to standard error. */
static void become_caller(const Caller *caller, const char *program, const char *file, int socket)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    if (dup2(socket, STDIN_FILENO) >= 0 && dup2(STDERR_FILENO, STDOUT_FILENO) >= 0 &&
        gang_confine(&caller->gang, 0, caller->gang.count, 0))
        execl(program, program, file, (char *)NULL);
    _exit(STATUS_FAILED);
}

/* A library's error handler may exit, and a wrong one may crash. */
static bool explain_end(Caller *caller, Request request, Failure *failure)
{
    int status = 0;
    waitpid(caller->process, &status, 0);
    caller->process = 0;
    close(caller->socket);
    const char *cause = WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "it called exit",
               *file = caller->identity.file;
    if (request.kind == REQUEST_LOAD)
        return fail(failure, STATUS_BAD_INPUT, "%s failed while it was loaded (%s)", file, cause);
    if (request.kind == REQUEST_INTEGERS)
        return fail(failure, STATUS_BAD_INPUT,
                    "%s failed in its first calls (%s), so it is broken or " WIDE_INTEGERS_ADVICE, file,
                    cause);
    return fail(failure, STATUS_FAILED, "%s failed in a product of order %d (%s)", file, request.order,
                cause);
}

bool caller_ask(Caller *caller, Request request, Reply *reply, Failure *failure)
{
    if (caller->is_frozen)
        kill(caller->process, SIGCONT);
    caller->is_frozen = false;
    if (send(caller->socket, &request, sizeof request, MSG_NOSIGNAL) < 0 ||
        TEMP_FAILURE_RETRY(recv(caller->socket, reply, sizeof *reply, 0)) != sizeof *reply)
        return explain_end(caller, request, failure);
    if (reply->failure.status != STATUS_DONE)
        *failure = reply->failure;
    return reply->failure.status == STATUS_DONE;
}

bool caller_start(Caller *caller, const char *file, Failure *failure)
{
    char program[PATH_MAX];
    int ends[2];
    if (!find_program(program, failure))
        return false;
    set_threads(caller->gang.count);
    pid_t process = socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0 ? fork() : -1;
    if (process < 0)
        return fail(failure, STATUS_FAILED, "cannot start " PROGRAM ": %s", strerror(errno));
    if (process == 0)
        become_caller(caller, program, file, ends[1]);
    close(ends[1]);
    caller->process = process;
    caller->socket = ends[0];
    snprintf(caller->identity.file, sizeof caller->identity.file, "%s", file ? file : "the system's BLAS");
    Reply reply = {0};
    if (!caller_ask(caller, (Request){.kind = REQUEST_LOAD}, &reply, failure))
        return false;
    caller->identity = reply.identity;
    return caller_ask(caller, (Request){.kind = REQUEST_INTEGERS}, &reply, failure);
}

void caller_freeze(Caller *caller)
{
    if (!caller->process || caller->is_frozen)
        return;
    siginfo_t state;
    caller->is_frozen = true;
    kill(caller->process, SIGSTOP);
    /* One that has ended stays for the next request to explain. */
    waitid(P_PID, (id_t)caller->process, &state, WSTOPPED | WEXITED | WNOWAIT);
}

void caller_end(Caller *caller)
{
    if (!caller->process)
        return;
    kill(caller->process, SIGKILL);
    waitpid(caller->process, NULL, 0);
    close(caller->socket);
    caller->process = 0;
}
