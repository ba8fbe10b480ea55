/* The folder of a Rafter trace's files, and their headers. */
#ifndef RAFTER_FORMATS_TRACE_EVENTS_FOLDER_H
#define RAFTER_FORMATS_TRACE_EVENTS_FOLDER_H

#include "base/file.h"
#include "common/trace_events.h"

typedef struct {
    const char *path;
    TraceHeader first; /* of the lowest rank that has one */
    uint64_t records;
} EventsFolder;

/* Borrows `path`. A folder in which no rank has a header is bad input. */
bool events_folder_survey(const char *path, EventsFolder *folder, GError **error);

/* Leaves `file` behind the header, or NULL for a rank that has none. A file of another run is bad input. */
bool events_folder_open_rank(const EventsFolder *folder, uint32_t rank, FILE **file, TraceHeader *header,
                             GError **error);

#endif
