/* Builds a worker's command line. */
#include "cli/launch/worker_command.h"

#include "cli/installation.h"
#include "cli/launch/launcher.h"
#include "cli/launch/process.h"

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
    int cpus = launcher_count_cores(&demand);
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
    const char *of_job = launch->is_local ? NULL : launcher_of_job();
    const char *launcher = launch->launcher && !launch->is_local ? launch->launcher : of_job;
    /* The CPU worker needs room for its threads even as a single process. */
    Demand demand = {.ranks = launch->ranks,
                     .threads = suite->role == ROLE_SINGLE ? 0 : launch->threads,
                     .in_job = of_job != NULL};
    if (launcher && !launcher_split(launcher, words, &demand, error))
        return false;
    demand.role = role_of(launch, suite, launcher && !launcher_starts_one_task(words, demand));
    const char *name = demand.role == ROLE_SINGLE ? suite->worker : suite->parallel_worker;
    g_autofree char *worker = installation_worker(name);
    if (!is_built(name))
        return error_set(error, STATUS_UNAVAILABLE, "the worker %s is missing; building it needs %s", worker,
                         suite->needs);
    if (!launcher && demand.role != ROLE_SINGLE && !launcher_split(launcher_generic(), words, &demand, error))
        return false;
    if (words->len > 0 && !complete_launcher(launch, demand, timeout_seconds, command, error))
        return false;
    g_ptr_array_add(words, g_steal_pointer(&worker));
    return true;
}
