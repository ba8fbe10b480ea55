/* Streams that are timed together: those of rank 0's writers, or one on each rank. */
#ifndef RAFTER_DRIVERS_FILES_FILE_SET_H
#define RAFTER_DRIVERS_FILES_FILE_SET_H

#include "drivers/files/plan.h"
#include "drivers/files/stream.h"

typedef struct {
    const FilesPlan *plan;
    Stream *streams;
    int count; /* on this rank */
    bool spans_ranks;
    uint64_t bytes; /* of each stream */
} FileSet;

/* All of these are collective. */

/* Whether all its streams have opened. */
bool file_set_is_open(const FileSet *set, Failure *failure);

void file_set_resize(FileSet *set, uint64_t bytes);

/* This rank's seconds for a pass of its first `writers` streams, or a negative number. */
double file_set_time(const FileSet *set, int writers, Pass pass, Failure *failure);

/* Writes the files, and doubles them until they have the plan's size or would take more than `seconds`. */
bool file_set_fill(FileSet *set, double seconds, Failure *failure);

/* Reads back all that was written. */
bool file_set_check(const FileSet *set, Failure *failure);

#endif
