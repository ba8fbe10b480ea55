/* Runs a worker, and finds the plug-in through which srun can start its MPI. */
#include "cli/launch/launch.h"

#include "cli/launch/worker_command.h"
#include "common/copies.h"

/* Open MPI speaks the first and most of MPICH's family the second. Neither the library nor Slurm can be asked
 * beforehand whether they fit, and Slurm's own default fits neither. */
static const char *const plugins[] = {"pmix", "pmi2", NULL};

typedef struct {
    const Suite *suite;
    const GPtrArray *arguments;
    Watch watch;
    GString *started_as, *output;
    bool needs_plugin, hung;
} Attempt;

static bool try_once(Launch *launch, Attempt *attempt, GError **error)
{
    WorkerCommand command = {0};
    bool ok = worker_command(launch, attempt->suite, attempt->watch.timeout_seconds, &command, error);
    g_autoptr(GPtrArray) words = command.words;
    attempt->needs_plugin = ok && command.needs_plugin;
    if (!ok)
        return false;
    if (attempt->started_as)
        g_string_truncate(attempt->started_as, 0);
    for (guint i = 0; attempt->started_as && words->len > 1 && i < words->len; i++)
        g_string_append_printf(attempt->started_as, "%s%s", i ? " " : "", (const char *)words->pdata[i]);
    g_autofree char *worker = g_path_get_basename(words->pdata[words->len - 1]);
    attempt->watch.has_ranks = g_strcmp0(worker, attempt->suite->parallel_worker) == 0;
    for (guint i = 0; i < attempt->arguments->len; i++)
        g_ptr_array_add(words, g_strdup(attempt->arguments->pdata[i]));
    if (attempt->output)
        g_string_truncate(attempt->output, 0);
    attempt->watch.keeps_omp_variables = attempt->suite->flags & SUITE_KEEPS_OMP_VARIABLES;
    attempt->watch.hung = &attempt->hung;
    return process_run(words, &attempt->watch, attempt->output, error);
}

/* A worker that refuses its input or its node has got past MPI's start. */
static bool has_started(const GError *cause)
{
    return !cause || error_status(cause) != STATUS_FAILED;
}

/* Replaces `*cause`, the default plug-in's failure, by the outcome of the first plug-in that fits. */
static void try_plugins(Launch *launch, Attempt *attempt, GError **cause)
{
    for (const char *const *plugin = plugins; *plugin; plugin++) {
        if (attempt->hung || process_was_interrupted()) {
            launch->plugin = NULL;
            return;
        }
        g_autoptr(GError) outcome = NULL;
        launch->plugin = *plugin;
        try_once(launch, attempt, &outcome);
        if (has_started(outcome)) {
            fprintf(stderr, "Slurm's default MPI plug-in does not start the workers; using srun --mpi=%s\n",
                    *plugin);
            g_error_free(*cause);
            *cause = g_steal_pointer(&outcome);
            return;
        }
    }
    launch->plugin = NULL;
    g_autoptr(GError) first = g_steal_pointer(cause);
    error_set(cause, STATUS_FAILED, "%s (srun --mpi=pmix and --mpi=pmi2 fail too)", first->message);
}

bool launch_run(Launch *launch, const Suite *suite, const GPtrArray *arguments, Watch watch,
                GString *started_as, GString *output, GError **error)
{
    Attempt attempt = {suite, arguments, watch, started_as, output, false, false};
    GError *cause = NULL;
    try_once(launch, &attempt, &cause);
    if (attempt.needs_plugin && !launch->plugin_is_settled) {
        if (!has_started(cause))
            try_plugins(launch, &attempt, &cause);
        launch->plugin_is_settled = has_started(cause);
    }
    if (!cause)
        return true;
    g_propagate_error(error, cause);
    return false;
}

bool launch_check_alone(GError **error)
{
    return !may_be_one_of_many_copies() ||
           error_set(
               error, STATUS_BAD_INPUT,
               "start rafter once, outside the launcher; it starts the workers itself, through --launcher");
}
