/* Runs a worker to its end: shows progress, passes signals on, ends it if it hangs, and explains a failure.
 */
#ifndef RAFTER_PROCESS_H
#define RAFTER_PROCESS_H

#include "base/error.h"

typedef struct {
    const char
        *activity; /* for the progress line and errors: "roofs"; shown only if `expected_seconds` is set */
    double expected_seconds; /* of this worker */
    double later_seconds;    /* of the work that follows it */
    const char *watched;     /* a file that grows while the worker is well, or NULL */
    double timeout_seconds;  /* it is ended after this long without output or growth */
    bool *hung;              /* unless NULL, gets whether that happened */
    bool has_ranks; /* a launcher starts MPI workers, which give their stacks before they are ended */
    bool keeps_omp_variables;
} Watch;

/* From here on SIGINT, SIGTERM and SIGHUP stop the running worker instead of this program. */
void process_catch_signals(void);
bool process_was_interrupted(void);

/* Takes an environment, and returns it with what lets a launcher start here. */
GStrv process_allow_launcher(GStrv environment);

/* `command` holds the words, without a final NULL. Standard output is appended to `output` unless that is
 * NULL. On failure the error has the worker's own message and status: STATUS_BAD_INPUT, STATUS_UNAVAILABLE or
 * STATUS_FAILED. No process of the worker's is left when this returns. */
bool process_run(const GPtrArray *command, const Watch *watch, GString *output, GError **error);

#endif
