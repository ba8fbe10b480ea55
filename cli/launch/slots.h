/* The slots and cores of the hosts that Open MPI would use. They may come from its flags, a host file or any
 * batch system, so Open MPI itself is asked. */
#ifndef RAFTER_CLI_LAUNCH_SLOTS_H
#define RAFTER_CLI_LAUNCH_SLOTS_H

#include "base/error.h"

typedef struct {
    int hosts;
    int least_slots, most_slots, least_cores; /* on a host */
} Slots;

/* Runs a line of shell in every slot. `words` are the launcher and the user's flags. */
bool slots_survey(const GPtrArray *words, double timeout_seconds, Slots *slots, GError **error);

#endif
