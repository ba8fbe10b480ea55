/* Builds the command line of a user's program, and waits for it. */
#include "cli/launch/program.h"

#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/launch/executable.h"
#include "cli/launch/launcher.h"
#include "cli/launch/process.h"
#include "common/clock.h"

/* A launcher needs a moment to end its ranks on other nodes. */
#define GRACE_SECONDS 10.0

static bool add_launcher(const Program *program, GPtrArray *words, GError **error)
{
    const char *of_job = launcher_of_job(), *usual = of_job ? of_job : launcher_generic();
    Demand demand = {.ranks = program->ranks, .in_job = of_job != NULL};
    if (!launcher_split(program->launcher ? program->launcher : usual, words, &demand, error))
        return false;
    /* The binding stays the launcher's own, as in the user's other runs. */
    if (!program->ranks)
        return true;
    words_remove(words, total_flags);
    words_add(words, "-n %d", program->ranks);
    launcher_count_cores(&demand);
    if (demand.kind == KIND_OPEN_MPI && launcher_stays_here(words, demand) && program->ranks > demand.cores &&
        !g_ptr_array_find_with_equal_func(words, "--oversubscribe", g_str_equal, NULL))
        words_add(words, "--oversubscribe");
    return true;
}

/* The user's own entries stay ahead. */
static char *extended_list(const char *variable, const char *item)
{
    const char *list = g_getenv(variable);
    return g_strconcat(variable, "=", list ? list : "", list && *list ? ":" : "", item, NULL);
}

/* The loader splits LD_PRELOAD at spaces too, but not its search path. */
static void add_variables(const Program *program, GPtrArray *words)
{
    for (char *const *variable = program->variables; variable && *variable; variable++)
        g_ptr_array_add(words, g_strdup(*variable));
    if (!program->probe)
        return;
    g_autofree char *folder = g_path_get_dirname(program->probe), *name = g_path_get_basename(program->probe);
    bool has_space = strchr(folder, ' ');
    if (has_space)
        g_ptr_array_add(words, extended_list("LD_LIBRARY_PATH", folder));
    g_ptr_array_add(words, extended_list("LD_PRELOAD", has_space ? name : program->probe));
    g_autofree char *path = g_find_program_in_path(program->words[0]);
    if (path && executable_examine(path).has_sanitizer)
        g_ptr_array_add(words, extended_list("ASAN_OPTIONS", "verify_asan_link_order=0"));
}

static bool is_launched(const Program *program)
{
    return program->launcher || program->ranks;
}

char *program_check(const Program *program, GError **error)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    const char *name = program->words[0];
    char *path = NULL;
    if (program->probe && strpbrk(program->probe, ":;"))
        error_set(error, STATUS_FAILED,
                  "the loader cannot take %s, which has a colon or semicolon; install Rafter elsewhere",
                  program->probe);
    else if (is_launched(program) && !add_launcher(program, words, error))
        return NULL;
    else if ((path = g_find_program_in_path(name)) || (program->launcher && !strchr(name, '/')))
        return path ? path : g_strdup("");
    else if (!g_file_test(name, G_FILE_TEST_EXISTS))
        error_set(error, STATUS_BAD_INPUT, "cannot find the program \"%s\"", name);
    else if (!strchr(name, '/'))
        error_set(error, STATUS_BAD_INPUT, "\"%s\" is not on the PATH; write ./%s", name, name);
    else
        error_set(error, STATUS_BAD_INPUT, "%s is not executable", name);
    return NULL;
}

/* Through env, every launcher gives the variables to the ranks, and does not load the probe itself. */
static bool build_command(const Program *program, GPtrArray *words, GStrv *environment, GError **error)
{
    if (is_launched(program)) {
        if (!add_launcher(program, words, error))
            return false;
        *environment = process_allow_launcher(*environment);
        words_add(words, "env");
        add_variables(program, words);
        /* env would take such a path for one more variable. */
        if (strchr(program->words[0], '='))
            words_add(words, "nice -n 0");
    } else {
        g_autoptr(GPtrArray) variables = g_ptr_array_new_with_free_func(g_free);
        add_variables(program, variables);
        for (guint i = 0; i < variables->len; i++) {
            g_auto(GStrv) parts = g_strsplit(variables->pdata[i], "=", 2);
            *environment = g_environ_setenv(*environment, parts[0], parts[1], TRUE);
        }
    }
    for (char *const *word = program->words; *word; word++)
        g_ptr_array_add(words, g_strdup(*word));
    g_ptr_array_add(words, NULL);
    return true;
}

static void prepare_child(void *mask)
{
    sigprocmask(SIG_SETMASK, mask, NULL);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

static void wait_for(GPid child, const Program *program, const sigset_t *held, ProgramEnd *end)
{
    double asked_to_stop = 0;
    int status = 0;
    struct rusage usage = {0};
    while (wait4(child, &status, WNOHANG, &usage) == 0) {
        siginfo_t info;
        int number = sigtimedwait(held, &info, &(struct timespec){.tv_nsec = 100000000});
        if (number > 0 && number != SIGCHLD) {
            end->was_interrupted = true;
            /* The terminal has sent its own to the whole group. */
            if (info.si_code != SI_KERNEL)
                kill(child, number);
        }
        if (asked_to_stop == 0 && program->may_go_on && !program->may_go_on(program->data)) {
            asked_to_stop = clock_seconds();
            kill(child, SIGTERM);
        } else if (asked_to_stop > 0 && clock_seconds() - asked_to_stop > GRACE_SECONDS) {
            kill(child, SIGKILL);
        }
    }
    for (int number = 0; (number = sigtimedwait(held, NULL, &(struct timespec){0})) > 0;)
        end->was_interrupted |= number != SIGCHLD;
    end->cpu_seconds = (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                       1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
    end->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    end->status = end->signal ? 128 + end->signal : WEXITSTATUS(status);
}

bool program_input_is_file(void)
{
    struct stat status;
    return fstat(STDIN_FILENO, &status) == 0 && S_ISREG(status.st_mode);
}

bool program_run(const Program *program, ProgramEnd *end, GError **error)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) environment = g_get_environ();
    if (!build_command(program, words, &environment, error))
        return false;
    sigset_t held, before;
    sigemptyset(&held);
    for (const int *number = (const int[]){SIGINT, SIGTERM, SIGHUP, SIGCHLD, 0}; *number; number++) {
        struct sigaction action;
        /* nohup ignores SIGHUP on purpose. */
        if (sigaction(*number, NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&held, *number);
    }
    GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_LEAVE_DESCRIPTORS_OPEN;
    if (program->is_repeat)
        flags |= G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL;
    if (!program->is_repeat || program_input_is_file())
        flags |= G_SPAWN_CHILD_INHERITS_STDIN;
    GPid child = 0;
    double start = clock_seconds();
    *end = (ProgramEnd){0};
    fflush(stdout);
    sigprocmask(SIG_BLOCK, &held, &before);
    bool ok =
        g_spawn_async(NULL, (char **)words->pdata, environment, flags, prepare_child, &before, &child, error);
    if (ok)
        wait_for(child, program, &held, end);
    sigprocmask(SIG_SETMASK, &before, NULL);
    end->seconds = clock_seconds() - start;
    return ok;
}
