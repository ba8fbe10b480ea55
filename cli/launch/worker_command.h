/* Decides how a worker is started: directly, or through a launcher. */
#ifndef RAFTER_LAUNCH_H
#define RAFTER_LAUNCH_H

#include "base/error.h"
#include "suites/suite.h"

/* What the user asked for; NULL and 0 are "not given". */
typedef struct {
    const char *launcher;
    int ranks, threads;
    bool is_local; /* start one process here, whatever the environment suggests */
} Launch;

/* The words that start the suite's worker, ending with its path, as an array that owns them. Fails with
 * STATUS_UNAVAILABLE when the suite cannot run here. */
GPtrArray *worker_command(const Launch *launch, const Suite *suite, GError **error);

/* The workers' environment. */
GStrv worker_environment(void);

/* Fails when rafter itself was started as one of many copies. */
bool launch_check_alone(GError **error);

#endif
