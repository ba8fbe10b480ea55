/* Prices messages from the links' times, and collectives as rounds of messages. */
#include "analysis/messages/network.h"

#include <math.h>

#include "analysis/messages/link_times.h"

/* A program has few message sizes and few kinds of collective, and uses each many times. */
enum { REMEMBERED = 1024, MEASURED_BYTES = 8 };

typedef struct {
    uint64_t key; /* 0 while empty */
    MessageCost cost;
} KnownMessage;

typedef struct {
    TraceOperation operation;
    Spread spread;
    uint64_t bytes;
    double seconds;
} KnownCollective;

struct Network {
    const Machine *machine;
    LinkTimes links[SCOPES];
    bool has[SCOPES], uses[SCOPES];
    double corrections[TRACE_CREATE + 1]; /* measured over modelled, on 8 bytes */
    KnownMessage messages[REMEMBERED];
    KnownCollective collectives[REMEMBERED];
};

static const char *const scope_names[SCOPES] = {"intra", "inter"};

/* A collective as the rounds see it. */
typedef struct {
    const Network *network;
    Spread spread;
    bool as_measured;
} Rounds;

static int doublings(uint32_t count)
{
    return count > 1 ? (int)g_bit_storage(count - 1) : 0;
}

static double ranks_per_node(Spread spread)
{
    return ceil((double)spread.ranks / spread.nodes);
}

/* All ranks exchange at once, or in a tree only some send. */
static double round_seconds(const Rounds *rounds, NetworkScope scope, double bytes, bool is_tree)
{
    const LinkTimes *link = &rounds->network->links[scope];
    if (is_tree)
        return link_one_way(link, bytes, rounds->as_measured);
    double others = scope == SCOPE_BETWEEN ? ranks_per_node(rounds->spread) - 1 : 0;
    return link_exchange(link, bytes, rounds->as_measured) +
           (others > 0 ? others * link_node_gap(link, bytes, rounds->as_measured) : 0);
}

/* log2 P rounds, in which the bytes stay or halve. Where all ranks exchange, the large rounds stay within the
 * nodes; a tree leaves them first. */
static double all_rounds(const Rounds *rounds, double bytes, bool halves, bool is_tree)
{
    int count = doublings(rounds->spread.ranks), between = doublings(rounds->spread.nodes);
    double seconds = 0;
    for (int round = 0; round < count; round++) {
        bool leaves = is_tree ? round < between : round >= count - between;
        seconds += round_seconds(rounds, leaves ? SCOPE_BETWEEN : SCOPE_WITHIN,
                                 halves ? ldexp(bytes, -round - 1) : bytes, is_tree);
    }
    return seconds;
}

static double pairwise(const Rounds *rounds, double bytes)
{
    double each = bytes / rounds->spread.ranks, near = ranks_per_node(rounds->spread),
           far = rounds->spread.ranks - near;
    return (near > 1 ? (near - 1) * round_seconds(rounds, SCOPE_WITHIN, each, false) : 0) +
           (far > 0 ? far * round_seconds(rounds, SCOPE_BETWEEN, each, false) : 0);
}

/* Libraries switch from the algorithm with the fewest rounds to that with the fewest bytes about where it
 * wins. */
static double modelled(const Rounds *rounds, TraceOperation operation, double bytes)
{
    switch (operation) {
    case TRACE_BROADCAST:
    case TRACE_REDUCE:
        return fmin(all_rounds(rounds, bytes, false, true),
                    all_rounds(rounds, bytes, true, true) + all_rounds(rounds, bytes, true, false));
    case TRACE_ALLREDUCE:
        return fmin(all_rounds(rounds, bytes, false, false), 2 * all_rounds(rounds, bytes, true, false));
    case TRACE_GATHER:
    case TRACE_SCATTER:
        return all_rounds(rounds, bytes, true, true);
    case TRACE_ALLGATHER:
    case TRACE_REDUCE_SCATTER:
        return all_rounds(rounds, bytes, true, false);
    case TRACE_ALLTOALL:
        return fmin(all_rounds(rounds, bytes / 2, false, false), pairwise(rounds, bytes));
    case TRACE_NEIGHBOURS:
        return round_seconds(rounds, rounds->spread.nodes > 1 ? SCOPE_BETWEEN : SCOPE_WITHIN, bytes, false);
    default:
        return all_rounds(rounds, operation == TRACE_SCAN ? bytes : 0, false, false);
    }
}

/* The machine's own collective, on all of its ranks, against the rounds. */
static double correction(const Network *network, TraceOperation operation, const char *name)
{
    const Machine *machine = network->machine;
    double ranks = facts_number(machine->hardware, "mpi.ranks"),
           nodes = facts_number(machine->hardware, "mpi.nodes"),
           measured = machine_value(machine, key_of("mpi.%s.time", name));
    if (!(ranks > 1 && ranks <= UINT32_MAX && nodes >= 1 && nodes <= ranks && measured >= 0) ||
        (nodes > 1) != network->uses[SCOPE_BETWEEN] || (ranks > nodes && !network->has[SCOPE_WITHIN]))
        return 1;
    Rounds rounds = {network, {(uint32_t)ranks, (uint32_t)nodes}, true};
    double ratio =
        measured / modelled(&rounds, operation, MEASURED_BYTES * (operation == TRACE_ALLTOALL ? ranks : 1));
    return isfinite(ratio) ? ratio : 1;
}

Network *network_new(const Machine *machine, uint32_t nodes, uint32_t ranks_per_node, GError **error)
{
    static const char *const measured[TRACE_CREATE + 1] = {[TRACE_BARRIER] = "barrier",
                                                           [TRACE_BROADCAST] = "broadcast",
                                                           [TRACE_ALLREDUCE] = "allreduce",
                                                           [TRACE_ALLTOALL] = "alltoall"};
    g_autofree Network *network = g_new0(Network, 1);
    network->machine = machine;
    network->uses[SCOPE_WITHIN] = ranks_per_node > 1;
    network->uses[SCOPE_BETWEEN] = nodes > 1;
    for (NetworkScope scope = 0; scope < SCOPES; scope++) {
        network->has[scope] = link_times_of(machine, scope_names[scope], (int)ranks_per_node,
                                            &network->links[scope], network->uses[scope] ? error : NULL);
        if (network->uses[scope] && !network->has[scope])
            return NULL;
        if (network->uses[scope] && !isfinite(link_exchange(&network->links[scope], 1, false) +
                                              link_one_way(&network->links[scope], 1, false))) {
            error_set(error, STATUS_BAD_INPUT,
                      "with these figures of mpi.%s a message never arrives; the ideal is a latency of 0 and "
                      "a bandwidth of inf",
                      scope_names[scope]);
            return NULL;
        }
    }
    for (TraceOperation operation = 0; operation <= TRACE_CREATE; operation++)
        network->corrections[operation] =
            measured[operation] ? correction(network, operation, measured[operation]) : 1;
    return g_steal_pointer(&network);
}

void network_free(Network *network)
{
    g_free(network);
}

static size_t slot_of(uint64_t key)
{
    return (key * UINT64_C(0x9E3779B97F4A7C15) >> 40) % REMEMBERED;
}

MessageCost network_message(Network *network, NetworkScope scope, uint64_t bytes, bool is_exchange)
{
    uint64_t key = bytes << 3 | (uint64_t)scope << 2 | (uint64_t)is_exchange << 1 | 1;
    KnownMessage *known = &network->messages[slot_of(key)];
    if (known->key != key) {
        const LinkTimes *link = &network->links[scope];
        double (*seconds)(const LinkTimes *, double, bool) = is_exchange ? link_exchange : link_one_way;
        double time = seconds(link, (double)bytes, false), rank_gap = fmax(time - seconds(link, 0, false), 0);
        *known = (KnownMessage){
            key,
            {time, rank_gap,
             scope == SCOPE_BETWEEN ? fmin(link_node_gap(link, (double)bytes, false), time) : 0,
             link_is_host_bound(link) ? fmin(seconds(link, (double)bytes, true), time) : 0}};
    }
    return known->cost;
}

double network_collective(Network *network, TraceOperation operation, Spread spread, uint64_t bytes)
{
    if (spread.ranks < 2)
        return 0;
    KnownCollective *known = &network->collectives[slot_of((bytes * 16 + operation) * 31 + spread.ranks)];
    if (known->operation != operation || known->bytes != bytes || known->spread.ranks != spread.ranks ||
        known->spread.nodes != spread.nodes) {
        Rounds rounds = {network, spread, false};
        bool is_corrected = (spread.nodes > 1) == network->uses[SCOPE_BETWEEN];
        double excess =
            is_corrected ? (network->corrections[operation] - 1) * modelled(&rounds, operation, 0) : 0;
        *known = (KnownCollective){operation, spread, bytes,
                                   fmax(modelled(&rounds, operation, (double)bytes) + excess, 0)};
    }
    return known->seconds;
}

void network_add_notes(const Network *network, uint64_t largest_message, GPtrArray *notes, Doubts *doubts)
{
    const Machine *machine = network->machine;
    doubts_add_run(doubts, machine);
    for (NetworkScope scope = 0; scope < SCOPES; scope++) {
        Key stem = key_of("mpi.%s.", scope_names[scope]);
        for (guint i = 0; i < machine->figures->len; i++) {
            const Figure *figure = machine->figures->pdata[i];
            if (figure->source == SOURCE_SET && g_str_has_prefix(figure->key, stem.text))
                g_ptr_array_add(
                    notes,
                    g_strdup_printf("%s was given with --set%s.", figure->key,
                                    network->uses[scope] ? "" : ", but this placement does not use it"));
        }
        if (!network->uses[scope])
            continue;
        doubts_add_figure(doubts, machine_figure(machine, key_of("%slatency", stem.text)));
        doubts_add_figure(doubts, machine_figure(machine, key_of("%sbandwidth", stem.text)));
        if (link_is_host_bound(&network->links[scope]))
            g_ptr_array_add(notes, g_strdup_printf("%sring is well slower than the ping-pong, as with TCP, "
                                                   "so a send is taken to keep its rank busy.",
                                                   stem.text));
        const Curve *measured = network->links[scope].one_way.measured;
        double largest = measured ? curve_point(measured, measured->points->len - 1).x : INFINITY;
        if ((double)largest_message > largest)
            g_ptr_array_add(notes,
                            g_strdup_printf("Messages above %s, the largest in %stime, are extrapolated.",
                                            quantity_text(largest, UNIT_BYTES).text, stem.text));
    }
}
