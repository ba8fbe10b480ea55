/* Writes the rank's file of events, through a ring of fixed size. */
#ifndef RAFTER_PROBES_MPI_STREAM_H
#define RAFTER_PROBES_MPI_STREAM_H

#include <stddef.h>

#include "common/trace_events.h"
#include "probes/mpi/ticks.h"

/* `started` is an earlier moment, for a first measure of the ticks, and `origin` that of the header. */
void stream_open(int file, const TraceHeader *header, Moment started, Moment origin);

/* Ends the recording for good, with a warning. The program goes on. */
void stream_fail(int cause);

/* These need the recorder's lock. What is added reaches the file only after it is published. */
void stream_make_room(size_t count);
TraceRecord *stream_next(void); /* to be filled before anything else is added */
void stream_add(const TraceRecord *records, size_t count);
void stream_add_text(TraceTable table, uint16_t number, const char *text);
void stream_publish(void);

/* Any thread may call these at any time. */
void stream_flush(void);
void stream_close(double drift, int64_t aligned_at, double clock_error);

/* A signal handler may too. The program might survive, so records can still come before this end. The first
 * ending stays, unless TRACE_FINALIZED follows. */
void stream_end(TraceEnding ending, int code);

#endif
