/* What a replay is given, and what it gives. */
#ifndef RAFTER_ANALYSIS_MESSAGES_REPLAY_RULES_H
#define RAFTER_ANALYSIS_MESSAGES_REPLAY_RULES_H

#include "analysis/messages/network.h"

/* A message of this size or more waits for its receiver. Dimemas has the same rule, so efficiencies agree. */
enum { USUAL_EAGER_LIMIT = 32 << 10 };

typedef struct {
    /* NULL is the ideal network of the efficiency factors: all calls are free, and every collective
     * synchronises. Only the eager limit is used with it. */
    Network *network;
    const uint32_t *nodes; /* each rank's, below the number of ranks */
    uint64_t eager_limit;
    bool has_contention;
} ReplayRules;

typedef struct {
    double seconds;
    double in_calls[CALL_KINDS]; /* summed over the ranks */
    double kept;                 /* of that, what was taken over from the recording */
    uint64_t released;           /* waits that would have deadlocked */
} Replayed;

#endif
