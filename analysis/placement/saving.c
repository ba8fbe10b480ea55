/* A matrix has no order in time, so this is a bound on two resources and no replay. */
#include "analysis/placement/saving.h"

#include <math.h>

#include "common/size.h"
#include "model/message_curve.h"

/* Without counts, bytes go at the rate of messages this large. */
#define LARGE_BYTES (4.0 * MIB)

static double route_seconds(const Route *route, double bytes)
{
    return route->curve ? message_curve_seconds(route->curve, bytes)
                        : segments_seconds(&route->segments, bytes);
}

static bool route_of(const Machine *machine, const char *stem, Route *route, Doubts *doubts, GError **error)
{
    if (!segments_of(machine, stem, "", &route->segments, error))
        return false;
    route->curve = message_curve(machine, stem, "");
    doubts_add_figure(doubts, machine_figure(machine, key_of("%s.latency", stem)));
    doubts_add_figure(doubts, machine_figure(machine, key_of("%s.bandwidth", stem)));
    return isfinite(route_seconds(route, 1)) ||
           error_set(error, STATUS_BAD_INPUT,
                     "with these values of %s.latency and %s.bandwidth no message arrives", stem, stem);
}

static bool knows(const Machine *machine, const char *stem)
{
    return machine_figure(machine, key_of("%s.latency", stem)) ||
           machine_figure(machine, key_of("%s.bandwidth", stem));
}

/* A ring that was measured says nothing of a network that --set has changed. */
static const Figure *ring_bandwidth(const Machine *machine)
{
    const Figure *ring = machine_figure(machine, key_of("mpi.inter.ring.bandwidth"));
    const Figure *pair = machine_figure(machine, key_of("mpi.inter.bandwidth"));
    bool is_stale = ring && ring->source != SOURCE_SET && pair && pair->source == SOURCE_SET;
    return ring && ring->value > 0 && !is_stale && !segment_is_flat(ring) ? ring : NULL;
}

bool network_of(const Machine *machine, Network *network, Doubts *doubts, GError **error)
{
    *network = (Network){.knows_within = knows(machine, "mpi.intra")};
    doubts_add_run(doubts, machine);
    const Figure *ring = ring_bandwidth(machine);
    network->knows_pair = !ring || knows(machine, "mpi.inter");
    if (!network->knows_pair)
        network->between.segments = (Segments){{{0, 0, ring->value / 2}}, 1};
    if ((network->knows_pair && !route_of(machine, "mpi.inter", &network->between, doubts, error)) ||
        (network->knows_within && !route_of(machine, "mpi.intra", &network->within, doubts, error)))
        return false;
    doubts_add_figure(doubts, ring);
    network->is_from_ring = ring != NULL;
    network->node_bandwidth =
        ring ? ring->value : LARGE_BYTES / route_seconds(&network->between, LARGE_BYTES);
    return true;
}

static double flow_seconds(const Route *route, Flow flow)
{
    if (flow.count > 0)
        return flow.count * route_seconds(route, flow.bytes / flow.count);
    return flow.bytes / LARGE_BYTES * route_seconds(route, LARGE_BYTES);
}

/* With NULL slots, in block order. */
static double slowest_rank(const Network *network, const Traffic *traffic, const uint32_t *slots,
                           uint32_t per_node)
{
    g_autofree double *sending = g_new0(double, traffic->ranks), *receiving = g_new0(double, traffic->ranks);
    double most = 0;
    for (uint32_t i = 0; i < traffic->pairs; i++) {
        Flow flow = traffic->flows[i];
        bool stays = (slots ? slots[flow.source] : flow.source) / per_node ==
                     (slots ? slots[flow.target] : flow.target) / per_node;
        if (stays && !network->knows_within)
            continue;
        double seconds = flow_seconds(stays ? &network->within : &network->between, flow);
        sending[flow.source] += seconds;
        receiving[flow.target] += seconds;
        most = MAX(most, MAX(sending[flow.source], receiving[flow.target]));
    }
    return most;
}

static double busiest_link(const Network *network, OffNode off)
{
    return (network->is_from_ring ? off.busiest_node : off.busiest_way) / network->node_bandwidth;
}

Saving saving_of(const Network *network, const Traffic *traffic, const Placement *placement)
{
    return (Saving){fmax(slowest_rank(network, traffic, NULL, placement->per_node),
                         busiest_link(network, placement->before)),
                    fmax(slowest_rank(network, traffic, placement->slots, placement->per_node),
                         busiest_link(network, placement->after))};
}
