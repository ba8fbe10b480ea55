/* The times of messages within a node or between nodes, from a machine's ping-pong and rings. */
#ifndef RAFTER_ANALYSIS_MESSAGES_LINK_TIMES_H
#define RAFTER_ANALYSIS_MESSAGES_LINK_TIMES_H

#include "model/segments.h"

typedef struct {
    Segments segments; /* with none, the machine lacks this test */
    const Curve *followed, *measured;
    int ranks; /* per node, in a ring; 0 for the ping-pong */
    bool is_set;
} Timing;

typedef struct {
    Timing one_way;
    Timing ring, full_ring; /* with the fewest ranks that stand for one rank's exchange, and with a node's */
    bool is_between;
} LinkTimes;

/* `scope` is "intra" or "inter". */
bool link_times_of(const Machine *machine, const char *scope, int ranks_per_node, LinkTimes *times,
                   GError **error);

/* With `as_measured` these ignore --set, where the machine has the curves. */
double link_one_way(const LinkTimes *times, double bytes, bool as_measured);
double link_exchange(const LinkTimes *times, double bytes, bool as_measured);

/* Whether an exchange takes so much longer than a message that the ranks must be busy all through it, as they
 * are in the kernel's TCP. A network card that works alone sends and receives at once. */
bool link_is_host_bound(const LinkTimes *times);

/* What each further message of a node adds to an exchange. */
double link_node_gap(const LinkTimes *times, double bytes, bool as_measured);

#endif
