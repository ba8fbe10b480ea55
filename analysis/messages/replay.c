/* Each rank has a clock and runs until it must wait for an operation whose time is not known yet. */
#include "analysis/messages/replay.h"

#include <math.h>

#include "analysis/messages/replay_state.h"

#define MOST_UNMATCHED_SHARE 0.02

bool replay_is_possible(const Trace *trace)
{
    double operations = 0;
    for (uint32_t r = 0; r < trace->size; r++)
        operations += trace->ranks[r].operations->len;
    return trace->is_partial ||
           (!trace->lacks_calls && (double)trace->unmatched <= MOST_UNMATCHED_SHARE * operations);
}

static bool is_in_call(const Rank *rank, const Runner *runner, guint step)
{
    return step < rank->steps->len && rank_step(rank, step)->call == runner->call;
}

static void enter_call(Replay *replay, uint32_t number)
{
    const Rank *rank = &replay->trace->ranks[number];
    Runner *runner = &replay->runners[number];
    const Call *call = rank_call(rank, runner->call);
    runner->entered = runner->clock;
    runner->has_entered = true;
    if (replay->rules.network && call->kind != CALL_MESSAGE && !is_in_call(rank, runner, runner->step)) {
        runner->clock += (double)call->length * NANOSECOND;
        replay->result.kept += (double)call->length * NANOSECOND;
    }
    for (guint step = runner->step; is_in_call(rank, runner, step); step++)
        if (rank_step(rank, step)->does & STEP_STARTS)
            replay_start(replay, number, rank_step(rank, step)->operation);
}

/* False if the rank must wait. */
static bool leave_call(Replay *replay, uint32_t number)
{
    const Rank *rank = &replay->trace->ranks[number];
    Runner *runner = &replay->runners[number];
    for (; is_in_call(rank, runner, runner->step); runner->step++) {
        const Step *step = rank_step(rank, runner->step);
        double end = step->does & STEP_ENDS ? replay_end(replay, number, step->operation) : 0;
        if (isnan(end))
            return false;
        runner->clock = MAX(runner->clock, end);
    }
    const Call *call = rank_call(rank, runner->call++);
    int64_t next = runner->call < rank->calls->len ? call[1].enter : rank->end;
    replay->result.in_calls[call->kind] += runner->clock - runner->entered;
    runner->clock += (double)(next - call_leave(call)) * NANOSECOND;
    runner->has_entered = false;
    return true;
}

static void block(Replay *replay, uint32_t number)
{
    Runner *runner = &replay->runners[number];
    runner->is_blocked = true;
    if (!runner->is_listed)
        g_array_append_val(replay->newly_blocked, number);
    runner->is_listed = true;
}

/* Links are booked in the order of time, so with contention a rank gives way to any that is behind it. */
static void run(Replay *replay, uint32_t number)
{
    Runner *runner = &replay->runners[number];
    while (runner->call < replay->trace->ranks[number].calls->len) {
        if (!runner->has_entered && replay->keeps_order && runner->clock > queue_earliest(replay->ready)) {
            queue_push(replay->ready, runner->clock, number);
            return;
        }
        if (!runner->has_entered)
            enter_call(replay, number);
        if (!leave_call(replay, number)) {
            block(replay, number);
            return;
        }
    }
}

static double recorded_return(const Replay *replay, uint32_t number)
{
    return (double)call_leave(rank_call(&replay->trace->ranks[number], replay->runners[number].call));
}

/* When all ranks wait, the rules ask more than the real library did: it buffered a large send, or let a rank
 * out of a collective early. The call that really returned first cannot have waited for the others. */
static bool release_one(Replay *replay)
{
    for (guint i = 0; i < replay->newly_blocked->len; i++) {
        uint32_t number = g_array_index(replay->newly_blocked, uint32_t, i);
        replay->runners[number].is_listed = false;
        if (replay->runners[number].is_blocked)
            queue_push(replay->blocked, recorded_return(replay, number), number);
    }
    g_array_set_size(replay->newly_blocked, 0);
    while (replay->blocked->len > 0) {
        Queued first = queue_pop(replay->blocked);
        Runner *runner = &replay->runners[first.item];
        if (!runner->is_blocked || recorded_return(replay, first.item) != first.time)
            continue;
        replay_release(replay, first.item,
                       rank_step(&replay->trace->ranks[first.item], runner->step++)->operation);
        replay->result.released++;
        replay_wake(replay, first.item);
        return true;
    }
    return false;
}

static Spread *spreads_of(const Trace *trace, const uint32_t *nodes)
{
    Spread *spreads = g_new0(Spread, trace->members->len + 1);
    g_autofree guint *seen_in = g_new0(guint, trace->size);
    for (guint c = 0; nodes && c < trace->members->len; c++) {
        const GArray *members = trace->members->pdata[c];
        spreads[c].ranks = members->len;
        for (guint i = 0; i < members->len; i++) {
            uint32_t node = nodes[g_array_index(members, uint32_t, i)];
            spreads[c].nodes += seen_in[node] != c + 1;
            seen_in[node] = c + 1;
        }
    }
    return spreads;
}

Replayed replay(const Trace *trace, ReplayRules rules)
{
    g_autofree Runner *runners = g_new0(Runner, trace->size);
    g_autofree Port *links = g_new0(Port, trace->size);
    g_autofree Gathering *gatherings = g_new0(Gathering, trace->collectives->len + 1);
    g_autofree Spread *spreads = spreads_of(trace, rules.nodes);
    g_autoptr(Queue) ready = queue_new(), blocked = queue_new();
    g_autoptr(GArray) newly_blocked = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    Replay state = {trace,         rules,         rules.network && rules.has_contention,
                    runners,       links,         gatherings,
                    spreads,       ready,         blocked,
                    newly_blocked, {.seconds = 0}};
    for (uint32_t r = 0; r < trace->size; r++) {
        const Rank *rank = &trace->ranks[r];
        if (rank->is_present)
            runners[r].clock =
                (double)((rank->calls->len ? rank_call(rank, 0)->enter : rank->end) - trace->begin) *
                NANOSECOND;
        runners[r].times = g_new(double, rank->operations->len);
        runners[r].stages = g_new0(uint8_t, rank->operations->len);
        queue_push(ready, runners[r].clock, r);
    }
    while (ready->len > 0 || release_one(&state))
        run(&state, queue_pop(ready).item);
    for (uint32_t r = 0; r < trace->size; r++) {
        state.result.seconds = fmax(state.result.seconds, runners[r].clock);
        g_free(runners[r].times);
        g_free(runners[r].stages);
    }
    return state.result;
}
