/* When messages arrive and collectives end in a replay. */
#include <math.h>

#include "analysis/messages/replay_state.h"

/* An operation's time is its start while it waits for the other end, and after that the message's arrival. */
enum { UNSTARTED, WAITING, SENT_AHEAD, ARRIVES };

void replay_wake(Replay *replay, uint32_t rank)
{
    Runner *runner = &replay->runners[rank];
    if (runner->is_blocked)
        queue_push(replay->ready, replay->keeps_order ? runner->clock : 0, rank);
    runner->is_blocked = false;
}

static double take(double *free_at, double ready, double gap)
{
    double start = MAX(ready, *free_at);
    *free_at = start + gap;
    return start;
}

static MessageCost cost_of(const Replay *replay, uint32_t source, const Operation *send, uint64_t bytes)
{
    const uint32_t *nodes = replay->rules.nodes;
    if (!replay->rules.network || send->peer == (int32_t)source)
        return (MessageCost){0, 0, 0, 0};
    return network_message(replay->rules.network,
                           nodes[source] == nodes[send->peer] ? SCOPE_WITHIN : SCOPE_BETWEEN, bytes,
                           send->is_exchange);
}

/* Each port is a queue of its own, so that a busy receiver does not hold up the sender's other messages. */
static double arrival(Replay *replay, uint32_t source, const Operation *send, double ready)
{
    MessageCost cost = cost_of(replay, source, send, send->bytes);
    if (!replay->keeps_order || cost.time == 0)
        return ready + cost.time;
    uint32_t from = replay->rules.nodes[source], to = replay->rules.nodes[send->peer];
    double start = fmax(take(&replay->runners[source].port.out, ready, cost.rank_gap),
                        take(&replay->runners[send->peer].port.in, ready, cost.rank_gap));
    if (from != to)
        start = fmax(start, fmax(take(&replay->links[from].out, ready, cost.node_gap),
                                 take(&replay->links[to].in, ready, cost.node_gap)));
    return start + cost.time;
}

static void set(Runner *runner, uint32_t operation, uint8_t stage, double time)
{
    runner->stages[operation] = stage;
    runner->times[operation] = time;
}

/* Moves the message on as far as its two ends allow. */
static void advance(Replay *replay, uint32_t source, uint32_t position)
{
    const Operation *send = rank_operation(&replay->trace->ranks[source], position);
    Runner *sender = &replay->runners[source], *receiver = &replay->runners[send->peer];
    if (sender->stages[position] == UNSTARTED || receiver->stages[send->link] != WAITING)
        return;
    if (sender->stages[position] == WAITING) {
        set(sender, position, ARRIVES,
            arrival(replay, source, send, fmax(sender->times[position], receiver->times[send->link])));
        replay_wake(replay, source);
    }
    set(receiver, send->link, ARRIVES, sender->times[position]);
}

static void send_ahead(Replay *replay, uint32_t source, uint32_t position)
{
    Runner *sender = &replay->runners[source];
    const Operation *send = rank_operation(&replay->trace->ranks[source], position);
    set(sender, position, SENT_AHEAD, arrival(replay, source, send, sender->times[position]));
}

static void start_send(Replay *replay, uint32_t source, uint32_t position, const Operation *send)
{
    if (send->kind == OPERATION_BUFFERED_SEND ||
        (send->kind == OPERATION_SEND && send->bytes < replay->rules.eager_limit)) {
        send_ahead(replay, source, position);
        replay->runners[source].clock += cost_of(replay, source, send, send->bytes).busy;
    }
    advance(replay, source, position);
    replay_wake(replay, (uint32_t)send->peer);
}

static bool flows_from_root(const Replay *replay, const Collective *collective)
{
    return replay->rules.network && collective->root >= 0 &&
           (collective->operation == TRACE_BROADCAST || collective->operation == TRACE_SCATTER);
}

static bool flows_to_root(const Replay *replay, const Collective *collective)
{
    return replay->rules.network && collective->root >= 0 &&
           (collective->operation == TRACE_REDUCE || collective->operation == TRACE_GATHER);
}

static void enter_collective(Replay *replay, uint32_t rank, const Operation *part)
{
    const Collective *collective = &g_array_index(replay->trace->collectives, Collective, part->link);
    Gathering *gathering = &replay->gatherings[part->link];
    bool is_root = collective->root == (int32_t)rank;
    gathering->latest = fmax(gathering->latest, replay->runners[rank].clock);
    if (is_root) {
        gathering->root = replay->runners[rank].clock;
        gathering->has_root = true;
    }
    if (++gathering->entered < collective->members && !(is_root && flows_from_root(replay, collective)))
        return;
    const GArray *members = replay->trace->members->pdata[collective->communicator];
    for (guint i = 0; i < members->len; i++)
        replay_wake(replay, g_array_index(members, uint32_t, i));
}

void replay_start(Replay *replay, uint32_t rank, uint32_t position)
{
    const Operation *operation = rank_operation(&replay->trace->ranks[rank], position);
    set(&replay->runners[rank], position, WAITING, replay->runners[rank].clock);
    if (operation->link == TRACE_UNLINKED)
        return;
    if (operation_is_send(operation))
        start_send(replay, rank, position, operation);
    else if (operation->kind == OPERATION_RECEIVE)
        advance(replay, (uint32_t)operation->peer, operation->link);
    else if (operation->kind == OPERATION_COLLECTIVE)
        enter_collective(replay, rank, operation);
}

/* Those who only give, the root of a broadcast and the others in a reduction, wait for nobody. Small data
 * they hand to the library, as in an eager send. */
static double collective_end(const Replay *replay, uint32_t rank, const Operation *part, double start)
{
    const Collective *collective = &g_array_index(replay->trace->collectives, Collective, part->link);
    const Gathering *gathering = &replay->gatherings[part->link];
    bool is_root = collective->root == (int32_t)rank, is_outward = flows_from_root(replay, collective);
    /* BSC's ideal replay does not count the making of a communicator among the collectives. */
    if (!replay->rules.network && collective->operation == TRACE_CREATE)
        return start;
    bool only_gives = is_root ? is_outward : flows_to_root(replay, collective);
    if (only_gives && part->bytes < replay->rules.eager_limit)
        return start;
    if (is_outward ? !gathering->has_root : !only_gives && gathering->entered < collective->members)
        return NAN;
    double from = only_gives ? start : is_outward ? gathering->root : gathering->latest;
    return from + (replay->rules.network
                       ? network_collective(replay->rules.network, collective->operation,
                                            replay->spreads[collective->communicator], collective->bytes)
                       : 0);
}

/* A large message announces itself before it is sent. */
static double probe_end(const Replay *replay, const Operation *probe)
{
    const Runner *sender = &replay->runners[probe->peer];
    const Operation *send = rank_operation(&replay->trace->ranks[probe->peer], probe->link);
    if (sender->stages[probe->link] == UNSTARTED)
        return NAN;
    return sender->times[probe->link] + (sender->stages[probe->link] == WAITING
                                             ? cost_of(replay, (uint32_t)probe->peer, send, 0).time
                                             : 0);
}

double replay_end(const Replay *replay, uint32_t rank, uint32_t position)
{
    const Operation *operation = rank_operation(&replay->trace->ranks[rank], position);
    const Runner *runner = &replay->runners[rank];
    uint8_t stage = runner->stages[position];
    if (operation->link == TRACE_UNLINKED || stage == UNSTARTED || stage == SENT_AHEAD)
        return 0;
    if (operation->kind == OPERATION_COLLECTIVE)
        return collective_end(replay, rank, operation, runner->times[position]);
    if (operation->kind == OPERATION_PROBE)
        return probe_end(replay, operation);
    return stage == ARRIVES ? runner->times[position] : NAN;
}

void replay_release(Replay *replay, uint32_t rank, uint32_t position)
{
    if (operation_is_send(rank_operation(&replay->trace->ranks[rank], position)))
        send_ahead(replay, rank, position);
}
