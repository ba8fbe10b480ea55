/* Supervises one worker. It polls slowly, because it shares the CPUs that are being measured. */
#include "cli/launch/process.h"

#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "analysis/hang/diagnosis.h"
#include "cli/launch/progress.h"
#include "common/clock.h"

enum { POLL_MILLISECONDS = 250, MOST_OUTPUT_BYTES = 1 << 28, SHOWN_LINES = 12 };
/* A launcher needs a moment to end its ranks on other nodes. */
#define GRACE_SECONDS 5.0
/* Ranks that have not given their stacks this long after the last one that did will not. */
#define ANSWER_SECONDS 2.0

/* A signal handler can reach nothing else. */
static volatile sig_atomic_t interrupted;

typedef struct {
    GPid pid;
    struct pollfd pipes[2];
    GString *texts[2]; /* standard output and standard error */
    double last_sign_of_life, asked_to_stop;
    off_t watched_bytes;
    bool hung;
    Stacks *stacks;
} Child;

static void note_signal(int number)
{
    interrupted = 1;
}

void process_catch_signals(void)
{
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART}, hangup;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    /* nohup ignores it on purpose. */
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
        sigaction(SIGHUP, &action, NULL);
}

bool process_was_interrupted(void)
{
    return interrupted;
}

/* A group of its own lets one signal reach all that a launcher started here. The death signal covers SIGKILL.
 */
static void prepare_child(void *parent)
{
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (getppid() != *(pid_t *)parent)
        _exit(STATUS_FAILED);
}

/* Returns whether anything came. */
static bool read_pipes(Child *child, int milliseconds)
{
    bool came = false;
    if (poll(child->pipes, 2, milliseconds) <= 0)
        return false;
    for (int i = 0; i < 2; i++) {
        char bytes[4096];
        ssize_t count = child->pipes[i].revents ? read(child->pipes[i].fd, bytes, sizeof bytes) : -1;
        if (count > 0 && child->texts[i]->len < MOST_OUTPUT_BYTES) {
            g_string_append_len(child->texts[i], bytes, count);
            came = true;
        } else if (count == 0) {
            close(child->pipes[i].fd);
            child->pipes[i].fd = -1;
        }
    }
    return came;
}

static bool file_has_grown(Child *child, const char *path)
{
    struct stat status;
    if (!path || stat(path, &status) != 0 || status.st_size == child->watched_bytes)
        return false;
    child->watched_bytes = status.st_size;
    return true;
}

/* Takes the ranks' stacks out of what they have said. Some launchers join the two streams. */
static void take_stacks(Child *child, Stacks *stacks)
{
    for (int i = 0; i < 2; i++)
        stacks_take_lines(stacks, child->texts[i]);
}

/* What the launcher says about the signal explains nothing, and is dropped. */
static void ask_for_stacks(Child *child)
{
    g_autoptr(GString) out = g_string_new(NULL), messages = g_string_new(NULL);
    Child asked = *child;
    asked.texts[0] = out;
    asked.texts[1] = messages;
    take_stacks(child, child->stacks);
    kill(-child->pid, STACK_SIGNAL);
    for (double last_answer = clock_seconds(); !interrupted && !stacks_are_complete(child->stacks) &&
                                               clock_seconds() - last_answer < ANSWER_SECONDS &&
                                               (asked.pipes[0].fd >= 0 || asked.pipes[1].fd >= 0);) {
        guint known = child->stacks->threads->len;
        read_pipes(&asked, POLL_MILLISECONDS);
        take_stacks(&asked, child->stacks);
        last_answer = child->stacks->threads->len > known ? clock_seconds() : last_answer;
    }
    memcpy(child->pipes, asked.pipes, sizeof child->pipes);
}

static void stop_if_due(Child *child, const Watch *watch)
{
    double now = clock_seconds();
    if (child->asked_to_stop > 0) {
        if (now - child->asked_to_stop > GRACE_SECONDS)
            kill(-child->pid, SIGKILL);
        return;
    }
    child->hung = now - child->last_sign_of_life > watch->timeout_seconds;
    if (child->hung && watch->has_ranks && !interrupted)
        ask_for_stacks(child);
    if (interrupted || child->hung) {
        kill(-child->pid, SIGTERM);
        kill(-child->pid, SIGCONT);
        child->asked_to_stop = clock_seconds();
    }
}

/* Leaves the child unreaped, so that its number still names its group. */
static bool has_ended(const Child *child)
{
    siginfo_t info = {.si_pid = 0};
    return waitid(P_PID, (id_t)child->pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

static int supervise(Child *child, const Watch *watch)
{
    Progress progress = progress_begin(watch->activity, watch->expected_seconds, watch->later_seconds);
    child->last_sign_of_life = clock_seconds();
    while (!has_ended(child)) {
        bool is_closing = child->pipes[0].fd < 0 && child->pipes[1].fd < 0;
        bool spoke = read_pipes(child, is_closing ? 2 : POLL_MILLISECONDS);
        /* A launcher that keeps saying that it waits is not making progress on the file. */
        if (watch->watched ? file_has_grown(child, watch->watched) : spoke && child->texts[0]->len > 0)
            child->last_sign_of_life = clock_seconds();
        stop_if_due(child, watch);
        progress_update(&progress);
    }
    int status = 0;
    kill(-child->pid, SIGKILL);
    waitpid(child->pid, &status, 0);
    while (read_pipes(child, 0))
        continue;
    for (int i = 0; i < 2; i++)
        if (child->pipes[i].fd >= 0)
            close(child->pipes[i].fd);
    progress_end(&progress);
    return status;
}

/* Sets the error from the worker's own line. Launchers put labels before it, and some join the two streams.
 */
static bool worker_has_failed(const Child *child, GError **error)
{
    static const Status statuses[] = {STATUS_BAD_INPUT, STATUS_FAILED, STATUS_UNAVAILABLE};
    for (int stream = 1; stream >= 0; stream--)
        for (size_t i = 0; i < G_N_ELEMENTS(statuses); i++) {
            const char *prefix = failure_prefix(statuses[i]),
                       *line = strstr(child->texts[stream]->str, prefix);
            if (!line)
                continue;
            line += strlen(prefix);
            error_set(error, statuses[i], "%.*s", (int)strcspn(line, "\r\n"), line);
            return true;
        }
    return false;
}

/* How it ended, and the first lines of whatever was said. Every rank may have said the same. */
static bool explain(const Child *child, const Watch *watch, const char *program, int status, GError **error)
{
    g_autofree char *name = g_path_get_basename(program);
    g_autoptr(GString) message = g_string_new(name);
    if (child->hung)
        g_string_append_printf(message, " wrote nothing for %g s and was ended", watch->timeout_seconds);
    else if (WIFSIGNALED(status))
        g_string_append_printf(message, " died: %s", g_strsignal(WTERMSIG(status)));
    else
        g_string_append_printf(message, " exited with status %d", WEXITSTATUS(status));
    if (child->stacks->threads->len > 0) {
        g_autoptr(Diagnosis) diagnosis = diagnosis_new(child->stacks, child->hung);
        g_autofree char *line = diagnosis_line(diagnosis);
        return error_set(error, STATUS_FAILED, "%s. %s", message->str, line);
    }
    g_auto(GStrv) lines = g_strsplit(child->texts[child->texts[1]->len > 0]->str, "\n", -1);
    /* Open MPI's ranks log under "[host:pid]", before the explanation that they have in common. */
    g_autoptr(GRegex) origin = g_regex_new("^\\[[^] ]+:[0-9]+\\] ", G_REGEX_RAW, 0, NULL);
    g_autoptr(GHashTable) shown = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (char **line = lines; *line && g_hash_table_size(shown) < SHOWN_LINES; line++)
        if ((*line)[strspn(*line, "- \t\r")] &&
            g_hash_table_add(shown, g_regex_replace_literal(origin, g_strstrip(*line), -1, 0, "", 0, NULL)))
            g_string_append_printf(message, "%s %.300s", g_hash_table_size(shown) > 1 ? "" : ":", *line);
    return error_set(error, STATUS_FAILED, "%s", message->str);
}

GStrv process_allow_launcher(GStrv environment)
{
    /* Containers often have no other user. */
    if (geteuid() == 0) {
        environment = g_environ_setenv(environment, "OMPI_ALLOW_RUN_AS_ROOT", "1", FALSE);
        environment = g_environ_setenv(environment, "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1", FALSE);
    }
    /* A shell under srun holds the job's CPUs, and a second step would wait for them. */
    if (g_getenv("SLURM_STEP_ID"))
        environment = g_environ_setenv(environment, "SLURM_OVERLAP", "1", FALSE);
    return environment;
}

/* Most workers choose, pin and wake their threads themselves, so OpenMP's variables could only get in the
 * way. */
static GStrv worker_environment(const Watch *watch)
{
    GStrv environment = g_get_environ();
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name && !watch->keeps_omp_variables; name++)
        if (g_str_has_prefix(*name, "OMP_") || g_str_has_prefix(*name, "GOMP_") ||
            g_str_has_prefix(*name, "KMP_"))
            environment = g_environ_unsetenv(environment, *name);
    /* hwloc would load OpenCL's drivers into mpirun, and PoCL's compiler takes over STACK_SIGNAL there. */
    if (watch->has_ranks)
        environment = g_environ_setenv(environment, "HWLOC_COMPONENTS", "-opencl", FALSE);
    return process_allow_launcher(environment);
}

bool process_run(const GPtrArray *command, const Watch *watch, GString *output, GError **error)
{
    g_autoptr(GString) out = g_string_new(NULL), messages = g_string_new(NULL);
    g_auto(GStrv) environment = worker_environment(watch);
    g_autofree char **argv = g_new0(char *, command->len + 1);
    memcpy(argv, command->pdata, command->len * sizeof *argv);
    g_autoptr(Stacks) stacks = stacks_new();
    Child child = {
        .pipes = {{.events = POLLIN}, {.events = POLLIN}}, .texts = {out, messages}, .stacks = stacks};
    pid_t parent = getpid();
    if (!g_spawn_async_with_pipes(NULL, argv, environment, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD,
                                  prepare_child, &parent, &child.pid, NULL, &child.pipes[0].fd,
                                  &child.pipes[1].fd, error))
        return false;
    int status = supervise(&child, watch);
    /* Ending a job wakes a stopped rank, whose late answer would hide that it was the one. */
    g_autoptr(Stacks) late = stacks_new();
    take_stacks(&child, child.hung ? late : stacks);
    if (output)
        g_string_append_len(output, out->str, (gssize)out->len);
    if (interrupted)
        return error_set(error, STATUS_FAILED, "interrupted");
    if (watch->hung)
        *watch->hung = child.hung;
    /* A script around the launcher may lose its exit status. */
    if (!child.hung && worker_has_failed(&child, error))
        return false;
    return (status == 0 && !child.hung) || explain(&child, watch, argv[0], status, error);
}
