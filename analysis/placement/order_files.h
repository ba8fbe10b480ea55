/* The files in which launchers take an order of the ranks. */
#ifndef RAFTER_ANALYSIS_PLACEMENT_ORDER_FILES_H
#define RAFTER_ANALYSIS_PLACEMENT_ORDER_FILES_H

#include "analysis/placement/placement.h"

/* How the files begin that can have a comment. */
#define ORDER_FILE_MARK "# Written by rafter place"

typedef enum { HOSTS_UNUSED, HOSTS_OPTIONAL, HOSTS_NEEDED } HostUse;

typedef struct {
    const char *launcher, *usual_name;
    HostUse hosts;
    /* `hosts` is NULL, or has a name for each node. */
    void (*write)(GString *text, const Placement *placement, const GPtrArray *hosts);
    /* The start of a command line that uses the file, whose path is quoted for the shell. */
    char *(*usage)(const Placement *placement, const char *path);
} OrderFile;

/* In the order of the choices. */
#define ORDER_FILE_CHOICES "cray|openmpi|slurm"
extern const OrderFile order_files[];

#endif
