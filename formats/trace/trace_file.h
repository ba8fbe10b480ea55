/* Reads a trace: Rafter's, Paraver's or OTF2. */
#ifndef RAFTER_FORMATS_TRACE_FILE_H
#define RAFTER_FORMATS_TRACE_FILE_H

#include "formats/trace/trace.h"

#define TRACE_FILE_KINDS "a folder from rafter trace, or a .prv, .prv.gz or .otf2 file"

/* Whether `path` is such a trace, a file of one, or a folder that holds one. A pipe is none. */
bool trace_file_is_trace(const char *path);

/* `listener` may be NULL. A pipe is read as a Paraver trace. */
Trace *trace_file_read(const char *path, const TraceListener *listener, GError **error);

/* The files that a reader would open and that an output could be named like. */
GStrv trace_file_sources(const char *path);

#endif
