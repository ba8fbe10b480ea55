/* The nodes that some runs measured, and the kind of hardware that each has. */
#ifndef RAFTER_FIT_MEMBERS_H
#define RAFTER_FIT_MEMBERS_H

#include "model/machine.h"

/* One node in one run. */
typedef struct {
    char *name;
    const Machine *run;
    bool is_in_job;     /* the run had other nodes too */
    GPtrArray *figures; /* the run's watched figures that are this node's own */
    char *kind;         /* "AMD EPYC 7763, 2 sockets, 128 cores, 256 GiB, 512 KiB L2" */
} Member;

/* An array that owns them, with the latest run's first. `patterns` are figure_is_watched's. A job whose
 * watched figures are all medians gives no member. */
GPtrArray *members_of(const Machine *const *runs, guint count, char *const *patterns);

/* The hardware that a figure of the member depends on: its GPU's model, or else its kind. */
Text member_hardware(const Member *member, const Figure *figure);

#endif
