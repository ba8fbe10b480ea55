/* Reads the names of a job's nodes. */
#ifndef RAFTER_ANALYSIS_PLACEMENT_HOSTS_H
#define RAFTER_ANALYSIS_PLACEMENT_HOSTS_H

#include "base/error.h"

/* Each name once, in the order of the text, which errors call `name`. Takes a name a line, an Open MPI or
 * MPICH host file, PBS's list with a line for each slot, and Slurm's "nid[001-004,007],gpu3". */
GPtrArray *hosts_parse(const char *name, const char *text, GError **error);

#endif
