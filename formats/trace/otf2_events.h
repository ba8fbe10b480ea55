/* Reads one thread's events from an OTF2 archive into a trace. */
#ifndef RAFTER_FORMATS_TRACE_OTF2_EVENTS_H
#define RAFTER_FORMATS_TRACE_OTF2_EVENTS_H

#include "formats/trace/otf2_definitions.h"

typedef struct {
    OTF2_Reader *archive;
    const Otf2Definitions *definitions;
    const TraceListener *listener;
    Trace *trace;
    GHashTable *regions;    /* starts empty, and frees its values with g_free */
    bool counts_every_copy; /* the writer gives a collective's bytes as if each rank sent to each */
} Otf2Source;

/* Keeps what it could read, and leaves the rank whole only if that was all. */
void otf2_read_thread(const Otf2Source *source, const Otf2Thread *thread);

#endif
