/* What a launcher has told this process about its siblings. Needs no MPI, and adds no symbol to a program. */
#ifndef RAFTER_COMMON_COPIES_H
#define RAFTER_COMMON_COPIES_H

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *rank, *ranks; /* the variables; NULL where the launcher sets none */
    bool is_exact;            /* false: `ranks` counts only this node's */
} LauncherVariables;

/* The innermost launcher comes first, since mpirun also runs inside a Slurm step. A batch script has a
 * SLURM_PROCID too, but only a step has a task count of this name. */
static const LauncherVariables launcher_variables[] = {
    {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", true},
    {"MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_SIZE", true},
    {"PMI_RANK", "PMI_SIZE", true},
    {"PALS_RANKID", "PALS_LOCAL_SIZE", false},
    {"ALPS_APP_PE", NULL, false},
    {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS", true},
    {"PMIX_RANK", NULL, false},
    {"PMI_RANK", NULL, false},
};
enum { LAUNCHERS = sizeof launcher_variables / sizeof *launcher_variables };

typedef struct {
    long rank, ranks; /* -1 where the launcher does not say */
} Copy;

/* -1 unless the variable holds a whole number. `name` may be NULL. */
static inline long environment_number(const char *name)
{
    const char *text = name ? getenv(name) : NULL;
    char *end = NULL;
    long number = text ? strtol(text, &end, 10) : -1;
    return text && end > text && !*end ? number : -1;
}

/* A lone rank counts as no copy. */
static inline Copy this_copy(void)
{
    for (const LauncherVariables *row = launcher_variables; row < launcher_variables + LAUNCHERS; row++) {
        Copy copy = {environment_number(row->rank), row->is_exact ? environment_number(row->ranks) : -1};
        if (copy.rank >= 0 && (copy.ranks > 0 || !row->is_exact))
            return copy.ranks == 1 ? (Copy){-1, -1} : copy;
    }
    return (Copy){-1, -1};
}

static inline bool is_one_of_many_copies(void)
{
    for (const LauncherVariables *row = launcher_variables; row < launcher_variables + LAUNCHERS; row++) {
        /* Under srun --pty only the first task has the shell. */
        if (strncmp(row->rank, "SLURM_", strlen("SLURM_")) == 0 && getenv("SLURM_PTY_PORT"))
            continue;
        if (environment_number(row->ranks) > 1 || (!row->is_exact && environment_number(row->rank) > 0))
            return true;
    }
    return false;
}

/* aprun does not tell its first copy that there are others. */
static inline bool may_be_one_of_many_copies(void)
{
    return is_one_of_many_copies() || getenv("ALPS_APP_PE");
}

#endif
