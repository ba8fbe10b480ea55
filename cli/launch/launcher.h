/* The choice of a launcher, for workers and for users' programs. */
#ifndef RAFTER_CLI_LAUNCH_LAUNCHER_H
#define RAFTER_CLI_LAUNCH_LAUNCHER_H

#include "cli/launch/launcher_flags.h"

/* mpirun or mpiexec; NULL if neither is installed. */
const char *launcher_generic(void);

/* NULL outside a job, and in a container that sees a job's variables but not its launcher. */
const char *launcher_of_job(void);

/* Appends the launcher's words and sets the demand's kind. A NULL launcher fails with STATUS_UNAVAILABLE. */
bool launcher_split(const char *launcher, GPtrArray *words, Demand *demand, GError **error);

/* Sets the demand's cores. Returns the number of CPUs. */
int launcher_count_cores(Demand *demand);

#endif
