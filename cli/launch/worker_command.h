/* Decides how a worker is started: directly, or through a launcher. */
#ifndef RAFTER_CLI_LAUNCH_WORKER_COMMAND_H
#define RAFTER_CLI_LAUNCH_WORKER_COMMAND_H

#include "cli/launch/launch_state.h"
#include "suites/suite.h"

typedef struct {
    GPtrArray *words;  /* they end with the worker's path */
    bool needs_plugin; /* srun starts an MPI program, and the user has not said through which plug-in */
} WorkerCommand;

/* Fails with STATUS_UNAVAILABLE when the suite cannot run here. It may run the launcher to learn of its
 * hosts, for up to `timeout_seconds`. The caller frees the words whatever it returns. */
bool worker_command(Launch *launch, const Suite *suite, double timeout_seconds, WorkerCommand *command,
                    GError **error);

#endif
