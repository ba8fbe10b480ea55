/* Sums a trace's calls. */
#include "analysis/messages/breakdown.h"

#include <math.h>
#include <string.h>

const char *const call_kind_names[CALL_KINDS] = {"point to point", "collective", "one-sided", "file",
                                                 "other MPI"},
                  *const call_kind_keys[CALL_KINDS] = {"point_to_point", "collective", "one_sided", "file",
                                                       "other"};

double rank_times_in_mpi(const RankTimes *times)
{
    double seconds = 0;
    for (CallKind kind = 0; kind < CALL_KINDS; kind++)
        seconds += times->in_calls[kind];
    return seconds;
}

static RankTimes add_calls(Breakdown *breakdown, const Rank *rank, uint32_t number)
{
    g_autofree int64_t *by_name = g_new0(int64_t, breakdown->calls->len + 1);
    int64_t by_kind[CALL_KINDS] = {0}, outside = rank->end - rank->begin;
    for (guint i = 0; i < rank->calls->len; i++) {
        const Call *call = rank_call(rank, i);
        by_name[call->name] += (int64_t)call->length;
        by_kind[call->kind] += (int64_t)call->length;
        outside -= (int64_t)call->length;
    }
    for (guint name = 0; name < breakdown->calls->len; name++) {
        CallTimes *times = &g_array_index(breakdown->calls, CallTimes, name);
        double seconds = (double)by_name[name] * NANOSECOND;
        times->seconds += seconds / breakdown->present;
        times->least = fmin(times->least, seconds);
        times->most_on = seconds > times->most ? number : times->most_on;
        times->most = fmax(times->most, seconds);
    }
    RankTimes times = {.useful =
                           (double)(rank->useful < 0 ? outside : MIN(rank->useful, outside)) * NANOSECOND,
                       .outside = (double)outside * NANOSECOND};
    for (CallKind kind = 0; kind < CALL_KINDS; kind++)
        times.in_calls[kind] = (double)by_kind[kind] * NANOSECOND;
    return times;
}

static void add_bytes(Breakdown *breakdown, const Rank *rank)
{
    for (guint i = 0; i < rank->steps->len; i++) {
        const Step *step = rank_step(rank, i);
        const Operation *operation = rank_operation(rank, step->operation);
        bool is_send = operation_is_send(operation);
        if (!(step->does & STEP_STARTS) || !(is_send || operation->kind == OPERATION_COLLECTIVE))
            continue;
        g_array_index(breakdown->calls, CallTimes, rank_call(rank, step->call)->name).bytes +=
            (double)operation->bytes;
        guint size = operation->bytes ? MIN((g_bit_storage(operation->bytes) + 3) / 4, SIZE_CLASSES - 1) : 0;
        breakdown->sized_messages[size] += is_send;
        breakdown->sized_bytes[size] += is_send ? (double)operation->bytes : 0;
    }
}

static void add_rank(Breakdown *breakdown, const Rank *rank, uint32_t number)
{
    RankTimes *times = &breakdown->ranks[number];
    if (!rank->is_present) {
        *times = (RankTimes){NAN, NAN, {NAN, NAN, NAN, NAN, NAN}};
        return;
    }
    *times = add_calls(breakdown, rank, number);
    add_bytes(breakdown, rank);
    breakdown->mean.useful += times->useful / breakdown->present;
    breakdown->mean.outside += times->outside / breakdown->present;
    for (CallKind kind = 0; kind < CALL_KINDS; kind++)
        breakdown->mean.in_calls[kind] += times->in_calls[kind] / breakdown->present;
    if (!(times->useful <= breakdown->ranks[breakdown->busiest].useful))
        breakdown->busiest = number;
    if (!(times->useful >= breakdown->ranks[breakdown->idlest].useful))
        breakdown->idlest = number;
}

static int longest_first(const void *a, const void *b)
{
    const CallTimes *first = a, *second = b;
    int order = (first->seconds < second->seconds) - (first->seconds > second->seconds);
    return order ? order : strcmp(first->name, second->name);
}

static void clear_call(void *times)
{
    g_free(((CallTimes *)times)->name);
}

Breakdown *breakdown_of(const Trace *trace)
{
    Breakdown *breakdown = g_new(Breakdown, 1);
    *breakdown = (Breakdown){.size = trace->size,
                             .ranks = g_new0(RankTimes, trace->size),
                             .calls = g_array_new(FALSE, FALSE, sizeof(CallTimes))};
    g_array_set_clear_func(breakdown->calls, clear_call);
    for (guint name = 0; name < trace->names->len; name++) {
        CallTimes times = {.name = g_strdup(trace_call_name(trace, name)->text),
                           .count = trace_call_name(trace, name)->count,
                           .least = INFINITY};
        g_array_append_val(breakdown->calls, times);
    }
    for (uint32_t r = 0; r < trace->size; r++)
        breakdown->present += trace->ranks[r].is_present;
    for (uint32_t r = 0; r < trace->size; r++)
        add_rank(breakdown, &trace->ranks[r], r);
    for (guint name = breakdown->calls->len; name-- > 0;)
        if (g_array_index(breakdown->calls, CallTimes, name).count == 0)
            g_array_remove_index(breakdown->calls, name);
    g_array_sort(breakdown->calls, longest_first);
    return breakdown;
}

void breakdown_free(Breakdown *breakdown)
{
    g_array_unref(breakdown->calls);
    g_free(breakdown->ranks);
    g_free(breakdown);
}
