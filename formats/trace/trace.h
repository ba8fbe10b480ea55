/* A trace of any format in memory: each rank's MPI calls, and the operations that they start and wait for. */
#ifndef RAFTER_FORMATS_TRACE_H
#define RAFTER_FORMATS_TRACE_H

#include <stdint.h>

#include "base/error.h"
#include "common/trace_events.h"

/* An event is a call, or a message's end or a collective within one. */
enum { TRACE_MOST_EVENTS = 200000000, TRACE_MOST_RANKS = 1 << 18, TRACE_MOST_NAMES = 1 << 11 };

/* Times are nanoseconds, within this much of 0: six days. */
#define TRACE_LATEST ((INT64_C(1) << 49) - 1)
#define NANOSECOND 1e-9

typedef enum { CALL_MESSAGE, CALL_COLLECTIVE, CALL_ONE_SIDED, CALL_FILE, CALL_OTHER, CALL_KINDS } CallKind;

/* The records are packed, because a trace has tens of millions of each. */
typedef struct {
    int64_t enter;
    uint64_t length : 50, name : 11, kind : 3;
} Call;

static inline int64_t call_leave(const Call *call)
{
    return call->enter + (int64_t)call->length;
}

typedef enum {
    OPERATION_CANCELLED,
    OPERATION_SEND,
    OPERATION_SYNCHRONOUS_SEND,
    OPERATION_BUFFERED_SEND,
    OPERATION_RECEIVE,
    OPERATION_PROBE,
    OPERATION_COLLECTIVE,
} OperationKind;

#define TRACE_UNLINKED UINT32_MAX
#define TRACE_MOST_COMMUNICATORS 0xFFFFFFU

typedef struct {
    uint64_t bytes; /* of a collective, the larger of the rank's two buffers */
    int32_t peer;   /* or a collective's root; negative where it is unknown or there is none */
    int32_t tag;    /* or a collective's TraceOperation */
    uint32_t link;  /* the other end among the peer's operations, or the collective among the trace's */
    uint32_t communicator : 24, kind : 7;
    uint32_t is_exchange : 1; /* a send that is under way while its rank waits for a receive */
} Operation;

static inline bool operation_is_send(const Operation *operation)
{
    return operation->kind >= OPERATION_SEND && operation->kind <= OPERATION_BUFFERED_SEND;
}

enum { STEP_STARTS = 1, STEP_ENDS = 2, STEP_BLOCKS = STEP_STARTS | STEP_ENDS };

/* A call starts all of its operations before it waits for any. */
typedef struct {
    uint32_t call;
    uint32_t operation : 30, does : 2;
} Step;

/* A rank is in MPI while any of its threads is, so a finished trace has its calls in order and apart. */
typedef struct {
    GArray *calls, *steps, *operations;
    int64_t begin, end;
    int64_t useful; /* negative where that is all the time between calls */
    uint32_t node;
    bool is_present, is_whole;
} Rank;

typedef struct {
    uint64_t bytes; /* the most of any member */
    uint32_t communicator, members;
    int32_t root;
    TraceOperation operation;
} Collective;

typedef struct {
    char *text;
    double count;
} CallName;

typedef struct {
    const char *format;
    char *program; /* or NULL */
    uint32_t size;
    Rank *ranks;
    int64_t begin, end; /* of what is analysed */
    uint64_t events, unmatched;
    double instructions, cycles; /* of useful time; 0 without counters */
    bool is_partial, has_threads;
    bool lacks_calls; /* a rank communicates, and its calls were filtered out */
    GArray *names, *collectives;
    GPtrArray *members; /* for each communicator, an array of the ranks that have a collective on it */
    GPtrArray *nodes, *notes;
    GHashTable *name_numbers, *node_numbers, *communicator_numbers;
} Trace;

/* Is told, while a trace is read, what the trace does not keep. Counters are NAN where there are none. */
typedef struct {
    void (*begin)(void *context, uint32_t ranks);
    void (*burst)(void *context, uint32_t rank, int64_t from, int64_t to, double instructions, double cycles);
    void (*sample)(void *context, uint32_t rank, int64_t time, const char *module, uint64_t address);
    void *context;
} TraceListener;

void trace_free(Trace *trace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trace, trace_free)

static inline Call *rank_call(const Rank *rank, guint position)
{
    return &g_array_index(rank->calls, Call, position);
}

static inline Step *rank_step(const Rank *rank, guint position)
{
    return &g_array_index(rank->steps, Step, position);
}

static inline Operation *rank_operation(const Rank *rank, guint position)
{
    return &g_array_index(rank->operations, Operation, position);
}

static inline CallName *trace_call_name(const Trace *trace, guint number)
{
    return &g_array_index(trace->names, CallName, number);
}

static inline double trace_length(const Trace *trace)
{
    return (double)(trace->end - trace->begin) * NANOSECOND;
}

/* The position of the first call that is left at `time` or later; the number of calls if there is none. */
guint rank_call_reaching(const Rank *rank, int64_t time);

#endif
