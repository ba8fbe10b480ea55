/* Tells the launchers apart, and hands each one's command line to its family. */
#include "cli/launch/launcher_flags.h"

#include <stdlib.h>
#include <string.h>

static bool is_in_pals(const char *path)
{
    return strstr(path, "/pals/") || strstr(path, "/cray-pals/");
}

/* mpirun and mpiexec are links, and asking one for its version could hang. */
LauncherKind launcher_kind(const char *path)
{
    g_autofree char *resolved = realpath(path, NULL), *name = g_path_get_basename(path);
    const char *real = resolved ? resolved : path;
    g_autofree char *real_name = g_path_get_basename(real), *folder = g_path_get_dirname(real);
    g_autofree char *open_mpi_tool = g_build_filename(folder, "ompi_info", NULL);
    if (g_str_equal(name, "srun"))
        return KIND_SRUN;
    if (strstr(real_name, "hydra"))
        return KIND_HYDRA;
    if (g_strv_contains(FLAGS("orterun", "prterun", "prte", "mpirun.openmpi"), real_name) ||
        (g_str_equal(real_name, "mpirun") && g_file_test(open_mpi_tool, G_FILE_TEST_EXISTS)))
        return KIND_OPEN_MPI;
    bool is_pals = is_in_pals(path) || is_in_pals(real);
    if (g_str_equal(name, "aprun"))
        return is_pals ? KIND_PALS_APRUN : KIND_ALPS;
    return is_pals && g_strv_contains(FLAGS("mpiexec", "mpirun"), name) ? KIND_PALS_MPIEXEC : KIND_OTHER;
}

void launcher_add_flags(GPtrArray *words, Demand demand)
{
    if (demand.role == ROLE_SINGLE) {
        words_remove(words, share_flags);
        demand.ranks = 1;
    }
    if (demand.ranks)
        words_remove(words, total_flags);
    if (demand.kind == KIND_SRUN)
        launcher_complete_srun(words, demand);
    else if (demand.kind == KIND_ALPS)
        launcher_complete_alps(words, demand);
    else if (demand.kind == KIND_PALS_APRUN || demand.kind == KIND_PALS_MPIEXEC)
        launcher_complete_pals(words, demand);
    else
        launcher_complete_mpirun(words, demand);
}
