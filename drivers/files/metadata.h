/* Creates, stats and deletes of empty files, by rank 0's writers, each in a folder of its own. */
#ifndef RAFTER_DRIVERS_FILES_METADATA_H
#define RAFTER_DRIVERS_FILES_METADATA_H

#include "drivers/files/plan.h"

typedef enum { METADATA_CREATE, METADATA_STAT, METADATA_DELETE, METADATA_OPERATIONS } MetadataOperation;

extern const char *const metadata_names[METADATA_OPERATIONS];

/* Collective. The seconds for `count` operations by each writer, or a negative number. It leaves no file. */
double metadata_time(const FilesPlan *plan, MetadataOperation operation, int writers, uint64_t count,
                     Failure *failure);

#endif
