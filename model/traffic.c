/* Collects flows through a hash index, then sorts them in place. */
#include "model/traffic.h"

#include <math.h>
#include <stdlib.h>

enum { FIRST_ROOM = 1024 };

struct TrafficBuilder {
    Flow *flows;
    uint32_t *slots; /* twice `room` of them, each a flow's position plus one, or 0 */
    uint32_t pairs, room, ranks;
    double self_bytes, self_count;
    bool lacks_counts;
};

void traffic_free(Traffic *traffic)
{
    if (!traffic)
        return;
    g_free(traffic->flows);
    g_free(traffic->starts);
    g_ptr_array_unref(traffic->notes);
    g_free(traffic);
}

const Flow *traffic_flow(const Traffic *traffic, uint32_t source, uint32_t target)
{
    if (source >= traffic->ranks || target >= traffic->ranks)
        return NULL;
    uint32_t start = traffic->starts[source], end = traffic->starts[source + 1];
    /* Only so many targets fit on either side, which leaves nothing to search in a full row. */
    uint32_t low = end - MIN(end - start, traffic->ranks - target);
    for (uint32_t high = MIN(end, start + target); low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (traffic->flows[middle].target < target)
            low = middle + 1;
        else
            high = middle;
    }
    return low < end && traffic->flows[low].target == target ? &traffic->flows[low] : NULL;
}

TrafficBuilder *traffic_builder_new(void)
{
    return g_new0(TrafficBuilder, 1);
}

void traffic_builder_free(TrafficBuilder *builder)
{
    if (!builder)
        return;
    g_free(builder->flows);
    g_free(builder->slots);
    g_free(builder);
}

/* Runs of 16 targets share a cache line of the index, which is what makes a dense matrix quick to read. */
static uint32_t *slot_of(const TrafficBuilder *builder, uint32_t source, uint32_t target)
{
    uint64_t hash = ((uint64_t)source << 32 | target >> 4) * UINT64_C(0x9E3779B97F4A7C15);
    hash = (hash ^ hash >> 32) * UINT64_C(0x9E3779B97F4A7C15);
    uint32_t mask = 2 * builder->room - 1;
    for (uint32_t at = (uint32_t)(hash >> 32) ^ (target & 15);; at++) {
        uint32_t *slot = &builder->slots[at & mask];
        if (!*slot ||
            (builder->flows[*slot - 1].source == source && builder->flows[*slot - 1].target == target))
            return slot;
    }
}

static void grow(TrafficBuilder *builder)
{
    builder->room = MAX(2 * builder->room, FIRST_ROOM);
    g_free(builder->slots);
    builder->flows = g_renew(Flow, builder->flows, builder->room);
    builder->slots = g_new0(uint32_t, 2 * (size_t)builder->room);
    for (uint32_t i = 0; i < builder->pairs; i++)
        *slot_of(builder, builder->flows[i].source, builder->flows[i].target) = i + 1;
}

static bool add_between(TrafficBuilder *builder, Flow flow, GError **error)
{
    if (builder->pairs == builder->room && builder->room < TRAFFIC_MOST_PAIRS)
        grow(builder);
    uint32_t *slot = slot_of(builder, flow.source, flow.target);
    if (*slot) {
        builder->flows[*slot - 1].bytes += flow.bytes;
        builder->flows[*slot - 1].count += flow.count;
        return true;
    }
    if (builder->pairs == TRAFFIC_MOST_PAIRS)
        return error_set(error, STATUS_BAD_INPUT, "more than %d pairs of ranks talk, which is the limit",
                         TRAFFIC_MOST_PAIRS);
    builder->flows[builder->pairs] = flow;
    *slot = ++builder->pairs;
    return true;
}

bool traffic_builder_add(TrafficBuilder *builder, Flow flow, GError **error)
{
    uint32_t highest = MAX(flow.source, flow.target);
    if (highest >= TRAFFIC_MOST_RANKS)
        return error_set(error, STATUS_BAD_INPUT, "rank %u is past the limit of %d ranks", highest,
                         TRAFFIC_MOST_RANKS);
    if (flow.source == flow.target) {
        builder->self_bytes += flow.bytes;
        builder->self_count += flow.count;
    } else if ((flow.bytes > 0 || flow.count > 0) && !add_between(builder, flow, error)) {
        return false;
    }
    builder->lacks_counts |= isnan(flow.count) != 0;
    builder->ranks = MAX(builder->ranks, highest + 1);
    return true;
}

static int by_target(const void *a, const void *b)
{
    uint32_t first = ((const Flow *)a)->target, second = ((const Flow *)b)->target;
    return (first > second) - (first < second);
}

static void sort_row(Flow *row, uint32_t count)
{
    uint32_t sorted = 1;
    while (sorted < count && row[sorted - 1].target < row[sorted].target)
        sorted++;
    if (sorted < count)
        qsort(row, count, sizeof *row, by_target);
}

/* Swaps each flow into its source's row, since a second copy would be 384 MiB at the limit. */
static void sort_flows(Traffic *traffic)
{
    g_autofree uint32_t *next = g_new(uint32_t, traffic->ranks + 1);
    for (uint32_t i = 0; i < traffic->pairs; i++)
        traffic->starts[traffic->flows[i].source + 1]++;
    for (uint32_t rank = 0; rank < traffic->ranks; rank++) {
        next[rank] = traffic->starts[rank];
        traffic->starts[rank + 1] += traffic->starts[rank];
    }
    for (uint32_t rank = 0; rank < traffic->ranks; rank++) {
        uint32_t start = traffic->starts[rank], end = traffic->starts[rank + 1];
        while (next[rank] < end) {
            Flow *here = &traffic->flows[next[rank]], flow = *here;
            Flow *there = &traffic->flows[next[flow.source]++];
            *here = *there;
            *there = flow;
        }
        if (end > start)
            sort_row(&traffic->flows[start], end - start);
    }
}

Traffic *traffic_builder_finish(TrafficBuilder *builder, uint32_t least_ranks)
{
    Traffic *traffic = g_new(Traffic, 1);
    *traffic = (Traffic){.ranks = MAX(builder->ranks, least_ranks),
                         .pairs = builder->pairs,
                         .flows = builder->flows,
                         .count = builder->lacks_counts ? NAN : 0,
                         .self_bytes = builder->self_bytes,
                         .self_count = builder->self_count,
                         .notes = g_ptr_array_new_with_free_func(g_free)};
    g_free(builder->slots);
    *builder = (TrafficBuilder){.flows = NULL};
    traffic->starts = g_new0(uint32_t, traffic->ranks + 1);
    sort_flows(traffic);
    for (uint32_t i = 0; i < traffic->pairs; i++) {
        traffic->bytes += traffic->flows[i].bytes;
        traffic->count += traffic->flows[i].count;
    }
    return traffic;
}
