/* What the launchers call things: the flags for rank counts, room for threads, and binding. */
#ifndef RAFTER_LAUNCHER_H
#define RAFTER_LAUNCHER_H

#include "suites/suite.h"

/* For the counts, 0 is "not given". */
typedef struct {
    Role role;
    int ranks, threads;
    bool in_job;
    int cores;        /* that this process may use here */
    bool is_confined; /* to some of this machine's CPUs */
} Demand;

/* `words` owns its texts and starts with the launcher, whose full path is `path`. Adds the flags that
 * `demand` needs. The user's own flags win, except that a rank count in `demand` replaces theirs. */
void launcher_add_flags(GPtrArray *words, const char *path, Demand demand);

/* False when the ranks may land on other nodes. */
bool launcher_stays_here(const GPtrArray *words, const char *path, bool in_job);

#endif
