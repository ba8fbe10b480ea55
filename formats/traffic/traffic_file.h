/* Reads a communication matrix: dense CSV, a list of source, target and bytes, an mpiP report with a matrix,
 * or the files of Open MPI's monitoring. */
#ifndef RAFTER_FORMATS_TRAFFIC_FILE_H
#define RAFTER_FORMATS_TRAFFIC_FILE_H

#include "model/traffic.h"

/* Whether `path` starts like one of these, or is a folder of monitoring files, or their common prefix. A pipe
 * cannot be looked into, and counts as a matrix. */
bool traffic_file_is_matrix(const char *path);

/* One file of Open MPI's monitoring, NAME.RANK.prof, stands for those of all ranks, as do NAME and their
 * folder. For a file that is no matrix the error says what was expected. */
Traffic *traffic_file_read(const char *path, GError **error);

/* The same for one text, which errors call `name`. */
Traffic *traffic_parse(const char *name, const char *saved, GError **error);

/* The files that traffic_file_read would read. */
GStrv traffic_file_sources(const char *path);

#endif
