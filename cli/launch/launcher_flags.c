/* Completes a launcher's command line. */
#include "cli/launch/launcher_flags.h"

#include <stdlib.h>
#include <string.h>

#include "common/copies.h"

typedef enum { KIND_OPEN_MPI, KIND_HYDRA, KIND_SRUN, KIND_APRUN, KIND_OTHER } Kind;

/* Flags are listed without their dashes, of which most launchers take one or two. Each takes a value. */
static const char *const total_flags[] = {"n", "np", "ntasks", "pes", NULL};
static const char *const share_flags[] = {
    "N",   "nodes",   "ntasks-per-node", "ntasks-per-socket", "npernode", "npersocket",
    "ppn", "perhost", "map-by",          "pes-per-node",      "S",        NULL};
static const char *const depth_flags[] = {"c", "cpus-per-task", "d", "cpus-per-pe", NULL};
static const char *const binding_flags[] = {"bind-to", "cpu-bind", "cpu_bind", "cc", "cpu-binding", "hint",
                                            "cpu-set", "cpu-list", "rankfile", "rf", "binding",     NULL};
static const char *const host_flags[] = {
    "H", "host", "hosts", "hostfile", "machinefile", "f", "default-hostfile", "rankfile", "rf", NULL};

/* mpirun and mpiexec are links, and asking one for its version could hang. */
static Kind kind_of(const char *path)
{
    g_autofree char *real = realpath(path, NULL), *name = g_path_get_basename(path);
    g_autofree char *real_name = g_path_get_basename(real ? real : path),
                    *folder = g_path_get_dirname(real ? real : path);
    g_autofree char *open_mpi_tool = g_build_filename(folder, "ompi_info", NULL);
    if (g_str_equal(name, "srun"))
        return KIND_SRUN;
    if (g_str_equal(name, "aprun"))
        return KIND_APRUN;
    if (strstr(real_name, "hydra"))
        return KIND_HYDRA;
    if (g_str_equal(real_name, "orterun") ||
        (g_str_equal(real_name, "mpirun") && g_file_test(open_mpi_tool, G_FILE_TEST_EXISTS)))
        return KIND_OPEN_MPI;
    return KIND_OTHER;
}

/* How many words the flag takes up, with its value: 1 for "-n4" and "--ntasks=4", 2 for "-n 4", and 0 for a
 * word that is none of `flags`. */
static guint flag_length(const char *word, const char *const *flags)
{
    const char *name = word + strspn(word, "-");
    for (; name > word && *flags; flags++) {
        if (!g_str_has_prefix(name, *flags))
            continue;
        char next = name[strlen(*flags)];
        if (!next || next == '=' || g_ascii_isdigit(next))
            return next ? 1 : 2;
    }
    return 0;
}

static bool has_flag(const GPtrArray *words, const char *const *flags)
{
    for (guint i = 1; i < words->len; i++)
        if (flag_length(words->pdata[i], flags))
            return true;
    return false;
}

static void remove_flags(GPtrArray *words, const char *const *flags)
{
    for (guint i = words->len; i-- > 1;) {
        guint length = flag_length(words->pdata[i], flags);
        if (length)
            g_ptr_array_remove_range(words, i, MIN(length, words->len - i));
    }
}

/* The formatted text is split at spaces, so nothing of the user's may go through here. */
G_GNUC_PRINTF(2, 3) static void add(GPtrArray *words, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_auto(GStrv) parts = g_strsplit(text, " ", -1);
    for (char **part = parts; *part; part++)
        g_ptr_array_add(words, g_strdup(*part));
}

static bool is_counted(const GPtrArray *words)
{
    return has_flag(words, total_flags) || has_flag(words, share_flags);
}

/* Since Slurm 22.05, srun may not inherit the job's CPUs per task. */
static void complete_srun(GPtrArray *words, Demand demand)
{
    long depth = demand.threads ? demand.threads : environment_number("SLURM_CPUS_PER_TASK");
    if (demand.role == ROLE_SINGLE)
        add(words, "--nodes=1");
    if (demand.ranks)
        add(words, "--ntasks=%d", demand.ranks);
    if (depth > 0 && !has_flag(words, depth_flags))
        add(words, "--cpus-per-task=%ld", depth);
    if (!has_flag(words, binding_flags))
        add(words, "--cpu-bind=%s", demand.role == ROLE_MESSAGES ? "cores" : "none");
    add(words, "--kill-on-bad-exit=1");
}

/* Left alone, aprun starts one rank whatever the job's size, and pins all of a rank's threads to one CPU. */
static void complete_aprun(GPtrArray *words, Demand demand)
{
    long ranks = demand.ranks, job_cpus = environment_number("PBS_NP");
    if (!ranks && !has_flag(words, total_flags) && job_cpus > 0)
        ranks = MAX(1, job_cpus / MAX(demand.threads, 1));
    if (ranks)
        add(words, "-n %ld", ranks);
    if (!has_flag(words, total_flags) && words->len == 1)
        add(words, "-B");
    else if (demand.threads && !has_flag(words, depth_flags))
        add(words, "-d %d", demand.threads);
    if (demand.role != ROLE_MESSAGES && !has_flag(words, binding_flags))
        add(words, "-cc none");
}

/* Binding to cores would leave the CPUs that this process is confined to, or fail for want of cores. */
static void complete_here(GPtrArray *words, Kind kind, Demand demand)
{
    bool user_counts = is_counted(words), for_messages = demand.role == ROLE_MESSAGES;
    if (!demand.ranks && !user_counts)
        demand.ranks = for_messages ? MAX(2, demand.cores) : MAX(1, demand.cores / MAX(demand.threads, 1));
    bool user_maps = has_flag(words, share_flags), crowded = demand.ranks > demand.cores;
    if (demand.ranks)
        add(words, "-n %d", demand.ranks);
    if (kind == KIND_OPEN_MPI && crowded)
        add(words, "--oversubscribe");
    if (has_flag(words, binding_flags) || user_maps)
        return;
    if (!for_messages || crowded || demand.is_confined)
        add(words, "--bind-to none");
    else if (demand.ranks || kind == KIND_HYDRA)
        add(words, kind == KIND_OPEN_MPI ? "--map-by core --bind-to core" : "--bind-to core");
}

/* Open MPI would fill one node before the next, which leaves no room for threads and no second node. */
static void complete_across_nodes(GPtrArray *words, Kind kind, Demand demand)
{
    bool user_places = has_flag(words, share_flags) || has_flag(words, binding_flags);
    if (demand.ranks)
        add(words, "-n %d", demand.ranks);
    if (user_places || kind == KIND_OTHER)
        return;
    if (kind == KIND_HYDRA)
        add(words, "--bind-to %s", demand.role == ROLE_MESSAGES ? "core" : "none");
    else if (demand.threads)
        add(words, "--map-by node:PE=%d", demand.threads);
    else
        add(words, "--map-by node --bind-to %s",
            demand.role == ROLE_MESSAGES ? "core:overload-allowed" : "none");
}

bool launcher_stays_here(const GPtrArray *words, const char *path, bool in_job)
{
    Kind kind = kind_of(path);
    return (kind == KIND_OPEN_MPI || kind == KIND_HYDRA) && !in_job && !has_flag(words, host_flags);
}

void launcher_add_flags(GPtrArray *words, const char *path, Demand demand)
{
    Kind kind = kind_of(path);
    if (demand.role == ROLE_SINGLE) {
        remove_flags(words, share_flags);
        demand.ranks = 1;
    }
    if (demand.ranks)
        remove_flags(words, total_flags);
    if (kind == KIND_SRUN)
        complete_srun(words, demand);
    else if (kind == KIND_APRUN)
        complete_aprun(words, demand);
    else if (launcher_stays_here(words, path, demand.in_job))
        complete_here(words, kind, demand);
    else
        complete_across_nodes(words, kind, demand);
}
