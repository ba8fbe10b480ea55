/* Computes the factors as BSC's tools do, and puts them into words. */
#include "analysis/messages/efficiency.h"

#include <math.h>

#include "analysis/messages/replay.h"
#include "base/text.h"

/* A loss below the first is not worth a sentence, and a program above the second needs no advice. */
#define NOTABLE_LOSS 0.02
#define GOOD_EFFICIENCY 0.95
/* With 1 to 2 us of latency at 10 to 25 GB/s, a message below this spends most of its time on latency. */
enum { LATENCY_BOUND_BYTES = 16 << 10 };
/* Twice what a message takes on gigabit Ethernet. */
#define SLOWEST_LATENCY 100e-6
#define SLOWEST_BANDWIDTH 60e6

const char *const factor_names[FACTORS] = {"parallel efficiency", "  load balance", "  communication",
                                           "    serialisation", "    transfer"},
                  *const factor_keys[FACTORS] = {"parallel", "load_balance", "communication", "serialisation",
                                                 "transfer"};

Efficiency efficiency_unknown(void)
{
    return (Efficiency){{NAN, NAN, NAN, NAN, NAN}, NAN};
}

static void split_communication(const Trace *trace, const Breakdown *breakdown, Efficiency *efficiency,
                                GPtrArray *notes)
{
    double *factors = efficiency->factors, outside = 0,
           ideal = replay(trace, (ReplayRules){.eager_limit = USUAL_EAGER_LIMIT}).seconds;
    for (uint32_t r = 0; r < trace->size; r++)
        outside = fmax(outside, breakdown->ranks[r].outside);
    if (ideal > 1.001 * trace_length(trace))
        g_ptr_array_add(
            notes,
            g_strdup("The ideal replay is slower than the run, whose broadcasts or large sends did not "
                     "wait as it assumes. All of the loss in communication is counted as serialisation."));
    efficiency->ideal_seconds = fmin(ideal, trace_length(trace));
    factors[FACTOR_SERIALISATION] = CLAMP(outside / ideal, factors[FACTOR_COMMUNICATION], 1);
    factors[FACTOR_TRANSFER] = factors[FACTOR_COMMUNICATION] / factors[FACTOR_SERIALISATION];
}

Efficiency efficiency_of(const Trace *trace, const Breakdown *breakdown, GPtrArray *notes)
{
    Efficiency efficiency = efficiency_unknown();
    double most = breakdown->ranks[breakdown->busiest].useful, seconds = trace_length(trace);
    if (!(most > 0 && seconds > 0)) {
        g_ptr_array_add(notes, g_strdup("The trace holds no computation, so it has no efficiency."));
        return efficiency;
    }
    efficiency.factors[FACTOR_PARALLEL] = fmin(breakdown->mean.useful / seconds, 1);
    efficiency.factors[FACTOR_LOAD_BALANCE] = fmin(breakdown->mean.useful / most, 1);
    efficiency.factors[FACTOR_COMMUNICATION] = most / seconds;
    if (replay_is_possible(trace))
        split_communication(trace, breakdown, &efficiency, notes);
    else
        g_ptr_array_add(notes, g_strdup("The trace lacks what a replay needs, so serialisation and transfer "
                                        "cannot be told apart, and the matrix may lack messages."));
    return efficiency;
}

static Text seconds_text(double seconds)
{
    return text_of("%s", quantity_text(seconds, UNIT_SECONDS).text);
}

static char *explain_balance(const Breakdown *breakdown)
{
    return g_strdup_printf(
        "rank %u computes for %s, the mean is %s, and rank %u computes for %s. Spread the work more evenly",
        breakdown->busiest, seconds_text(breakdown->ranks[breakdown->busiest].useful).text,
        seconds_text(breakdown->mean.useful).text, breakdown->idlest,
        seconds_text(breakdown->ranks[breakdown->idlest].useful).text);
}

/* The busiest rank waits least for the others, so its time shows what the transfers themselves cost. */
static char *explain_transfer(const Breakdown *breakdown, double lost)
{
    const RankTimes *busiest = &breakdown->ranks[breakdown->busiest];
    CallKind longest = CALL_MESSAGE;
    double messages = 0, bytes = 0;
    for (CallKind kind = 0; kind < CALL_KINDS; kind++)
        longest = busiest->in_calls[kind] > busiest->in_calls[longest] ? kind : longest;
    for (int size = 0; size < SIZE_CLASSES; size++) {
        messages += breakdown->sized_messages[size];
        bytes += breakdown->sized_bytes[size];
    }
    if (busiest->outside - busiest->useful > busiest->in_calls[longest])
        return g_strdup("most of it is neither computation nor MPI, such as the tracer's own time or I/O");
    if (longest == CALL_COLLECTIVE)
        return g_strdup(
            "collectives take time even with all ranks there. Merge them, or call them less often");
    if (longest != CALL_MESSAGE || messages == 0)
        return g_strdup_printf("most of it is in %s calls", call_kind_names[longest]);
    double each = fmin(lost, busiest->in_calls[CALL_MESSAGE]) * breakdown->present / messages;
    if (each > SLOWEST_LATENCY + bytes / messages / SLOWEST_BANDWIDTH && messages >= breakdown->present)
        return g_strdup_printf(
            "that is %s a message, far more than a network needs. Check that each rank has a core "
            "of its own, and that messages progress while their other end computes",
            seconds_text(each).text);
    return g_strdup_printf("moving messages takes time, and with a mean size of %s %s",
                           quantity_text(round(bytes / messages), UNIT_BYTES).text,
                           bytes / messages < LATENCY_BOUND_BYTES
                               ? "latency is the likely cause. Send fewer and larger ones"
                               : "bandwidth is the likely cause. Send less, overlap it, or keep it on the "
                                 "node with rafter place");
}

static char *explain(Factor factor, const Breakdown *breakdown, double lost)
{
    if (factor == FACTOR_LOAD_BALANCE)
        return explain_balance(breakdown);
    if (factor == FACTOR_TRANSFER)
        return explain_transfer(breakdown, lost);
    return g_strdup(
        factor == FACTOR_COMMUNICATION
            ? "even the busiest rank is in MPI for that long"
            : "ranks would wait for each other even on an ideal network, because they work in turn or the "
              "slowest changes from step to step. Look for chains of dependent messages, and for noise");
}

typedef struct {
    Factor factor;
    double share;
} Loss;

static int largest_first(const void *a, const void *b)
{
    const Loss *first = a, *second = b;
    return (first->share < second->share) - (first->share > second->share);
}

/* The shares of the run's time add up to what the parallel efficiency lacks. */
void efficiency_explain(const Efficiency *efficiency, const Breakdown *breakdown, double seconds,
                        GPtrArray *sentences)
{
    static const char *const causes[FACTORS] = {NULL, "load imbalance", "communication", "serialisation",
                                                "transfer"};
    const double *factors = efficiency->factors;
    if (isnan(factors[FACTOR_PARALLEL]))
        return;
    bool is_split = !isnan(factors[FACTOR_TRANSFER]), is_good = factors[FACTOR_PARALLEL] >= GOOD_EFFICIENCY;
    Loss losses[] = {
        {FACTOR_LOAD_BALANCE, factors[FACTOR_COMMUNICATION] - factors[FACTOR_PARALLEL]},
        {FACTOR_COMMUNICATION, is_split ? 0 : 1 - factors[FACTOR_COMMUNICATION]},
        {FACTOR_SERIALISATION, is_split ? factors[FACTOR_TRANSFER] - factors[FACTOR_COMMUNICATION] : 0},
        {FACTOR_TRANSFER, is_split ? 1 - factors[FACTOR_TRANSFER] : 0}};
    qsort(losses, G_N_ELEMENTS(losses), sizeof *losses, largest_first);
    if (is_good)
        g_ptr_array_add(
            sentences,
            g_strdup_printf("Computation limits the program: ranks compute for %.1f%% of the time. "
                            "Gains must come from the code itself, which rafter profile examines.",
                            100 * factors[FACTOR_PARALLEL]));
    for (size_t i = 0; i < G_N_ELEMENTS(losses) && (losses[i].share >= NOTABLE_LOSS || (i == 0 && !is_good));
         i++) {
        g_autofree char *words = explain(losses[i].factor, breakdown, losses[i].share * seconds);
        g_ptr_array_add(sentences,
                        g_strdup_printf("%s loss is %s, %s of the run (%s): %s.",
                                        i == 0 ? "The largest" : "Another", causes[losses[i].factor],
                                        quantity_text(losses[i].share, UNIT_RATIO).text,
                                        seconds_text(losses[i].share * seconds).text, words));
    }
}
