/* Runs a suite's worker, through a launcher where one is needed. */
#ifndef RAFTER_CLI_LAUNCH_LAUNCH_H
#define RAFTER_CLI_LAUNCH_LAUNCH_H

#include "cli/launch/launch_state.h"
#include "cli/launch/process.h"
#include "suites/suite.h"

/* As process_run, for the worker with these arguments; `output` is emptied first. Fails with
 * STATUS_UNAVAILABLE when the suite cannot run here. Unless `started_as` is NULL, it gets the launcher's
 * words and the worker's path if there is a launcher. The first launch of an MPI worker may be repeated, so
 * it must write no file. */
bool launch_run(Launch *launch, const Suite *suite, const GPtrArray *arguments, Watch watch,
                GString *started_as, GString *output, GError **error);

/* Fails when rafter itself was started as one of many copies. */
bool launch_check_alone(GError **error);

#endif
