/* The graph of the code that a function ran. */
#ifndef RAFTER_ANALYSIS_PROFILE_FLOW_GRAPH_H
#define RAFTER_ANALYSIS_PROFILE_FLOW_GRAPH_H

#include "analysis/profile/profile.h"

/* The addresses from one block's start up to its end, or to the next block's start. */
typedef struct FlowNode {
    uint64_t start, end;
    double runs;
    bool may_leave; /* for code that is not in the graph */
    Time time;
    Work work;
    GPtrArray *successors, *predecessors;
} FlowNode;

/* An array that owns its nodes, by address. */
GPtrArray *flow_graph_of(const Function *function);

#endif
