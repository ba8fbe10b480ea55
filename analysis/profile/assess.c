/* Describes a part to the cost model twice: as it is, with its own instructions, and as a well-written loop
 * with the same flops and bytes. */
#include "analysis/profile/assess.h"

#include <math.h>

#include "analysis/kernel/outlook.h"
#include "base/units.h"

/* With fewer, a time is too rough for a rate. */
#define LEAST_SAMPLES 8
#define LEAST_COUNTED_SHARE 0.9
/* Below this share of arithmetic among its instructions, only the bytes can explain a function's time, and
 * they do if they account for this much of it. */
#define LEAST_ARITHMETIC 0.03
#define LEAST_EXPLAINED 0.33
#define LEAST_STALL 1.5
#define MOST_FAULT_SHARE 0.99
/* A core that retires this many instructions a cycle is not waiting. A division takes at least this long. */
#define BUSY_PER_CYCLE 2.0
#define DIVISION_CYCLES 5.0
/* A load or a store takes a slot that could have moved this much, on every processor with AVX. */
#define SLOT_BYTES 32.0

static const Figure *ceiling_of(const Machine *machine, Precision precision, const char *name)
{
    const char *word = precision_names[precision == PRECISION_X87 ? PRECISION_FP64 : precision];
    const Figure *figure = machine_figure(machine, key_of("cpu.%s.%s", word, name));
    return figure && figure->value > 0 ? figure : NULL;
}

static const Figure *best_ceiling(const Machine *machine, Precision precision)
{
    const Figure *figure = ceiling_of(machine, precision, "fma");
    figure = figure ? figure : ceiling_of(machine, precision, "nofma");
    return figure ? figure : ceiling_of(machine, precision, "peak");
}

/* How much longer its flops take for their narrow vectors, and for those without FMA. 1 where the machine
 * does not say. */
static double narrowness(const Machine *machine, const Work *work, Precision precision)
{
    const Figure *best = best_ceiling(machine, precision), *scalar = ceiling_of(machine, precision, "scalar");
    double flops = work_flops(work), sum = 0;
    for (Width width = 0; scalar && width < WIDTHS; width++) {
        double lanes =
            width == WIDTH_SCALAR ? 1 : (double)(1U << width << (precision == PRECISION_X87 ? 0 : precision));
        sum += work_flops_in_width(work, width) * fmax(1, best->value / (scalar->value * lanes));
    }
    return scalar && flops > 0 ? sum / flops : 1;
}

static double lack_of_fma(const Machine *machine, const Work *work, Precision precision)
{
    const Figure *best = best_ceiling(machine, precision), *without = ceiling_of(machine, precision, "nofma");
    double flops = work_flops(work), fused = flops > 0 ? work->of[WEIGHT_FMA_FLOPS] / flops : 1;
    return without ? fused + (1 - fused) * fmax(1, best->value / without->value) : 1;
}

static Outlook well_written(const Profile *profile, const Part *part, const CostModel *model)
{
    const char *levels[COST_LEVELS];
    double nodes = part->time.nodes;
    Loop loop = {work_flops(&part->work) / nodes, best_ceiling(model->machine, work_precision(&part->work)),
                 .threads = outlook_threads(model, part->time.cpus)};
    for (Level level = 0; level < LEVELS; level++) {
        if (!level_has_bytes(level, profile->caches) || !cost_model_level(model, level_names[level]))
            continue;
        Mix mix = work_mix(&part->work, level, profile->caches);
        double bytes = mix_bytes(&mix, COUNTING_NAMED);
        if (bytes == 0)
            continue;
        levels[loop.count] = level_names[level];
        loop.transfers[loop.count++].mix = mix_scaled(&mix, bytes / nodes, COUNTING_NAMED);
    }
    return outlook_of(model, loop, levels, part->time.seconds);
}

static Loop with_more_flops(Loop loop, double factor)
{
    loop.flops *= factor;
    return loop;
}

static Loop with_own_accesses(Loop loop, const Part *part)
{
    if (loop.count == 0 || !g_str_equal(loop.transfers[0].level->name, level_names[LEVEL_L1]))
        return loop;
    double *bytes = loop.transfers[0].mix.bytes, slot = SLOT_BYTES / part->time.nodes;
    bytes[ACCESS_READ] = fmax(bytes[ACCESS_READ], slot * part->work.of[WEIGHT_LOADS]);
    bytes[ACCESS_WRITTEN] = fmax(bytes[ACCESS_WRITTEN], slot * part->work.of[WEIGHT_STORES]);
    return loop;
}

static double seconds_of(const CostModel *model, Loop loop)
{
    return attainable_of(model, &loop).seconds;
}

/* The level whose bytes alone take longest, or NULL if the arithmetic takes longer still. */
static const char *binding_level(const CostModel *model, const Loop *loop)
{
    double longest = attainable_of(model, loop).compute_seconds;
    const char *found = NULL;
    for (const Transfer *transfer = loop->transfers; transfer < loop->transfers + loop->count; transfer++) {
        double seconds = attainable_alone(model, loop, transfer);
        if (seconds > longest) {
            longest = seconds;
            found = transfer->level->name;
        }
    }
    return found;
}

static void add_tip(Assessment *assessment, Tip tip)
{
    if (tip.gain < ADVICE_LEAST_GAIN)
        return;
    if (!assessment->tips)
        assessment->tips = g_array_new(FALSE, FALSE, sizeof tip);
    g_array_append_val(assessment->tips, tip);
}

static double fault_share(const Part *part)
{
    return fmin(MOST_FAULT_SHARE, part->time.fault_seconds / part->time.cpu_seconds);
}

/* What the counts suggest of time that neither flops nor bytes explain. */
static Text stall_text(const Part *part, const Machine *machine)
{
    const double *of = part->work.of;
    double cycles =
        part->time.cpu_seconds * (1 - fault_share(part)) * machine_value(machine, key_of("cpu.clock"));
    double per_cycle = of[WEIGHT_INSTRUCTIONS] / cycles,
           divisions = of[WEIGHT_DIVISIONS] / of[WEIGHT_ARITHMETIC];
    if (of[WEIGHT_DIVISIONS] * DIVISION_CYCLES > cycles / 3)
        return text_of("fewer divisions and square roots, which are %s of its arithmetic",
                       quantity_text(divisions, UNIT_RATIO).text);
    if (per_cycle >= BUSY_PER_CYCLE)
        return text_of("fewer instructions, as only %s of them are arithmetic",
                       quantity_text(of[WEIGHT_ARITHMETIC] / of[WEIGHT_INSTRUCTIONS], UNIT_RATIO).text);
    return text_of("less waiting on dependent operations, branches or scattered accesses%s",
                   isnan(per_cycle) ? "" : text_of(" (%.1f instructions a cycle)", per_cycle).text);
}

/* A loop that uses a part of each line that it fetches would, in order, fetch no more than it loads. */
static void suggest_order(Assessment *assessment, const CostModel *model, const Loop *loop, const Part *part)
{
    Loop ordered = *loop;
    double used = (part->work.of[WEIGHT_LOADED] + part->work.of[WEIGHT_STORED]) / part->time.nodes, most = 0;
    for (Transfer *transfer = ordered.transfers; transfer < ordered.transfers + ordered.count; transfer++) {
        double bytes = mix_bytes(&transfer->mix, COUNTING_NAMED);
        most = fmax(most, bytes);
        transfer->mix = mix_scaled(&transfer->mix, fmin(bytes, used), COUNTING_NAMED);
    }
    if (most > LEAST_STALL * used)
        add_tip(assessment,
                (Tip){"contiguous",
                      text_of("contiguous accesses, as it fetches %s times the bytes that it uses",
                              number_text(most / used).text),
                      NULL, fmin(part->time.seconds, seconds_of(model, *loop)) / seconds_of(model, ordered),
                      false});
}

static int by_falling_gain(const void *a, const void *b)
{
    double left = ((const Tip *)a)->gain, right = ((const Tip *)b)->gain;
    return (left < right) - (left > right);
}

static void explain(Assessment *assessment, const Part *part, const Outlook *outlook, const CostModel *model)
{
    const Work *work = &part->work;
    Precision precision = work_precision(work);
    double narrow = narrowness(model->machine, work, precision),
           unfused = lack_of_fma(model->machine, work, precision);
    Loop vectorized = with_more_flops(outlook->loop, unfused),
         as_it_is = with_own_accesses(with_more_flops(vectorized, narrow), part);
    double own_seconds = seconds_of(model, as_it_is), seconds = fmin(part->time.seconds, own_seconds);
    bool is_scalar = work_width(work) == WIDTH_SCALAR;
    assessment->bound_by = binding_level(model, &as_it_is);
    assessment->basis =
        assessment->bound_by ? cost_model_level(model, assessment->bound_by)->roof : outlook->loop.ceiling;
    if (!assessment->bound_by)
        assessment->bound_by = is_scalar                                           ? "scalar"
                               : work->of[WEIGHT_FMA_FLOPS] * 2 < work_flops(work) ? "nofma"
                                                                                   : "fma";
    if (is_scalar || narrow > ADVICE_LEAST_GAIN)
        add_tip(assessment, (Tip){"vectors", text_of(is_scalar ? "vectors" : "wider vectors"), NULL,
                                  seconds / seconds_of(model, vectorized), true});
    add_tip(assessment, (Tip){"fma", text_of("FMA"), NULL,
                              seconds / seconds_of(model, with_more_flops(as_it_is, 1 / unfused)), true});
    double running = part->time.seconds * (1 - fault_share(part));
    /* Page faults also leave the caches cold, which would pass for a stall. */
    if (running >= LEAST_STALL * own_seconds && fault_share(part) < 0.5)
        add_tip(assessment,
                (Tip){"stalls", stall_text(part, model->machine), NULL, running / own_seconds, true});
    add_tip(assessment,
            (Tip){"page_faults", text_of("fewer page faults, by reusing memory or with huge pages"), NULL,
                  fmin(assessment->gain, part->time.seconds / running), true});
    suggest_order(assessment, model, &outlook->loop, part);
    Advice advice = outlook_advice(outlook, model);
    for (const Suggestion *one = advice.at; one < advice.at + advice.count; one++)
        if (one->change != CHANGE_VECTORS && one->change != CHANGE_FMA &&
            (one->change != CHANGE_BLOCKING || work_flops(work) > 0))
            add_tip(assessment, (Tip){change_names[one->change], suggestion_label(one, model), one->level,
                                      one->gain.low, false});
    if (assessment->tips)
        g_array_sort(assessment->tips, by_falling_gain);
}

static const char *lack_of_rate(const Profile *profile, const Function *function, const Part *part)
{
    if (!function_has_counts(profile, function))
        return "it was not counted";
    if (function->passes_differ)
        return "the two passes did different work";
    if (profile->counts == COUNTS_TRANSLATED && !(function->counted_share >= LEAST_COUNTED_SHARE))
        return "it was not fully counted";
    return part->time.samples < LEAST_SAMPLES ? "it ran too briefly to be timed" : NULL;
}

static const char *lack_of_model(const Profile *profile, const Part *part, const CostModel *model)
{
    if (profile->counts == COUNTS_FROM_EVENTS)
        return "counters give no bytes";
    if (profile->caches == 0)
        return "the caches were not modelled";
    return best_ceiling(model->machine, work_precision(&part->work))
               ? NULL
               : "the machine has no ceiling for its precision";
}

Assessment assess(const Profile *profile, const Function *function, const Part *part, const CostModel *model)
{
    Assessment assessment = {NAN, NAN, NAN, .lack = lack_of_rate(profile, function, part)};
    if (assessment.lack)
        return assessment;
    const Work *work = &part->work;
    assessment.rate = work_flops(work) / part->time.seconds;
    if ((assessment.lack = lack_of_model(profile, part, model)))
        return assessment;
    Outlook outlook = well_written(profile, part, model);
    if ((assessment.lack = outlook.lack))
        return assessment;
    if (!(work->of[WEIGHT_ARITHMETIC] > LEAST_ARITHMETIC * work->of[WEIGHT_INSTRUCTIONS]) &&
        outlook.seconds.low < LEAST_EXPLAINED * part->time.seconds * (1 - fault_share(part))) {
        assessment.lack = "neither flops nor bytes account for its time";
        return assessment;
    }
    assessment.attainable_seconds = outlook.seconds.low;
    assessment.gain = outlook.gain.low;
    explain(&assessment, part, &outlook, model);
    return assessment;
}
