/* A replay's clocks, and the operations under way, which are named by their position among a rank's. */
#ifndef RAFTER_ANALYSIS_MESSAGES_REPLAY_STATE_H
#define RAFTER_ANALYSIS_MESSAGES_REPLAY_STATE_H

#include "analysis/messages/replay_rules.h"
#include "formats/trace/queue.h"

/* When a rank, or a node's link, is next free in each direction. */
typedef struct {
    double out, in;
} Port;

typedef struct {
    double clock, entered;
    guint call, step;
    bool has_entered, is_blocked, is_listed;
    Port port;
    uint8_t *stages; /* by operation, as are the times */
    double *times;
} Runner;

typedef struct {
    double latest, root; /* entries */
    uint32_t entered;
    bool has_root;
} Gathering;

typedef struct {
    const Trace *trace;
    ReplayRules rules;
    bool keeps_order;
    Runner *runners;
    Port *links;
    Gathering *gatherings; /* by collective */
    const Spread *spreads; /* by communicator */
    Queue *ready, *blocked;
    GArray *newly_blocked;
    Replayed result;
} Replay;

/* Lets a rank look again at what it waits for. */
void replay_wake(Replay *replay, uint32_t rank);

/* Starts an operation at its rank's clock. */
void replay_start(Replay *replay, uint32_t rank, uint32_t position);

/* When it is over for its rank; NAN while that depends on a rank that has not got there. */
double replay_end(const Replay *replay, uint32_t rank, uint32_t position);

/* Its rank goes on without waiting for it. */
void replay_release(Replay *replay, uint32_t rank, uint32_t position);

#endif
