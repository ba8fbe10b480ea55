/* Turns the records of a Paraver trace into calls, bursts and messages. */
#ifndef RAFTER_FORMATS_TRACE_PARAVER_RECORDS_H
#define RAFTER_FORMATS_TRACE_PARAVER_RECORDS_H

#include "formats/trace/build.h"

typedef struct ParaverRecords ParaverRecords;

/* A task and its thread, both counted from 0. The task is one of the trace's. */
typedef struct {
    uint32_t rank, thread;
} ParaverThread;

/* Borrows its arguments. `names` is what paraver_read_names gives. */
ParaverRecords *paraver_records_new(Trace *trace, GHashTable *names, const TraceListener *listener);
void paraver_records_free(ParaverRecords *records);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ParaverRecords, paraver_records_free)

void paraver_records_state(ParaverRecords *records, ParaverThread thread, int64_t from, int64_t to,
                           uint64_t state);

/* `pairs` holds `count` times a type and a value. */
void paraver_records_events(ParaverRecords *records, ParaverThread thread, int64_t time,
                            const uint64_t *pairs, size_t count);

typedef struct {
    uint32_t source, target;
    int64_t sent, posted, received; /* the logical send, and the logical and the physical receive */
    uint64_t bytes;
    int32_t tag;
} ParaverMessage;

void paraver_records_message(ParaverRecords *records, ParaverMessage message);

/* Ends what is still open at the trace's end, and gives each message's ends to their calls. Returns whether
 * any call was open. */
bool paraver_records_end(ParaverRecords *records);

#endif
