/* Counts each burst, and finds each timer sample's burst. About 150 MiB at most, whatever the trace's length.
 */
#include "analysis/phases/collector.h"

#include <math.h>

/* The last two are shared among the ranks. */
enum { MOST_IN_SEQUENCE = 1 << 17, MOST_FOLDED = 1 << 18, MOST_RECENT = 1 << 20, MOST_WAITING = 1 << 21 };

struct RankState {
    KeptBurst *recent; /* a ring, for samples that come after their burst */
    uint64_t bursts;
    GArray *waiting; /* samples whose burst is yet to come, or NULL */
    double offered;  /* how many wanted to wait */
    double earliest; /* of the waiting */
};

PhaseCollector *phase_collector_new(uint32_t ranks)
{
    PhaseCollector *collector = g_new0(PhaseCollector, 1);
    collector->ranks = ranks;
    collector->censuses[BY_DURATION] = census_begin(false);
    collector->censuses[BY_COUNTERS] = census_begin(true);
    for (int i = 0; i < FOLLOWED_RANKS; i++)
        collector->sequences[i].bursts = g_array_new(FALSE, FALSE, sizeof(KeptBurst));
    collector->folded = g_array_new(FALSE, FALSE, sizeof(KeptSample));
    collector->states = g_new0(RankState, ranks);
    collector->modules = g_string_chunk_new(1024);
    collector->random = g_rand_new_with_seed(1);
    return collector;
}

void phase_collector_free(PhaseCollector *collector)
{
    if (!collector)
        return;
    for (int i = 0; i < CENSUSES; i++)
        census_clear(&collector->censuses[i]);
    for (int i = 0; i < FOLLOWED_RANKS; i++)
        g_array_unref(collector->sequences[i].bursts);
    for (uint32_t rank = 0; rank < collector->ranks; rank++) {
        g_free(collector->states[rank].recent);
        g_clear_pointer(&collector->states[rank].waiting, g_array_unref);
    }
    g_array_unref(collector->folded);
    g_free(collector->states);
    g_string_chunk_free(collector->modules);
    g_rand_free(collector->random);
    g_free(collector);
}

/* Each of the `offered` samples has the same chance to be among the `most` that stay. */
static void offer(GArray *kept, guint most, double *offered, KeptSample sample, GRand *random)
{
    ++*offered;
    double place = kept->len < most ? kept->len : g_rand_double(random) * *offered;
    if (kept->len < most)
        g_array_append_val(kept, sample);
    else if (place < most)
        g_array_index(kept, KeptSample, (guint)place) = sample;
}

static void fold(PhaseCollector *collector, KeptSample sample, const KeptBurst *burst)
{
    if (sample.time < burst->start || sample.time > burst->start + burst->seconds)
        return;
    sample.time = (sample.time - burst->start) / burst->seconds;
    for (int i = 0; i < CENSUSES; i++)
        sample.cells[i] = burst->cells[i];
    offer(collector->folded, MOST_FOLDED, &collector->samples, sample, collector->random);
}

static void fold_waiting(PhaseCollector *collector, RankState *state, const KeptBurst *burst)
{
    if (!state->waiting || state->earliest > burst->start + burst->seconds)
        return;
    guint staying = 0;
    state->earliest = INFINITY;
    for (guint i = 0; i < state->waiting->len; i++) {
        KeptSample sample = g_array_index(state->waiting, KeptSample, i);
        fold(collector, sample, burst);
        if (sample.time > burst->start + burst->seconds) {
            g_array_index(state->waiting, KeptSample, staying++) = sample;
            state->earliest = MIN(state->earliest, sample.time);
        }
    }
    g_array_set_size(state->waiting, staying);
    state->offered = staying;
}

/* A start-up of many tiny bursts must not fill the sequence for good. So it begins anew once far longer
 * bursts have taken most of the time, and have been several. */
static void extend(Sequence *sequence, const KeptBurst *burst)
{
    if (sequence->bursts->len < MOST_IN_SEQUENCE) {
        g_array_append_vals(sequence->bursts, burst, 1);
        sequence->seconds += burst->seconds;
        return;
    }
    bool is_longer = burst->seconds > 100 * sequence->seconds / (double)MOST_IN_SEQUENCE;
    sequence->longer_bursts += is_longer;
    sequence->lead += is_longer ? burst->seconds : -burst->seconds;
    if (sequence->lead > sequence->seconds && sequence->longer_bursts >= 8) {
        g_array_set_size(sequence->bursts, 0);
        *sequence = (Sequence){.bursts = sequence->bursts};
    }
}

static void follow(PhaseCollector *collector, uint32_t rank, const KeptBurst *burst)
{
    for (uint32_t i = 0; i < FOLLOWED_RANKS; i++)
        if (rank == (uint64_t)collector->ranks * (2 * i + 1) / FOLLOWED_RANKS / 2) {
            extend(&collector->sequences[i], burst);
            return;
        }
}

static uint32_t recent_room(const PhaseCollector *collector)
{
    return CLAMP(MOST_RECENT / collector->ranks, 1, 4096);
}

void phase_collector_add_burst(PhaseCollector *collector, Burst burst)
{
    if (burst.rank >= collector->ranks || !(burst.seconds > 0) || !isfinite(burst.start + burst.seconds))
        return;
    KeptBurst kept = {burst.start, burst.seconds, {0, 0}};
    tally_add_burst(&collector->total, &burst);
    for (int i = 0; i < CENSUSES; i++) {
        kept.cells[i] = census_cell(&collector->censuses[i], &burst);
        if (kept.cells[i] >= 0)
            tally_add_burst(&collector->censuses[i].cells[kept.cells[i]], &burst);
    }
    follow(collector, burst.rank, &kept);
    RankState *state = &collector->states[burst.rank];
    fold_waiting(collector, state, &kept);
    if (!state->recent)
        state->recent = g_new(KeptBurst, recent_room(collector));
    state->recent[state->bursts++ % recent_room(collector)] = kept;
}

void phase_collector_add_sample(PhaseCollector *collector, TimerSample sample)
{
    if (sample.rank >= collector->ranks || !isfinite(sample.time))
        return;
    RankState *state = &collector->states[sample.rank];
    KeptSample kept = {sample.module ? g_string_chunk_insert_const(collector->modules, sample.module) : NULL,
                       sample.address,
                       sample.time,
                       {0, 0}};
    uint32_t room = recent_room(collector);
    for (uint64_t back = 1; back <= MIN(state->bursts, room); back++) {
        const KeptBurst *burst = &state->recent[(state->bursts - back) % room];
        if (back == 1 && sample.time > burst->start + burst->seconds)
            break;
        if (sample.time >= burst->start || back == MIN(state->bursts, room)) {
            fold(collector, kept, burst);
            return;
        }
    }
    if (!state->waiting)
        state->waiting = g_array_new(FALSE, FALSE, sizeof(KeptSample));
    state->earliest = state->waiting->len ? MIN(state->earliest, sample.time) : sample.time;
    offer(state->waiting, CLAMP(MOST_WAITING / collector->ranks, 1, 1 << 14), &state->offered, kept,
          collector->random);
}
