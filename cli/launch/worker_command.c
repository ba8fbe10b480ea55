/* Builds a worker's command line. */
#include "cli/launch/worker_command.h"

#include <sched.h>
#include <unistd.h>

#include "cli/installation.h"
#include "cli/launch/launcher_flags.h"
#include "cli/launch/process.h"
#include "common/cgroup.h"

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
    double quota = cgroup_cpu_quota("");
    demand->cores = cgroup_busy_cpus(quota, (int)g_hash_table_size(cores));
    demand->is_confined = CPU_COUNT(&allowed) < sysconf(_SC_NPROCESSORS_ONLN);
    return cgroup_busy_cpus(quota, CPU_COUNT(&allowed));
}

static bool is_built(const char *worker)
{
    g_autofree char *path = installation_worker(worker);
    return g_file_test(path, G_FILE_TEST_IS_EXECUTABLE);
}

/* An installation without MPI still measures one node of a job, unless ranks were asked for. */
static Role role_of(const Launch *launch, const Suite *suite, bool starts_ranks)
{
    if (suite->role != ROLE_THREADED)
        return suite->role;
    if (launch->is_local)
        return ROLE_SINGLE;
    return launch->ranks > 1 || (starts_ranks && !launch->ranks && is_built(suite->parallel_worker))
               ? ROLE_THREADED
               : ROLE_SINGLE;
}

static bool split_launcher(const char *launcher, GPtrArray *words, Demand *demand, GError **error)
{
    g_auto(GStrv) parts = NULL;
    if (!launcher)
        return error_set(error, STATUS_UNAVAILABLE,
                         "neither mpirun nor mpiexec is on the PATH; install an MPI, or give --launcher");
    if (!g_shell_parse_argv(launcher, NULL, &parts, NULL))
        return error_set(error, STATUS_BAD_INPUT, "--launcher needs a command, with its quotes closed");
    g_autofree char *path = g_find_program_in_path(parts[0]);
    if (!path)
        return error_set(error, STATUS_BAD_INPUT, "cannot find the launcher \"%s\"", parts[0]);
    for (char **part = parts; *part; part++)
        g_ptr_array_add(words, g_strdup(*part));
    demand->kind = launcher_kind(path);
    return true;
}

static bool has_two_ranks(const GPtrArray *words, Demand demand, int cpus, GError **error)
{
    if (demand.ranks == 1)
        return error_set(error, STATUS_UNAVAILABLE, "messages need two ranks or more, and --ranks is 1");
    if (launcher_starts_one_task(words, demand))
        return error_set(error, STATUS_UNAVAILABLE,
                         "messages need two ranks or more, and the job has one task; give --ranks");
    return cpus > 1 || !launcher_stays_here(words, demand) ||
           error_set(error, STATUS_UNAVAILABLE, "messages need two CPUs or more, and only one is allowed");
}

static bool complete_launcher(Launch *launch, Demand demand, double timeout_seconds, WorkerCommand *command,
                              GError **error)
{
    GPtrArray *words = command->words;
    int cpus = count_cores(&demand);
    if (demand.role == ROLE_MESSAGES && !has_two_ranks(words, demand, cpus, error))
        return false;
    if (launcher_needs_slots(words, demand)) {
        if (launch->slots.hosts == 0 && !slots_survey(words, timeout_seconds, &launch->slots, error))
            return false;
        demand.slots = launch->slots;
    }
    command->needs_plugin =
        demand.kind == KIND_SRUN && demand.role != ROLE_SINGLE && !words_have(words, FLAGS("mpi"));
    if (command->needs_plugin && launch->plugin)
        words_add(words, "--mpi=%s", launch->plugin);
    launcher_add_flags(words, demand);
    return true;
}

bool worker_command(Launch *launch, const Suite *suite, double timeout_seconds, WorkerCommand *command,
                    GError **error)
{
    GPtrArray *words = command->words = g_ptr_array_new_with_free_func(g_free);
    const char *of_job = launch->is_local ? NULL : job_launcher();
    const char *launcher = launch->launcher && !launch->is_local ? launch->launcher : of_job;
    /* The CPU worker needs room for its threads even as a single process. */
    Demand demand = {.ranks = launch->ranks,
                     .threads = suite->role == ROLE_SINGLE ? 0 : launch->threads,
                     .in_job = of_job != NULL};
    if (launcher && !split_launcher(launcher, words, &demand, error))
        return false;
    demand.role = role_of(launch, suite, launcher && !launcher_starts_one_task(words, demand));
    const char *name = demand.role == ROLE_SINGLE ? suite->worker : suite->parallel_worker;
    g_autofree char *worker = installation_worker(name);
    if (!is_built(name))
        return error_set(error, STATUS_UNAVAILABLE, "the worker %s is missing; building it needs %s", worker,
                         suite->needs);
    if (!launcher && demand.role != ROLE_SINGLE && !split_launcher(generic_launcher(), words, &demand, error))
        return false;
    if (words->len > 0 && !complete_launcher(launch, demand, timeout_seconds, command, error))
        return false;
    g_ptr_array_add(words, g_steal_pointer(&worker));
    return true;
}
