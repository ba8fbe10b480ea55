/* What a launcher has told this process about its siblings. Needs no MPI. */
#ifndef RAFTER_COPIES_H
#define RAFTER_COPIES_H

#include <stdlib.h>

#include "drivers/harness/team.h"

static inline long environment_number(const char *name)
{
    const char *text = getenv(name);
    return text ? strtol(text, NULL, 10) : 0;
}

static inline bool is_one_of_many_copies(void)
{
    static const char *const sizes[] = {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "MV2_COMM_WORLD_SIZE",
                                        "PALS_LOCAL_SIZE"};
    static const char *const ranks[] = {"PMIX_RANK", "PALS_RANKID", "ALPS_APP_PE"};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        if (environment_number(sizes[i]) > 1)
            return true;
    for (size_t i = 0; i < sizeof ranks / sizeof *ranks; i++)
        if (environment_number(ranks[i]) > 0)
            return true;
    /* Under srun --pty only the first task has the shell. */
    return environment_number("SLURM_STEP_NUM_TASKS") > 1 && !getenv("SLURM_PTY_PORT");
}

/* Another MPI's launcher starts copies that each take themselves for the only rank. */
static inline bool copies_form_team(const Team *team, Failure *failure)
{
    return team->size[TEAM_WORLD] > 1 || !is_one_of_many_copies() ||
           fail(failure, STATUS_FAILED,
                "the launcher started copies that do not see each other; use the launcher of the MPI that "
                "built the worker, or for srun its --mpi option");
}

#endif
