/* What the launchers need to be told: rank counts, room for threads, and binding. */
#ifndef RAFTER_LAUNCHER_H
#define RAFTER_LAUNCHER_H

#include "cli/launch/slots.h"
#include "cli/launch/words.h"
#include "suites/suite.h"

typedef enum {
    KIND_OPEN_MPI,
    KIND_HYDRA,
    KIND_SRUN,
    KIND_ALPS,
    KIND_PALS_APRUN,
    KIND_PALS_MPIEXEC,
    KIND_OTHER
} LauncherKind;

/* For the counts, 0 is "not given". */
typedef struct {
    LauncherKind kind;
    Role role;
    int ranks, threads;
    bool in_job;
    int cores;        /* that this process may use here */
    bool is_confined; /* to some of this machine's CPUs */
    Slots slots;      /* zero unless launcher_needs_slots */
} Demand;

/* `path` is the launcher's full path. */
LauncherKind launcher_kind(const char *path);

/* False when the ranks may land on other nodes. */
bool launcher_stays_here(const GPtrArray *words, Demand demand);

/* True when the launcher would start a rank in every slot of its hosts, whether or not the threads fit. */
bool launcher_needs_slots(const GPtrArray *words, Demand demand);

/* True when it is srun, and would start the one task that its job has. */
bool launcher_starts_one_task(const GPtrArray *words, Demand demand);

/* Adds the flags that `demand` needs. The user's own flags win, except that a rank count in `demand` replaces
 * theirs. */
void launcher_add_flags(GPtrArray *words, Demand demand);

/* Its parts, by family. */
void launcher_complete_mpirun(GPtrArray *words, Demand demand);
void launcher_complete_srun(GPtrArray *words, Demand demand);
void launcher_complete_alps(GPtrArray *words, Demand demand);
void launcher_complete_pals(GPtrArray *words, Demand demand);

#endif
