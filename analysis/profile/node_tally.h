/* What each function did on one node, by thread and by rank, until the node's last process has come. */
#ifndef RAFTER_ANALYSIS_PROFILE_NODE_TALLY_H
#define RAFTER_ANALYSIS_PROFILE_NODE_TALLY_H

#include "analysis/profile/lanes.h"
#include "analysis/profile/profile.h"

typedef struct NodeTally NodeTally;

NodeTally *node_tally_new(void);
void node_tally_free(NodeTally *tally);

/* The threads that follow are this process's. */
void node_tally_begin_process(NodeTally *tally, const ProfileHeader *header);
void node_tally_add_stay(NodeTally *tally, Function *function, uint32_t thread, Stay seen);
void node_tally_add_flops(NodeTally *tally, Function *function, int rank, double flops);

/* Adds the node to its functions' times and spreads, and starts afresh. */
void node_tally_fold(NodeTally *tally);

#endif
