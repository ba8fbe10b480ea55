/* Finds the launcher, and the cores that it may use. */
#include "cli/launch/launcher.h"

#include <sched.h>
#include <unistd.h>

#include "common/cgroup.h"

static bool is_installed(const char *program)
{
    g_autofree char *path = g_find_program_in_path(program);
    return path != NULL;
}

const char *launcher_generic(void)
{
    if (is_installed("mpirun"))
        return "mpirun";
    return is_installed("mpiexec") ? "mpiexec" : NULL;
}

const char *launcher_of_job(void)
{
    if (g_getenv("SLURM_JOB_ID") && is_installed("srun"))
        return "srun";
    if (!g_getenv("PBS_JOBID"))
        return NULL;
    if (is_installed("aprun"))
        return "aprun";
    return is_installed("mpiexec") ? "mpiexec" : launcher_generic();
}

/* Hardware threads of one core have the same list of siblings. */
int launcher_count_cores(Demand *demand)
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

bool launcher_split(const char *launcher, GPtrArray *words, Demand *demand, GError **error)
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
