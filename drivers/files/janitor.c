/* The janitor waits for the end of a pipe, which comes when the worker is gone. */
#include "drivers/files/janitor.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/scratch.h"

/* A launcher learns of a rank's death when its pipes and sockets close. */
static void close_all_but(int kept)
{
    DIR *listing = opendir("/proc/self/fd");
    for (const struct dirent *entry = NULL; listing && (entry = readdir(listing));) {
        int descriptor = (int)strtol(entry->d_name, NULL, 10);
        if (entry->d_name[0] != '.' && descriptor != kept && descriptor != dirfd(listing))
            close(descriptor);
    }
    if (listing)
        closedir(listing);
}

/* A session of its own keeps it from the signals that end the worker's group. */
static void serve(int pipe)
{
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    setsid();
    close_all_but(pipe);
    char path[PATH_MAX + 1] = "";
    size_t length = 0;
    for (ssize_t count = 0; (count = read(pipe, path + length, PATH_MAX - length)) > 0;)
        length += (size_t)count;
    if (length > 0)
        scratch_remove(path);
}

Janitor janitor_start(void)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return (Janitor){-1, -1};
    pid_t pid = fork();
    if (pid == 0) {
        close(ends[1]);
        serve(ends[0]);
        _exit(0);
    }
    close(ends[0]);
    return (Janitor){pid, ends[1]};
}

/* A write of less than PIPE_BUF arrives whole or not at all, so it never learns a part of the path. */
bool janitor_watch(const Janitor *janitor, const char *path)
{
    return janitor->pid > 0 && write(janitor->pipe, path, strlen(path)) == (ssize_t)strlen(path);
}

void janitor_dismiss(Janitor *janitor)
{
    if (janitor->pid > 0) {
        kill(janitor->pid, SIGKILL);
        waitpid(janitor->pid, NULL, 0);
        close(janitor->pipe);
    }
    janitor->pid = -1;
}
