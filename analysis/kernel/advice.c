/* Tries each change on the model, and keeps those that pay. */
#include "analysis/kernel/advice.h"

#include <math.h>
#include <stdlib.h>

#include "model/roofline.h"

/* A loop may be held by a lower ceiling when it takes this part of what that ceiling allows, or longer. */
#define HELD_SHARE 0.98

const char *const change_names[CHANGE_KINDS] = {"vectors", "fma", "threads", "non_temporal", "blocking"};

/* The two differ in one thing, so their mixes pair up. A loop that was seen to take less than the model says,
 * `seconds`, has that much less to gain. */
static Span gain_of(const CostModel *model, const Loop *before, const Loop *after, double seconds)
{
    Loop old[MOST_MIXES], new[MOST_MIXES];
    int count = loop_mixes(before, old);
    Span gain = {INFINITY, 0};
    for (int i = loop_mixes(after, new); i-- > 0;) {
        double ratio = fmin(seconds, attainable_of(model, &old[MIN(i, count - 1)]).seconds) /
                       attainable_of(model, &new[i]).seconds;
        gain = (Span){fmin(gain.low, fmax(1, ratio)), fmax(gain.high, ratio)};
    }
    return gain;
}

static bool suggest(Advice *advice, Suggestion suggestion)
{
    if (suggestion.gain.high >= ADVICE_LEAST_GAIN)
        advice->at[advice->count++] = suggestion;
    return suggestion.gain.high >= ADVICE_LEAST_GAIN;
}

/* The loop under another ceiling of its precision; its ceiling is NULL where the machine has none such. */
static Loop under(const CostModel *model, const Loop *loop, const char *ceiling)
{
    Loop other = *loop;
    other.ceiling =
        machine_figure(model->machine, key_of("cpu.%s.%s", key_word(loop->ceiling->key, 1).text, ceiling));
    if (other.ceiling && !(other.ceiling->value > 0))
        other.ceiling = NULL;
    return other;
}

static void suggest_instructions(Advice *advice, const CostModel *model, const Loop *loop, double seconds)
{
    static const struct {
        Change change;
        const char *without;
    } steps[] = {{CHANGE_VECTORS, "scalar"}, {CHANGE_FMA, "nofma"}};
    Loop best = under(model, loop, "fma");
    best = best.ceiling ? best : under(model, loop, "nofma");
    for (size_t i = 0; best.ceiling && i < G_N_ELEMENTS(steps); i++) {
        Loop lacking = under(model, loop, steps[i].without);
        if (!lacking.ceiling)
            continue;
        bool is_stated = lacking.ceiling == loop->ceiling;
        bool fits = loop->ceiling->value >= best.ceiling->value &&
                    seconds >= HELD_SHARE * attainable_span(model, &lacking).low;
        if ((is_stated || fits) && suggest(advice, (Suggestion){steps[i].change, NULL, !is_stated,
                                                                gain_of(model, &lacking, &best, seconds)}))
            return;
    }
}

static void suggest_data(Advice *advice, const CostModel *model, const Loop *loop, double seconds)
{
    const Transfer *furthest = loop_furthest_transfer(loop);
    if (!furthest)
        return;
    Loop changed = *loop;
    Transfer *far = &changed.transfers[furthest - loop->transfers];
    if (g_str_equal(far->level->name, "dram")) {
        far->mix.bytes[ACCESS_STREAMED] += far->mix.bytes[ACCESS_WRITTEN];
        far->mix.bytes[ACCESS_WRITTEN] = 0;
        suggest(advice, (Suggestion){CHANGE_NON_TEMPORAL, .gain = gain_of(model, loop, &changed, seconds)});
        changed = *loop;
    }
    while (far->level > model->levels) {
        far->level--;
        if (far->level->roof && far->level->roof->verdict == VERDICT_UNRESOLVED)
            continue;
        if (suggest(advice, (Suggestion){CHANGE_BLOCKING, far->level->name,
                                         .gain = gain_of(model, loop, &changed, seconds)}))
            return;
    }
}

static int by_falling_gain(const void *a, const void *b)
{
    double left = ((const Suggestion *)a)->gain.high, right = ((const Suggestion *)b)->gain.high;
    return (left < right) - (left > right);
}

Advice advice_for(const CostModel *model, const Loop *loop, double seconds)
{
    Advice advice = {0};
    suggest_instructions(&advice, model, loop, seconds);
    Loop parallel = *loop;
    parallel.threads = model->threads;
    suggest(&advice, (Suggestion){CHANGE_THREADS, .gain = gain_of(model, loop, &parallel, seconds)});
    suggest_data(&advice, model, loop, seconds);
    qsort(advice.at, (size_t)advice.count, sizeof *advice.at, by_falling_gain);
    return advice;
}

Text suggestion_label(const Suggestion *suggestion, const CostModel *model)
{
    switch (suggestion->change) {
    case CHANGE_VECTORS:
        return text_of("vectors%s", suggestion->is_guess ? ", if it has none" : "");
    case CHANGE_FMA:
        return text_of("FMA%s", suggestion->is_guess ? ", if it has none" : "");
    case CHANGE_THREADS:
        return text_of("%d threads", model->threads);
    case CHANGE_NON_TEMPORAL:
        return text_of("non-temporal stores");
    default:
        return text_of("blocking into %s, if it reuses data", roof_word_label(suggestion->level).text);
    }
}

Text gain_text(Span gain)
{
    Text low = text_of("%sx", number_text(gain.low).text), high = text_of("%sx", number_text(gain.high).text);
    return g_str_equal(low.text, high.text) ? low : text_of("%s to %s", low.text, high.text);
}

json_t *advice_json(const Advice *advice, const CostModel *model)
{
    json_t *all = json_array();
    for (const Suggestion *one = advice->at; one < advice->at + advice->count; one++)
        json_array_append_new(
            all,
            json_pack("{ss ss ss? sb so so so}", "change", change_names[one->change], "text",
                      suggestion_label(one, model).text, "level", one->level, "guess", one->is_guess, "gain",
                      json_of_number(one->gain.low == one->gain.high ? one->gain.low : NAN), "gain_low",
                      json_of_number(one->gain.low), "gain_high", json_of_number(one->gain.high)));
    return all;
}

void advice_add_doubts(const Advice *advice, const CostModel *model, Doubts *doubts)
{
    for (const Suggestion *one = advice->at; one < advice->at + advice->count; one++)
        if (one->level)
            doubts_add_figure(doubts, cost_model_level(model, one->level)->roof);
}
