/* What the launches of one run share. */
#ifndef RAFTER_CLI_LAUNCH_LAUNCH_STATE_H
#define RAFTER_CLI_LAUNCH_LAUNCH_STATE_H

#include "cli/launch/slots.h"

typedef struct {
    /* What the user asked for; NULL and 0 are "not given". */
    const char *launcher;
    int ranks, threads;
    bool is_local; /* start one process here, whatever the environment suggests */

    /* What one launch learns for the next. */
    Slots slots;
    const char *plugin; /* for srun's --mpi; NULL is the site's default */
    bool plugin_is_settled;
} Launch;

#endif
