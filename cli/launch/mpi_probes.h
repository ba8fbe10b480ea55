/* Finds the MPI probes, and checks before the start that one fits the program. */
#ifndef RAFTER_CLI_LAUNCH_MPI_PROBES_H
#define RAFTER_CLI_LAUNCH_MPI_PROBES_H

#include "base/error.h"

/* The library that is preloaded. It loads the probe of the program's MPI. */
char *mpi_probes_preloaded(GError **error);

/* The absolute paths of the probes that may fit: `wanted`, or without it those that are installed. `program`
 * is its path, or empty. A script or an interpreter shows its MPI only when it runs, so it is never refused.
 */
GStrv mpi_probes_choose(const char *program, const char *wanted, GError **error);

/* The launcher of the program's own MPI where several are installed side by side; otherwise NULL. */
const char *mpi_probes_launcher(const char *program);

#endif
