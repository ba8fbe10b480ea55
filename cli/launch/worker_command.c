/* Builds a worker's command line and environment. */
#include "cli/launch/worker_command.h"

#include <sched.h>
#include <unistd.h>

#include "cli/installation.h"
#include "cli/launch/launcher_flags.h"
#include "common/copies.h"

static bool is_installed(const char *program)
{
    g_autofree char *path = g_find_program_in_path(program);
    return path != NULL;
}

static const char *generic_launcher(void)
{
    if (is_installed("mpirun"))
        return "mpirun";
    return is_installed("mpiexec") ? "mpiexec" : NULL;
}

/* NULL outside a job, and in a container that sees a job's variables but not its launcher. */
static const char *job_launcher(void)
{
    if (g_getenv("SLURM_JOB_ID") && is_installed("srun"))
        return "srun";
    if (!g_getenv("PBS_JOBID"))
        return NULL;
    if (is_installed("aprun"))
        return "aprun";
    return is_installed("mpiexec") ? "mpiexec" : generic_launcher();
}

/* Hardware threads of one core have the same list of siblings. Returns the number of CPUs. */
static int count_cores(Demand *demand)
{
    g_autoptr(GHashTable) cores = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return demand->cores = (int)g_get_num_processors();
    for (size_t cpu = 0; cpu < CPU_SETSIZE; cpu++) {
        if (!CPU_ISSET(cpu, &allowed))
            continue;
        char *siblings = NULL;
        g_autofree char *path =
            g_strdup_printf("/sys/devices/system/cpu/cpu%zu/topology/thread_siblings_list", cpu);
        g_hash_table_add(cores, g_file_get_contents(path, &siblings, NULL, NULL) ? siblings : g_strdup(path));
    }
    demand->cores = (int)g_hash_table_size(cores);
    demand->is_confined = CPU_COUNT(&allowed) < sysconf(_SC_NPROCESSORS_ONLN);
    return CPU_COUNT(&allowed);
}

static bool is_built(const char *worker)
{
    g_autofree char *path = installation_worker(worker);
    return g_file_test(path, G_FILE_TEST_IS_EXECUTABLE);
}

/* An installation without MPI still measures one node of a job, unless ranks were asked for. */
static Role role_of(const Launch *launch, const Suite *suite, bool is_launched)
{
    if (suite->role != ROLE_THREADED)
        return suite->role;
    if (launch->is_local)
        return ROLE_SINGLE;
    return launch->ranks > 1 || (is_launched && !launch->ranks && is_built(suite->parallel_worker))
               ? ROLE_THREADED
               : ROLE_SINGLE;
}

static bool add_launcher(GPtrArray *command, const char *launcher, Demand demand, GError **error)
{
    g_auto(GStrv) words = NULL;
    if (!launcher)
        return error_set(error, STATUS_UNAVAILABLE,
                         "neither mpirun nor mpiexec is on the PATH; install an MPI, or give --launcher");
    if (!g_shell_parse_argv(launcher, NULL, &words, NULL))
        return error_set(error, STATUS_BAD_INPUT, "--launcher needs a command, with its quotes closed");
    g_autofree char *path = g_find_program_in_path(words[0]);
    if (!path)
        return error_set(error, STATUS_BAD_INPUT, "cannot find the launcher \"%s\"", words[0]);
    for (char **word = words; *word; word++)
        g_ptr_array_add(command, g_strdup(*word));
    int cpus = count_cores(&demand);
    if (demand.role == ROLE_MESSAGES && demand.ranks == 1)
        return error_set(error, STATUS_UNAVAILABLE, "messages need two ranks or more, and --ranks is 1");
    if (demand.role == ROLE_MESSAGES && cpus < 2 && launcher_stays_here(command, path, demand.in_job))
        return error_set(error, STATUS_UNAVAILABLE,
                         "messages need two CPUs or more, and only one is allowed");
    launcher_add_flags(command, path, demand);
    return true;
}

GPtrArray *worker_command(const Launch *launch, const Suite *suite, GError **error)
{
    const char *of_job = launch->is_local ? NULL : job_launcher();
    const char *launcher = launch->launcher && !launch->is_local ? launch->launcher : of_job;
    Demand demand = {.role = role_of(launch, suite, launcher != NULL),
                     .ranks = launch->ranks,
                     .threads = launch->threads,
                     .in_job = of_job != NULL};
    const char *name = demand.role == ROLE_SINGLE ? suite->worker : suite->parallel_worker;
    g_autofree char *worker = installation_worker(name);
    if (!is_built(name)) {
        error_set(error, STATUS_UNAVAILABLE, "the worker %s is missing; building it needs %s", worker,
                  suite->needs);
        return NULL;
    }
    /* The CPU worker needs room for its threads even as a single process. */
    if (suite->role == ROLE_SINGLE)
        demand.threads = 0;
    g_autoptr(GPtrArray) command = g_ptr_array_new_with_free_func(g_free);
    if ((launcher || demand.role != ROLE_SINGLE) &&
        !add_launcher(command, launcher ? launcher : generic_launcher(), demand, error))
        return NULL;
    g_ptr_array_add(command, g_steal_pointer(&worker));
    return g_steal_pointer(&command);
}

/* Workers choose, pin and wake their threads themselves, so OpenMP's variables could only get in the way. */
GStrv worker_environment(void)
{
    GStrv environment = g_get_environ();
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name; name++)
        if (g_str_has_prefix(*name, "OMP_") || g_str_has_prefix(*name, "GOMP_") ||
            g_str_has_prefix(*name, "KMP_"))
            environment = g_environ_unsetenv(environment, *name);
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

bool launch_check_alone(GError **error)
{
    return !may_be_one_of_many_copies() ||
           error_set(
               error, STATUS_BAD_INPUT,
               "start rafter once, outside the launcher; it starts the workers itself, through --launcher");
}
