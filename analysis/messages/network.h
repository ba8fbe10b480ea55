/* What messages and collectives cost on a machine, with a trace's ranks placed on its nodes. */
#ifndef RAFTER_ANALYSIS_MESSAGES_NETWORK_H
#define RAFTER_ANALYSIS_MESSAGES_NETWORK_H

#include "formats/trace/trace.h"
#include "model/doubts.h"

typedef enum { SCOPE_WITHIN, SCOPE_BETWEEN, SCOPES } NetworkScope;

/* Seconds. A message arrives after `time`; it holds its two ranks for `rank_gap` and, between nodes, their
 * links for `node_gap`. A sender that does not wait for the receiver is still `busy` with it. */
typedef struct {
    double time, rank_gap, node_gap, busy;
} MessageCost;

typedef struct Network Network;

/* Borrows the machine, which needs only the scopes that `nodes` nodes with at most `ranks_per_node` use. */
Network *network_new(const Machine *machine, uint32_t nodes, uint32_t ranks_per_node, GError **error);
void network_free(Network *network);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Network, network_free)

/* `is_exchange`: messages flow both ways at once, as in the machine's ring. */
MessageCost network_message(Network *network, NetworkScope scope, uint64_t bytes, bool is_exchange);

/* How a communicator's ranks lie. */
typedef struct {
    uint32_t ranks, nodes;
} Spread;

/* From the last entry to the last return. */
double network_collective(Network *network, TraceOperation operation, Spread spread, uint64_t bytes);

/* Sentences on the figures that were set, and those that are in doubt. */
void network_add_notes(const Network *network, uint64_t largest_message, GPtrArray *notes, Doubts *doubts);

#endif
