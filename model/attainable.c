/* Carries the costs over to a loop's thread count, and puts its terms together. */
#include "model/attainable.h"

#include <math.h>

static void scale(LineCosts *costs, double factor)
{
    for (int kind = 0; kind < ACCESS_KINDS; kind++)
        costs->costs[kind] *= factor;
}

/* The roof before --set. It may lie above the sweep's kernels, where another test raised it. */
static double measured_roof(const Machine *machine, const char *level)
{
    const Curve *plateau = machine_curve(machine, key_of("cpu.%s.plateau", level));
    double roof = plateau && plateau->points->len > 0 ? curve_point(plateau, 0).y : 0;
    for (const KernelMix *kernel = kernel_mixes; kernel->name; kernel++)
        roof = fmax(roof, machine_value(machine, key_of("cpu.%s.%s.bandwidth", level, kernel->name)));
    return roof;
}

/* A roof from --set says "what if this level were that fast", so its kernels follow it. */
static bool follow_roof(const Machine *machine, LevelCosts *level)
{
    const Figure *roof = level->roof = machine_figure(machine, key_of("cpu.%s.bandwidth", level->name));
    if (roof && roof->source == SOURCE_SET && roof->value > 0) {
        double factor = measured_roof(machine, level->name) / roof->value;
        scale(&level->all, factor);
        scale(&level->one, factor);
    }
    return !roof || roof->value > 0;
}

CostModel cost_model_of(const Machine *machine)
{
    CostModel model = {.machine = machine};
    for (int i = 0; i < COST_LEVELS; i++) {
        const char *name = cpu_level_names[i];
        LevelCosts level = {.name = name, .overlap = overlap_fit(machine, name)};
        if (!line_costs_fit(machine, name, "", &level.all))
            continue;
        level.has_one = line_costs_fit(machine, name, "@threads=1", &level.one);
        if (!follow_roof(machine, &level))
            continue;
        model.threads = MAX(model.threads, level.all.threads);
        model.levels[model.count++] = level;
    }
    /* What hides behind arithmetic from further away does so from nearer too, whatever the sweep's kernel
     * made of it. */
    for (int i = model.count - 1; i > 0; i--)
        model.levels[i - 1].overlap = fmax(model.levels[i - 1].overlap, model.levels[i].overlap);
    return model;
}

const LevelCosts *cost_model_level(const CostModel *model, const char *name)
{
    for (int i = 0; i < model->count; i++)
        if (g_str_equal(model->levels[i].name, name))
            return &model->levels[i];
    return NULL;
}

/* Each core brings its own units and caches, and loses a little to the others, mostly through the clock. */
static double private_cost(double one, double all, int threads, int most)
{
    double along = most > 1 ? (threads - 1.0) / (most - 1) : 1;
    return (one + along * (all * most - one)) / threads;
}

/* How much of the way from all threads' time to one thread's the scaling test has at this count; 0 without
 * one, which leaves a sharp knee. */
static double way_to_one(const Machine *machine, int threads)
{
    const Curve *scaling = machine_curve(machine, key_of("cpu.scaling.dram"));
    if (!scaling || scaling->points->len < 2 || curve_point(scaling, 0).x != 1)
        return 0;
    guint right = 1, last = scaling->points->len - 1;
    while (right < last && curve_point(scaling, right).x < threads)
        right++;
    Point below = curve_point(scaling, right - 1), above = curve_point(scaling, right);
    double rate = below.y + (above.y - below.y) * (threads - below.x) / (above.x - below.x);
    double one = 1 / curve_point(scaling, 0).y, all = 1 / curve_point(scaling, last).y;
    return one > all ? fmin(1, fmax(0, (1 / rate - all) / (one - all))) : 0;
}

static LineCosts costs_on(const CostModel *model, const LevelCosts *level, int threads)
{
    LineCosts costs = level->all;
    int most = costs.threads;
    if (threads >= most)
        return costs;
    bool is_shared = g_str_equal(level->name, "dram");
    double way = threads == 1 ? 1 : is_shared ? way_to_one(model->machine, threads) : 0;
    for (int kind = 0; kind < ACCESS_KINDS; kind++) {
        double all = level->all.costs[kind], one = level->has_one ? level->one.costs[kind] : all * most;
        costs.costs[kind] =
            is_shared ? fmax(one / threads, all + way * (one - all)) : private_cost(one, all, threads, most);
    }
    return costs;
}

static double flop_cost(const CostModel *model, const Figure *ceiling, int threads)
{
    double all = 1 / ceiling->value,
           one = 1 / machine_value(model->machine, key_of("%s@threads=1", ceiling->key));
    if (ceiling->source == SOURCE_SET || !isfinite(one))
        one = all * model->threads;
    return private_cost(one, all, threads, model->threads);
}

bool loop_mix_is_known(const Loop *loop)
{
    for (int i = 0; i < loop->count; i++)
        if (loop->transfers[i].unknown_bytes > 0)
            return false;
    return true;
}

const Transfer *loop_furthest_transfer(const Loop *loop)
{
    const Transfer *found = NULL;
    for (const Transfer *transfer = loop->transfers; transfer < loop->transfers + loop->count; transfer++)
        if (transfer->unknown_bytes + mix_bytes(&transfer->mix, COUNTING_NAMED) > 0 &&
            (!found || transfer->level > found->level))
            found = transfer;
    return found;
}

/* A level's costs include the way through the nearer ones, so only what those serve on top of it adds up.
 * L1's ports work beside all of that. */
Attainable attainable_of(const CostModel *model, const Loop *loop)
{
    double compute = loop->flops * flop_cost(model, loop->ceiling, loop->threads), nearer = 0, reloads = 0;
    const Transfer *furthest = loop_furthest_transfer(loop);
    Attainable result = {.compute_seconds = compute};
    double far_bytes = furthest ? mix_bytes(&furthest->mix, COUNTING_NAMED) : 0;
    for (const Transfer *transfer = loop->transfers; furthest && transfer < loop->transfers + loop->count;
         transfer++) {
        LineCosts costs = costs_on(model, transfer->level, loop->threads);
        double bytes = mix_bytes(&transfer->mix, COUNTING_NAMED);
        double seconds =
            fmax(line_costs_seconds(&costs, &transfer->mix, transfer == furthest ? result.terms : NULL),
                 transfer->level->roof ? bytes / transfer->level->roof->value : 0);
        if (transfer == furthest)
            result.transfer_seconds = seconds;
        else
            nearer = fmax(nearer, seconds);
        if (!costs.has_ports && bytes > far_bytes)
            reloads = fmax(reloads, seconds * (1 - far_bytes / bytes));
    }
    double overlap = furthest ? furthest->level->overlap : INFINITY;
    result.seconds = fmax(overlap_seconds(overlap, compute, result.transfer_seconds + reloads),
                          fmax(nearer, loop->flops / loop->ceiling->value));
    return result;
}

double attainable_alone(const CostModel *model, const Loop *loop, const Transfer *transfer)
{
    Loop alone = {.ceiling = loop->ceiling, .threads = loop->threads, .count = 1};
    alone.transfers[0] = *transfer;
    return attainable_of(model, &alone).seconds;
}

int loop_mixes(const Loop *loop, Loop loops[MOST_MIXES])
{
    int count = 0;
    for (const KernelMix *kernel = kernel_mixes; kernel->name; kernel++) {
        if (kernel->arrays.bytes[ACCESS_STREAMED] > 0 || (count > 0 && loop_mix_is_known(loop)))
            continue;
        Loop *own = &loops[count++];
        *own = *loop;
        for (Transfer *transfer = own->transfers; transfer < own->transfers + own->count; transfer++) {
            if (transfer->unknown_bytes > 0)
                transfer->mix = mix_scaled(&kernel->arrays, transfer->unknown_bytes, transfer->counting);
            transfer->unknown_bytes = 0;
        }
    }
    return count;
}

Span attainable_span(const CostModel *model, const Loop *loop)
{
    Loop loops[MOST_MIXES];
    Span span = {INFINITY, 0};
    for (int i = loop_mixes(loop, loops); i-- > 0;) {
        double seconds = attainable_of(model, &loops[i]).seconds;
        span = (Span){fmin(span.low, seconds), fmax(span.high, seconds)};
    }
    return span;
}

int attainable_saturation(const CostModel *model, const Loop *loop)
{
    Loop own = *loop;
    double best = INFINITY;
    for (own.threads = 1; own.threads <= model->threads; own.threads++)
        best = fmin(best, attainable_of(model, &own).seconds);
    for (own.threads = 1; own.threads < model->threads; own.threads++)
        if (attainable_of(model, &own).seconds * SATURATED <= best)
            break;
    return hierarchy_still_rises(own.threads, model->threads) ? model->threads : own.threads;
}

void attainable_add_doubts(const Loop *loop, Doubts *doubts)
{
    for (const Transfer *transfer = loop->transfers; transfer < loop->transfers + loop->count; transfer++) {
        const LevelCosts *level = transfer->level;
        if (loop->threads > 1 || !level->has_one)
            doubts_add_figure(doubts, level->all.weakest);
        if (loop->threads < level->all.threads && level->has_one)
            doubts_add_figure(doubts, level->one.weakest);
    }
}
