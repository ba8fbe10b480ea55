/* Holds the runs against the smallest, and carries each factor's loss forward. */
#include "analysis/messages/scaling.h"

#include <math.h>

static int fewest_first(const void *a, const void *b)
{
    const ScalingRun *first = a, *second = b;
    return (first->ranks > second->ranks) - (first->ranks < second->ranks);
}

static double useful_sum(const ScalingRun *run)
{
    return run->analysis->breakdown->mean.useful * run->ranks;
}

/* Weak, if the total work grows more like the ranks than like a constant. */
static ScalingKind guess_kind(const ScalingRun *first, const ScalingRun *last)
{
    double growth = last->analysis->instructions / first->analysis->instructions;
    growth = isnan(growth) ? useful_sum(last) / useful_sum(first) : growth;
    return last->ranks > first->ranks && growth > sqrt((double)last->ranks / first->ranks) ? SCALING_WEAK
                                                                                           : SCALING_STRONG;
}

/* A partial trace holds an unknown share of the work. */
static void compare(ScalingRun *run, const ScalingRun *base, ScalingKind kind)
{
    const Analysis *own = run->analysis, *theirs = base->analysis;
    double work = kind == SCALING_WEAK ? (double)run->ranks / base->ranks : 1;
    if (own->traffic->is_partial || theirs->traffic->is_partial)
        work = NAN;
    run->speedup = work * theirs->seconds / own->seconds;
    run->ratios[RATIO_COMPUTATION] = work * useful_sum(base) / useful_sum(run);
    run->ratios[RATIO_INSTRUCTIONS] = work * theirs->instructions / own->instructions;
    run->ratios[RATIO_IPC] = own->instructions / own->cycles / (theirs->instructions / theirs->cycles);
    run->ratios[RATIO_GLOBAL] = run->ratios[FACTOR_PARALLEL] * run->ratios[RATIO_COMPUTATION];
}

/* Lost time per useful time, which under Amdahl's law grows in proportion to the ranks. */
static double loss_of(const ScalingRun *run, int factor)
{
    return 1 / run->ratios[factor] - 1;
}

typedef struct {
    double latest, growth, scatter;
} Trend;

/* Least squares on ranks^power. The line is moved to pass through the largest runs, which say most. */
static Trend trend_of(const Scaling *scaling, int factor, double power, uint32_t ranks)
{
    guint count = scaling->runs->len, largest = 0;
    uint32_t most = scaling_run(scaling, count - 1)->ranks;
    double mean_x = 0, mean_y = 0, xx = 0, xy = 0, yy = 0, latest = 0;
    for (guint i = 0; i < count; i++) {
        const ScalingRun *run = scaling_run(scaling, i);
        mean_x += pow(run->ranks, power) / count;
        mean_y += loss_of(run, factor) / count;
        latest += run->ranks == most ? loss_of(run, factor) : 0;
        largest += run->ranks == most;
    }
    for (guint i = 0; i < count; i++) {
        double x = pow(scaling_run(scaling, i)->ranks, power) - mean_x,
               y = loss_of(scaling_run(scaling, i), factor) - mean_y;
        xx += x * x;
        xy += x * y;
        yy += y * y;
    }
    double slope = xy < 0 ? 0 : xy / xx;
    return (Trend){latest / largest, slope * (pow(ranks, power) - pow(most, power)),
                   sqrt(fabs(yy - slope * xy) / count)};
}

/* A few runs cannot tell these laws apart, so the range spans them: no further loss, a loss that grows with
 * the root of the ranks, as halos do, and one in proportion, as a serial part does. */
static Range carry_forward(const Scaling *scaling, int factor, uint32_t ranks)
{
    Trend root = trend_of(scaling, factor, 0.5, ranks), linear = trend_of(scaling, factor, 1, ranks);
    /* Only computation can gain, as its data come to fit a cache. */
    double least = root.latest - root.scatter, fewest = factor < FACTORS ? 0 : fmin(root.latest, 0);
    return (Range){1 / (1 + linear.latest + fmax(linear.growth, root.growth) + linear.scatter),
                   1 / (1 + root.latest + root.growth), 1 / (1 + (least < fewest ? fewest : least))};
}

static Range product(Range a, Range b)
{
    return (Range){a.low * b.low, a.expected * b.expected, a.high * b.high};
}

static void extrapolate(Scaling *scaling, uint32_t ranks)
{
    Extrapolation next = {.ranks = ranks};
    Range *factors = next.factors;
    for (int factor = FACTOR_LOAD_BALANCE; factor < FACTORS; factor++)
        factors[factor] = carry_forward(scaling, factor, ranks);
    if (!isnan(factors[FACTOR_TRANSFER].expected))
        factors[FACTOR_COMMUNICATION] = product(factors[FACTOR_SERIALISATION], factors[FACTOR_TRANSFER]);
    factors[FACTOR_PARALLEL] = product(factors[FACTOR_LOAD_BALANCE], factors[FACTOR_COMMUNICATION]);
    Range global = product(factors[FACTOR_PARALLEL], carry_forward(scaling, RATIO_COMPUTATION, ranks));
    const ScalingRun *first = scaling_run(scaling, 0);
    double ideal = useful_sum(first) / (scaling->kind == SCALING_WEAK ? first->ranks : ranks);
    next.seconds = (Range){ideal / global.high, ideal / global.expected, ideal / global.low};
    g_array_append_val(scaling->extrapolations, next);
}

Scaling *scaling_of(const GPtrArray *analyses, ScalingKind kind, uint32_t ranks)
{
    Scaling *scaling = g_new(Scaling, 1);
    *scaling = (Scaling){kind, kind == SCALING_UNSTATED, g_array_new(FALSE, FALSE, sizeof(ScalingRun)),
                         g_array_new(FALSE, FALSE, sizeof(Extrapolation))};
    for (guint i = 0; i < analyses->len; i++) {
        const Analysis *analysis = analyses->pdata[i];
        ScalingRun run = {.analysis = analysis, .ranks = analysis->traffic->ranks};
        for (Factor factor = 0; factor < FACTORS; factor++)
            run.ratios[factor] = analysis->efficiency.factors[factor];
        if (!isnan(run.ratios[FACTOR_PARALLEL]))
            g_array_append_val(scaling->runs, run);
    }
    if (scaling->runs->len == 0)
        return scaling;
    g_array_sort(scaling->runs, fewest_first);
    const ScalingRun *first = scaling_run(scaling, 0), *last = scaling_run(scaling, scaling->runs->len - 1);
    if (scaling->is_guessed)
        scaling->kind = guess_kind(first, last);
    for (guint i = 0; i < scaling->runs->len; i++)
        compare(scaling_run(scaling, i), first, scaling->kind);
    if (last->ranks > first->ranks && ranks > last->ranks)
        extrapolate(scaling, ranks);
    for (uint32_t times = 2; last->ranks > first->ranks && ranks == 0 && times <= 8; times *= 2)
        extrapolate(scaling, times * last->ranks);
    return scaling;
}

void scaling_free(Scaling *scaling)
{
    g_array_unref(scaling->runs);
    g_array_unref(scaling->extrapolations);
    g_free(scaling);
}
