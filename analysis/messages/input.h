/* Opens what a user gives as INPUT: a trace or a communication matrix. */
#ifndef RAFTER_ANALYSIS_MESSAGES_INPUT_H
#define RAFTER_ANALYSIS_MESSAGES_INPUT_H

#include "formats/trace/trace.h"
#include "model/traffic.h"

/* The point-to-point messages of either, with the reader's notes. */
Traffic *input_traffic(const char *path, GError **error);

/* The files that reading `path` would open, so that no output replaces one. */
GStrv input_sources(const char *path);

/* The same for a trace that is already read. */
Traffic *traffic_of_trace(const Trace *trace, GError **error);

#endif
