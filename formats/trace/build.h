/* What the readers fill a trace with. */
#ifndef RAFTER_FORMATS_TRACE_BUILD_H
#define RAFTER_FORMATS_TRACE_BUILD_H

#include "formats/trace/trace.h"

/* Refuses a number of ranks past the limit, and otherwise tells the listener. */
Trace *trace_new(const char *format, int64_t ranks, const TraceListener *listener, GError **error);

G_GNUC_PRINTF(2, 3) void trace_note(Trace *trace, const char *format, ...);

/* The numbers of a call's name, a node and a communicator, which are given out as they are asked for. Those
 * past a limit share the last. */
uint32_t trace_name(Trace *trace, const char *text);
uint32_t trace_node(Trace *trace, const char *name);
uint32_t trace_communicator(Trace *trace, uint64_t identity);

/* For the formats that have only a call's name. */
CallKind call_kind_named(const char *name);

/* Holds a time within TRACE_LATEST. */
int64_t trace_time(double nanoseconds);

/* Calls may come in any order, and overlap. Each of these returns the new one's position. */
uint32_t trace_add_call(Trace *trace, Rank *rank, int64_t enter, int64_t leave, uint32_t name, CallKind kind);
uint32_t trace_add_operation(Trace *trace, Rank *rank, OperationKind kind, uint32_t communicator,
                             int64_t peer, int32_t tag, uint64_t bytes);
void rank_add_step(Rank *rank, uint32_t call, uint32_t operation, unsigned does);

bool trace_check_size(uint64_t events, GError **error);

/* Puts a rank's calls in order, and cuts those that overlap into pieces that do not. Steps must be in the
 * order of their calls, and stay so. */
void rank_merge_calls(Rank *rank);

/* Merges each rank's calls, sets the span that all ranks cover, and links what is not linked yet. */
void trace_finish(Trace *trace);

/* The last of those three. */
void trace_link(Trace *trace);

#endif
