/* Pairs sends with receives, and gathers the ranks' parts of each collective, by MPI's rules of order. */
#include "formats/trace/build.h"

typedef struct {
    uint32_t source, operation;
} Sent;

/* The sends to one rank with the same source, communicator and tag, as a queue. */
typedef struct {
    uint32_t source, communicator;
    int32_t tag;
    uint32_t first, last;
} Channel;

static guint channel_hash(const void *key)
{
    const Channel *channel = key;
    return channel->source * 0x9E3779B1U + channel->communicator * 0x85EBCA6BU + (guint)channel->tag;
}

static gboolean channel_equal(const void *a, const void *b)
{
    const Channel *first = a, *second = b;
    return first->source == second->source && first->communicator == second->communicator &&
           first->tag == second->tag;
}

/* The operation that the step starts, if that still needs its other end. */
static Operation *unlinked_start(const Rank *rank, guint position)
{
    const Step *step = rank_step(rank, position);
    Operation *operation = rank_operation(rank, step->operation);
    return step->does & STEP_STARTS && operation->link == TRACE_UNLINKED ? operation : NULL;
}

/* For each rank, the sends to it, each source's in their order. */
static GPtrArray *inboxes_of(const Trace *trace)
{
    GPtrArray *inboxes = g_ptr_array_new_full(trace->size, (GDestroyNotify)g_array_unref);
    for (uint32_t r = 0; r < trace->size; r++)
        g_ptr_array_add(inboxes, g_array_new(FALSE, FALSE, sizeof(Sent)));
    for (uint32_t r = 0; r < trace->size; r++)
        for (guint i = 0; i < trace->ranks[r].steps->len; i++) {
            const Operation *send = unlinked_start(&trace->ranks[r], i);
            Sent sent = {r, rank_step(&trace->ranks[r], i)->operation};
            if (send && operation_is_send(send) && send->peer >= 0)
                g_array_append_val(inboxes->pdata[send->peer], sent);
        }
    return inboxes;
}

/* `next` gets, for each send of the inbox, the one behind it in its channel. */
static GHashTable *channels_of(const Trace *trace, const GArray *inbox, uint32_t *next)
{
    GHashTable *channels = g_hash_table_new_full(channel_hash, channel_equal, g_free, NULL);
    for (guint i = 0; i < inbox->len; i++) {
        Sent sent = g_array_index(inbox, Sent, i);
        const Operation *send = rank_operation(&trace->ranks[sent.source], sent.operation);
        Channel key = {sent.source, send->communicator, send->tag, i, i};
        Channel *channel = g_hash_table_lookup(channels, &key);
        next[i] = TRACE_UNLINKED;
        if (channel) {
            next[channel->last] = i;
            channel->last = i;
        } else {
            channel = g_new(Channel, 1);
            *channel = key;
            g_hash_table_add(channels, channel);
        }
    }
    return channels;
}

static void link_receives(Trace *trace, const Rank *rank, const GArray *inbox)
{
    g_autofree uint32_t *next = g_new(uint32_t, inbox->len + 1);
    g_autoptr(GHashTable) channels = channels_of(trace, inbox, next);
    trace->unmatched += inbox->len;
    for (guint i = 0; i < rank->steps->len; i++) {
        Operation *receive = unlinked_start(rank, i);
        if (!receive || receive->peer < 0 ||
            (receive->kind != OPERATION_RECEIVE && receive->kind != OPERATION_PROBE))
            continue;
        Channel key = {(uint32_t)receive->peer, receive->communicator, receive->tag, 0, 0};
        Channel *channel = g_hash_table_lookup(channels, &key);
        if (!channel || channel->first == TRACE_UNLINKED) {
            trace->unmatched += receive->kind == OPERATION_RECEIVE;
            continue;
        }
        receive->link = g_array_index(inbox, Sent, channel->first).operation;
        if (receive->kind == OPERATION_PROBE)
            continue;
        rank_operation(&trace->ranks[receive->peer], receive->link)->link = rank_step(rank, i)->operation;
        channel->first = next[channel->first];
        trace->unmatched--;
    }
}

/* A communicator's collectives in order, and how many of them the latest rank has joined. */
typedef struct {
    GArray *collectives;
    uint32_t joined;
} Series;

static void join_collective(Trace *trace, uint32_t rank, Operation *part, Series *series)
{
    GArray *members = trace->members->pdata[part->communicator];
    if (!series->collectives)
        series->collectives = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    if (members->len == 0 || g_array_index(members, uint32_t, members->len - 1) != rank) {
        g_array_append_val(members, rank);
        series->joined = 0;
    }
    if (series->joined == series->collectives->len) {
        bool is_known = part->tag >= 0 && part->tag <= TRACE_CREATE;
        Collective fresh = {.communicator = part->communicator,
                            .root = -1,
                            .operation = is_known ? (TraceOperation)part->tag : TRACE_BARRIER};
        g_array_append_val(series->collectives, trace->collectives->len);
        g_array_append_val(trace->collectives, fresh);
    }
    part->link = g_array_index(series->collectives, uint32_t, series->joined++);
    Collective *collective = &g_array_index(trace->collectives, Collective, part->link);
    collective->members++;
    collective->bytes = MAX(collective->bytes, part->bytes);
    /* Only a root that takes part can be waited for. */
    if (part->peer == (int32_t)rank)
        collective->root = part->peer;
}

static void link_collectives(Trace *trace)
{
    g_autofree Series *series = g_new0(Series, trace->members->len + 1);
    for (uint32_t r = 0; r < trace->size; r++)
        for (guint i = 0; i < trace->ranks[r].steps->len; i++) {
            Operation *part = unlinked_start(&trace->ranks[r], i);
            if (part && part->kind == OPERATION_COLLECTIVE)
                join_collective(trace, r, part, &series[part->communicator]);
        }
    for (guint i = 0; i < trace->members->len; i++)
        if (series[i].collectives)
            g_array_unref(series[i].collectives);
}

/* A send is part of an exchange if a receive is open in the next call that waits for anything. */
static void mark_exchanges(const Rank *rank)
{
    int64_t open = 0, closing = 0;
    bool waits = false;
    for (guint i = 0, unsettled = 0; i < rank->steps->len; i++) {
        const Step *step = rank_step(rank, i);
        bool is_receive = rank_operation(rank, step->operation)->kind == OPERATION_RECEIVE;
        open += is_receive && step->does & STEP_STARTS;
        closing += is_receive && step->does & STEP_ENDS;
        waits = waits || step->does & STEP_ENDS;
        if (!waits || (i + 1 < rank->steps->len && rank_step(rank, i + 1)->call == step->call))
            continue;
        for (; unsettled <= i; unsettled++)
            if (rank_step(rank, unsettled)->does & STEP_STARTS)
                rank_operation(rank, rank_step(rank, unsettled)->operation)->is_exchange = open > 0;
        open -= closing;
        closing = 0;
        waits = false;
    }
}

void trace_link(Trace *trace)
{
    g_autoptr(GPtrArray) inboxes = inboxes_of(trace);
    for (uint32_t r = 0; r < trace->size; r++) {
        link_receives(trace, &trace->ranks[r], inboxes->pdata[r]);
        mark_exchanges(&trace->ranks[r]);
    }
    link_collectives(trace);
}
