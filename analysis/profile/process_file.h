/* Reads the records of one process. */
#ifndef RAFTER_ANALYSIS_PROFILE_PROCESS_FILE_H
#define RAFTER_ANALYSIS_PROFILE_PROCESS_FILE_H

#include "base/error.h"
#include "common/profile_records.h"

typedef struct {
    ProfileHeader header; /* its texts end */
    int event_count;
    const char *at, *end;
    GHashTable *modules;
} ProcessFile;

/* The bytes must be aligned as from malloc, and outlive it. False if they do not start with a header. */
bool process_file_begin(ProcessFile *file, const char *bytes, size_t count);
void process_file_clear(ProcessFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ProcessFile, process_file_clear)

/* The next record other than a module's, with its module's path. NULL at the end, and at a record that is not
 * whole. */
const RecordHead *process_file_next(ProcessFile *file, const char **module);

#endif
