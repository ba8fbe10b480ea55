/* A trace's time by rank and by call, and its messages by size. */
#ifndef RAFTER_ANALYSIS_MESSAGES_BREAKDOWN_H
#define RAFTER_ANALYSIS_MESSAGES_BREAKDOWN_H

#include "formats/trace/trace.h"

/* For people, and for JSON. */
extern const char *const call_kind_names[CALL_KINDS], *const call_kind_keys[CALL_KINDS];

/* Seconds; all NAN for a rank without a record. */
typedef struct {
    double useful;
    double outside; /* of calls: the useful time, and in a Paraver trace the tracer's own and the like */
    double in_calls[CALL_KINDS];
} RankTimes;

typedef struct {
    char *name;
    double count, bytes;
    double seconds, least, most; /* a rank's mean, and the extremes among ranks */
    uint32_t most_on;
} CallTimes;

/* Class k holds the messages of under 16^k bytes, and the last all the rest. */
enum { SIZE_CLASSES = 8 };

typedef struct {
    uint32_t size, present;
    RankTimes *ranks, mean;
    uint32_t busiest, idlest; /* by useful time */
    GArray *calls;            /* of CallTimes, the longest first */
    double sized_messages[SIZE_CLASSES], sized_bytes[SIZE_CLASSES];
} Breakdown;

Breakdown *breakdown_of(const Trace *trace);
void breakdown_free(Breakdown *breakdown);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Breakdown, breakdown_free)

double rank_times_in_mpi(const RankTimes *times);

#endif
