/* Reads the ping-pong and the rings. A ring follows a --set of the ping-pong in proportion, so that setting a
 * figure to the value that it has changes little. */
#include "analysis/messages/link_times.h"

#include <math.h>
#include <string.h>

#include "model/message_curve.h"

/* What a ring may take beyond the ping-pong through noise, and through a few more switches on its way. */
#define LEAST_EXCESS_SHARE 0.1
#define LEAST_EXCESS_SECONDS 1e-6

static bool is_set(const Machine *machine, const char *stem, const char *qualifiers)
{
    size_t length = strlen(stem);
    for (guint i = 0; i < machine->figures->len; i++) {
        const Figure *figure = machine->figures->pdata[i];
        if (figure->source == SOURCE_SET && g_str_has_prefix(figure->key, stem) &&
            g_str_equal(key_qualifiers(figure->key), qualifiers) &&
            g_regex_match_simple("^\\.(segment\\d+\\.)?(latency|bandwidth|from)(@|$)", figure->key + length,
                                 0, 0))
            return true;
    }
    return false;
}

static const Curve *usable(const Curve *curve)
{
    for (guint i = 0; curve && i < curve->points->len; i++)
        if (!(curve_point(curve, i).y > 0))
            return NULL;
    return curve && curve->points->len > 1 && curve_point(curve, curve->points->len - 1).x > 0 ? curve : NULL;
}

static bool timing_of(const Machine *machine, const char *stem, const char *qualifiers, Timing *timing,
                      GError **error)
{
    *timing = (Timing){.followed = message_curve(machine, stem, qualifiers),
                       .measured = usable(machine_curve(machine, key_of("%s.time%s", stem, qualifiers))),
                       .is_set = is_set(machine, stem, qualifiers)};
    return segments_of(machine, stem, qualifiers, &timing->segments, error);
}

/* The ring with the fewest ranks per node that are at least `wanted`, or else the fullest. */
static Timing ring_of(const Machine *machine, const char *stem, int wanted)
{
    const Figure *fullest = machine_figure(machine, key_of("%s.latency", stem));
    int most = fullest ? MAX(fullest->ranks, 1) : 0;
    Timing ring = {0};
    for (int ranks = wanted; ranks < most && !is_set(machine, stem, ""); ranks++)
        if (timing_of(machine, stem, key_of("@ranks=%d", ranks).text, &ring, NULL)) {
            ring.ranks = ranks;
            return ring;
        }
    timing_of(machine, stem, "", &ring, NULL);
    ring.ranks = most;
    return ring;
}

bool link_times_of(const Machine *machine, const char *scope, int ranks_per_node, LinkTimes *times,
                   GError **error)
{
    Key ring = key_of("mpi.%s.ring", scope);
    /* Within a node the ranks share memory and nothing else, so an exchange is that of them all. */
    times->is_between = g_str_equal(scope, "inter");
    times->ring = ring_of(machine, ring.text, times->is_between ? 1 : ranks_per_node);
    times->full_ring = ring_of(machine, ring.text, ranks_per_node);
    return timing_of(machine, key_of("mpi.%s", scope).text, "", &times->one_way, error);
}

static double timing_seconds(const Timing *timing, double bytes, bool as_measured)
{
    const Curve *curve = as_measured && timing->is_set ? timing->measured : timing->followed;
    if (curve)
        return message_curve_seconds(curve, bytes);
    const Segment *segment = segments_at(&timing->segments, bytes);
    return segment->latency +
           (bytes > 0 ? (timing->ranks ? 2.0 * timing->ranks : 1) * bytes / segment->bandwidth : 0);
}

double link_one_way(const LinkTimes *times, double bytes, bool as_measured)
{
    return timing_seconds(&times->one_way, bytes, as_measured);
}

/* NAN where the machine has no such ring, or no way to carry a --set over to it. */
static double ring_seconds(const LinkTimes *times, const Timing *ring, double bytes, bool as_measured)
{
    if (ring->segments.count == 0)
        return NAN;
    double seconds = timing_seconds(ring, bytes, as_measured);
    if (ring->is_set || !times->one_way.is_set || as_measured)
        return seconds;
    return times->one_way.measured
               ? seconds * link_one_way(times, bytes, false) / link_one_way(times, bytes, true)
               : NAN;
}

/* A machine may have only the ring of a full node, whose ranks share the link. */
static bool is_shared_link(const LinkTimes *times)
{
    return times->ring.ranks > 1 && times->is_between;
}

double link_exchange(const LinkTimes *times, double bytes, bool as_measured)
{
    double ring = ring_seconds(times, &times->ring, bytes, as_measured),
           one_way = link_one_way(times, bytes, as_measured);
    if (isnan(ring))
        return one_way;
    if (!is_shared_link(times))
        return ring;
    double empty = ring_seconds(times, &times->ring, 0, as_measured),
           alone = empty + (ring - empty) / times->ring.ranks;
    return times->ring.is_set ? alone : fmax(alone, one_way);
}

double link_node_gap(const LinkTimes *times, double bytes, bool as_measured)
{
    double full = ring_seconds(times, &times->full_ring, bytes, as_measured),
           alone = link_exchange(times, bytes, as_measured);
    if (isnan(full) || times->full_ring.ranks < 2)
        return fmax(alone - link_exchange(times, 0, as_measured), 0);
    return fmax(full - alone, 0) / (times->full_ring.ranks - 1);
}

bool link_is_host_bound(const LinkTimes *times)
{
    double one_way = link_one_way(times, 0, true);
    return ring_seconds(times, &times->ring, 0, true) - one_way >
           fmax(LEAST_EXCESS_SHARE * one_way, LEAST_EXCESS_SECONDS);
}
