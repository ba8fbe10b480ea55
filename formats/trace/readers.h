/* The readers of traces. An error does not name the trace. */
#ifndef RAFTER_FORMATS_TRACE_READERS_H
#define RAFTER_FORMATS_TRACE_READERS_H

#include "formats/trace/build.h"

typedef Trace *TraceReader(const char *path, const TraceListener *listener, GError **error);

/* They take the folder of the ranks' files, the .prv or .prv.gz, and the anchor file. */
TraceReader read_events, read_paraver, read_otf2;

#endif
