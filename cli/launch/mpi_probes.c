/* Compares the MPI library that a probe needs with those that the loader would give the program. */
#include "cli/launch/mpi_probes.h"

#include <elf.h>
#include <string.h>

#include "base/text.h"
#include "cli/installation.h"
#include "cli/launch/launcher.h"
#include "common/mpi_library.h"

#define HOW_TO_BUILD                                                                                         \
    "in Rafter's sources run make probe-mpi MPICC=COMPILER NAME=NAME with that MPI's compiler"

char *mpi_probes_preloaded(GError **error)
{
    g_autofree char *path = installation_probe("mpi.so");
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return g_steal_pointer(&path);
    error_set(
        error, STATUS_FAILED,
        "the probe %s is missing; building it needs an MPI compiler, such as the mpicc of libopenmpi-dev",
        path);
    return NULL;
}

static GPtrArray *installed_probes(void)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *folder = installation_probe(".");
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));)
        if (g_pattern_match_simple("mpi-*.so", name))
            g_ptr_array_add(paths, installation_probe(name));
    g_ptr_array_sort(paths, text_order);
    return paths;
}

/* ldd also follows a library that needs MPI, and the search path that a module has set. */
static GPtrArray *mpi_libraries_of(const char *program, bool *is_dynamic)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *path = g_canonicalize_filename(program, NULL), *output = NULL;
    if (*program)
        g_spawn_sync(NULL, (char *[]){"ldd", path, NULL}, NULL,
                     G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &output, NULL, NULL, NULL);
    *is_dynamic = !output || strstr(output, "=>");
    g_auto(GStrv) words = g_strsplit_set(output ? output : "", " \t\n", -1);
    for (char **word = words; *word; word++)
        if (is_mpi_library(*word))
            g_ptr_array_add(names, g_strdup(*word));
    return names;
}

static bool holds_mpi(const char *program)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(program, FALSE, NULL);
    size_t bytes = file ? g_mapped_file_get_length(file) : 0;
    return bytes > SELFMAG && memcmp(g_mapped_file_get_contents(file), ELFMAG, SELFMAG) == 0 &&
           memmem(g_mapped_file_get_contents(file), bytes, "MPI_Init", strlen("MPI_Init"));
}

/* Bindings come before the library that they need. */
static const char *main_library(const GPtrArray *names)
{
    const char *shortest = names->pdata[0];
    for (guint i = 1; i < names->len; i++)
        shortest = strlen(names->pdata[i]) < strlen(shortest) ? names->pdata[i] : shortest;
    return shortest;
}

GStrv mpi_probes_choose(const char *program, const char *wanted, GError **error)
{
    g_autoptr(GPtrArray) paths = wanted ? g_ptr_array_new_with_free_func(g_free) : installed_probes();
    if (wanted)
        g_ptr_array_add(paths, g_canonicalize_filename(wanted, NULL));
    bool is_dynamic = true;
    g_autoptr(GPtrArray) used = mpi_libraries_of(program, &is_dynamic), fitting = g_ptr_array_new();
    g_autoptr(GString) offered = g_string_new(NULL);
    for (guint i = 0; i < paths->len; i++) {
        MpiLibrary library = mpi_library_of(paths->pdata[i]);
        if (!*library.name)
            continue;
        if (used->len == 0 || g_ptr_array_find_with_equal_func(used, library.name, g_str_equal, NULL))
            g_ptr_array_add(fitting, paths->pdata[i]);
        g_string_append_printf(offered, "%s%s", offered->len ? " and " : "", library.name);
    }
    g_ptr_array_add(fitting, NULL);
    if (wanted && (offered->len == 0 || strchr(paths->pdata[0], ':')))
        error_set(error, STATUS_BAD_INPUT,
                  "--probe needs an mpi-NAME.so of Rafter's, with no colon in its path; %s is none", wanted);
    else if (offered->len == 0)
        error_set(error, STATUS_FAILED, "no probe for any MPI is installed; " HOW_TO_BUILD);
    else if (!is_dynamic && holds_mpi(program))
        error_set(error, STATUS_BAD_INPUT,
                  "%s is linked statically, so no probe can be loaded into it; link it with shared libraries",
                  program);
    else if (fitting->len == 1)
        error_set(error, STATUS_BAD_INPUT,
                  "%s uses the MPI %s, but the probe was built for %s; " HOW_TO_BUILD
                  ", and give --probe or install it",
                  program, main_library(used), offered->str);
    else
        return g_strdupv((char **)fitting->pdata);
    return NULL;
}

/* Debian's names. Another MPI's mpirun would start copies that each take themselves for the only rank. */
const char *mpi_probes_launcher(const char *program)
{
    bool is_dynamic = true;
    g_autoptr(GPtrArray) used = mpi_libraries_of(program, &is_dynamic);
    g_autofree char *usual = g_find_program_in_path("mpirun");
    if (used->len == 0 || launcher_of_job() || !usual)
        return NULL;
    const char *library = main_library(used);
    bool is_mpich = g_str_has_prefix(library, "libmpich."),
         is_open_mpi = strcmp(library, "libmpi.so.40") == 0;
    if (!(launcher_kind(usual) == KIND_OPEN_MPI ? is_mpich : is_open_mpi))
        return NULL;
    const char *own = is_mpich ? "mpirun.mpich" : "mpirun.openmpi";
    g_autofree char *path = g_find_program_in_path(own);
    return path ? own : NULL;
}
