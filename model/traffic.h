/* A sparse communication matrix: the bytes and messages that each rank sends to each other. */
#ifndef RAFTER_MODEL_TRAFFIC_H
#define RAFTER_MODEL_TRAFFIC_H

#include <stdint.h>

#include "base/error.h"

/* The pairs are those of a full matrix of 4,096 ranks, or 256 partners for each of 65,536. */
enum { TRAFFIC_MOST_RANKS = 1 << 20, TRAFFIC_MOST_PAIRS = 1 << 24 };

typedef struct {
    uint32_t source, target;
    double bytes, count;
} Flow;

typedef struct {
    uint32_t ranks, pairs;
    Flow *flows;      /* `pairs` of them, by source and then target; none from a rank to itself */
    uint32_t *starts; /* rank r sends flows[starts[r]] up to, but without, flows[starts[r + 1]] */
    double bytes;     /* of all flows */
    double count;     /* their messages; NAN where the input does not count them */
    double self_bytes, self_count; /* what ranks sent to themselves, which is in nothing above */
    GPtrArray *notes;              /* sentences on how the input was read, and on what it leaves out */
    bool is_partial;               /* the input was cut short; a note says so */
} Traffic;

void traffic_free(Traffic *traffic);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Traffic, traffic_free)

/* NULL when the two do not talk in that direction. */
const Flow *traffic_flow(const Traffic *traffic, uint32_t source, uint32_t target);

/* Sums messages by pair, in memory that grows with the pairs only. */
typedef struct TrafficBuilder TrafficBuilder;

TrafficBuilder *traffic_builder_new(void);
void traffic_builder_free(TrafficBuilder *builder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrafficBuilder, traffic_builder_free)

/* `count` is NAN where it is unknown. With neither bytes nor messages this only makes the two ranks known. A
 * rank or a pair past the limits is bad input, and leaves the builder as it was. */
bool traffic_builder_add(TrafficBuilder *builder, Flow flow, GError **error);

/* The matrix has `least_ranks`, which is within the limit, or as many as were named. The builder is left
 * empty, and still has to be freed. */
Traffic *traffic_builder_finish(TrafficBuilder *builder, uint32_t least_ranks);

#endif
