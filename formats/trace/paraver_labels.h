/* The numbers under which a trace's calls are written for Paraver, and the files that label them. */
#ifndef RAFTER_FORMATS_TRACE_PARAVER_LABELS_H
#define RAFTER_FORMATS_TRACE_PARAVER_LABELS_H

#include "formats/trace/trace.h"

int paraver_type(CallKind kind);
uint32_t paraver_value(const Trace *trace, guint name);
int paraver_state(const char *name);

/* The .pcf and .row beside `path`. */
bool paraver_write_labels(const Trace *trace, const char *path, GError **error);

#endif
