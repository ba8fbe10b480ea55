/* Writes a SimGrid platform whose simulated MPI messages take the fitted times. */
#include <math.h>

#include "formats/export/export.h"

/* SMPI adds this many bytes to every message, before it looks up the factors. */
#define ENVELOPE_BYTES 16
/* SimGrid has no infinite bandwidth. This one moves a terabyte in a microsecond. */
#define MOST_BANDWIDTH 1e18

typedef struct {
    double latency, bandwidth;
} Link;

static double finite_bandwidth(const Segment *segment)
{
    return fmin(segment->bandwidth, MOST_BANDWIDTH);
}

/* The factors are then near 1 for the latency of small messages and the bandwidth of large ones, so the
 * scope that is not followed is right at both ends too. A factor cannot scale a latency of 0. */
static Link link_of(const Segments *curve)
{
    Link link = {0, finite_bandwidth(&curve->segments[curve->count - 1])};
    for (int i = 0; i < curve->count && link.latency == 0; i++)
        link.latency = curve->segments[i].latency;
    return link;
}

static double latency_factor(const Segment *segment, Link link)
{
    double latency = fmax(segment->latency - ENVELOPE_BYTES / finite_bandwidth(segment), 0);
    return link.latency > 0 ? latency / link.latency : 1;
}

static double bandwidth_factor(const Segment *segment, Link link)
{
    return finite_bandwidth(segment) / link.bandwidth;
}

static void print_factors(Export *job, const char *name, const Segments *curve,
                          double (*factor)(const Segment *, Link))
{
    export_print(job, "    <prop id=\"smpi/%s-factor\" value=\"", name);
    for (int i = 0; i < curve->count; i++) {
        /* A factor holds above its threshold. */
        double threshold = i ? ceil(curve->segments[i].from) + ENVELOPE_BYTES - 1 : 0;
        export_print(job, "%s%.0f:%.9g", i ? ";" : "", threshold,
                     factor(&curve->segments[i], link_of(curve)));
    }
    export_print(job, "\"/>\n");
}

static void print_heading(Export *job, const Segments *curve, bool follows_inter, int nodes)
{
    g_autofree char *name = text_plain(job->machine->name, "-");
    export_print(job,
                 "<?xml version=\"1.0\"?>\n<!DOCTYPE platform SYSTEM \"https://simgrid.org/simgrid.dtd\">\n"
                 "<!-- Written by Rafter for: %s\n     %s, a message of n bytes takes L + n/B:\n",
                 name, follows_inter ? "Between nodes" : "Within a node");
    for (const Segment *segment = curve->segments; segment < curve->segments + curve->count; segment++)
        export_print(job, "       from %s: %s, %s\n", quantity_text(segment->from, UNIT_BYTES).text,
                     quantity_text(segment->latency, UNIT_SECONDS).text,
                     quantity_text(segment->bandwidth, UNIT_BYTES_PER_SECOND).text);
    if (nodes > 1)
        export_print(job,
                     "     One table of factors serves all routes, so %s only the smallest and\n"
                     "     the largest messages take the measured times. -->\n",
                     follows_inter ? "within a node" : "between nodes");
    else
        export_print(job, "     There is one node, and its outer link carries nothing. -->\n");
}

/* A ring that gets less than both directions of the link shares a limit. That must not slow a ping-pong. */
static void print_limiter(Export *job, Link outer)
{
    const Figure *ring = machine_figure(job->machine, key_of("mpi.inter.ring.bandwidth"));
    const Figure *single = machine_figure(job->machine, key_of("mpi.inter.bandwidth"));
    bool is_outdated = single && single->source == SOURCE_SET && ring && ring->source != SOURCE_SET;
    if (!ring || is_outdated || !(ring->value < 2 * outer.bandwidth))
        return;
    doubts_add_figure(job->doubts, ring);
    export_print(job, "\n           limiter_link=\"%.9gBps\"", fmax(ring->value, outer.bandwidth));
}

bool write_simgrid(Export *job, GError **error)
{
    Segments intra, inter;
    int nodes = export_nodes(job, error);
    if (!nodes || !export_curve(job, "intra", &intra, error) ||
        !export_curve(job, nodes > 1 ? "inter" : "intra", &inter, error))
        return false;
    const Figure *peak = export_rate(job, key_of("cpu.fp64.peak"), error);
    int cores = peak ? export_cores(job, peak, error) : 0;
    if (!cores)
        return false;
    bool follows_inter = nodes > 1 && g_strcmp0(job->scope, "intra") != 0;
    const Segments *curve = follows_inter ? &inter : &intra;
    Link inner = link_of(&intra), outer = link_of(&inter);
    double speed = peak->value / cores;

    print_heading(job, curve, follows_inter, nodes);
    export_print(job, "<platform version=\"4.1\">\n  <config>\n");
    print_factors(job, "lat", curve, latency_factor);
    print_factors(job, "bw", curve, bandwidth_factor);
    export_print(job,
                 "    <prop id=\"network/TCP-gamma\" value=\"1e30\"/>\n"
                 "    <prop id=\"network/crosstraffic\" value=\"0\"/>\n"
                 "    <prop id=\"smpi/host-speed\" value=\"%.9gf\"/>\n  </config>\n",
                 speed);
    /* A route between nodes crosses two links. */
    export_print(job,
                 "  <cluster id=\"cluster\" prefix=\"node\" suffix=\"\" radical=\"0-%d\" speed=\"%.9gf\" "
                 "core=\"%.0f\"\n"
                 "           bw=\"%.9gBps\" lat=\"%.9gs\" sharing_policy=\"SPLITDUPLEX\"\n"
                 "           loopback_bw=\"%.9gBps\" loopback_lat=\"%.9gs\"",
                 nodes - 1, speed, facts_number(job->machine->hardware, "cpu.cores"), outer.bandwidth,
                 outer.latency / 2, inner.bandwidth, inner.latency);
    if (nodes > 1)
        print_limiter(job, outer);
    export_print(job, "/>\n</platform>\n");
    return true;
}
