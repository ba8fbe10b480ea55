/* Paraver's trace format, with the numbers that Extrae gives to MPI's calls and states. */
#ifndef RAFTER_FORMATS_TRACE_PARAVER_H
#define RAFTER_FORMATS_TRACE_PARAVER_H

#include "formats/trace/trace.h"

enum { PARAVER_STATE = 1, PARAVER_EVENTS, PARAVER_MESSAGE };

enum { PARAVER_RUNNING = 1, PARAVER_NOT_CREATED = 2 };

/* As bits: receiving, sending, a barrier, a wait, a collective, and sending while receiving. */
#define PARAVER_WAITING_STATES (1U << 3 | 1U << 4 | 1U << 5 | 1U << 8 | 1U << 13 | 1U << 16)

/* Event types. A call's value says which it is, and 0 leaves it. */
enum {
    PARAVER_INSTRUCTIONS = 42000050,
    PARAVER_CYCLES = 42000059,
    PARAVER_POINT_TO_POINT = 50000001,
    PARAVER_COLLECTIVE,
    PARAVER_OTHER,
    PARAVER_ONE_SIDED,
    PARAVER_FILE,
    PARAVER_SENT = 50100001,
    PARAVER_RECEIVED,
    PARAVER_IS_ROOT,
    PARAVER_COMMUNICATOR,
};

typedef struct {
    double nanoseconds; /* per unit of time */
    uint64_t duration;
    GArray *nodes; /* of uint32_t: each task's, counted from 1, or 0 */
} ParaverHeader;

/* By its first line. */
bool paraver_is_trace(const char *path);

/* The caller makes `header->nodes`. */
bool paraver_read_header(const char *line, ParaverHeader *header, GError **error);

/* The path of the trace's .pcf or .row. */
char *paraver_beside(const char *path, const char *suffix);

/* The names of MPI's calls by their values, from the .pcf beside the trace; empty without one. */
GHashTable *paraver_read_names(const char *path, GError **error);

/* The common calls have the same value in every trace. NULL and 0 for the others. */
const char *paraver_usual_name(uint64_t value);
uint32_t paraver_usual_value(const char *name);

/* Writes `path`, which ends in .prv, and the .pcf and .row beside it. */
bool paraver_write(const Trace *trace, const char *path, GError **error);

/* Refuses another ending, and a .pcf or .row there that Rafter did not write. */
bool paraver_check_output(const char *path, GError **error);

#endif
