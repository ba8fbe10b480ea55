/* Describes a loop or a point to the cost model. */
#include "analysis/kernel/outlook.h"

#include <math.h>

#define NEGLIGIBLE_SHARE 0.05

static Outlook lacking(const char *lack)
{
    return (Outlook){lack, .seconds = {NAN, NAN}, .gain = {NAN, NAN}, .measured_seconds = NAN};
}

/* A few stray bytes from far away must not make the loop overlap as poorly as one that lives there. */
static void drop_negligible(const CostModel *model, Loop *loop)
{
    while (loop->count > 1 && loop_mix_is_known(loop)) {
        const Transfer *furthest = loop_furthest_transfer(loop);
        if (!furthest ||
            attainable_alone(model, loop, furthest) > NEGLIGIBLE_SHARE * attainable_of(model, loop).seconds)
            return;
        loop->transfers[furthest - loop->transfers] = loop->transfers[loop->count - 1];
        loop->count--;
    }
}

Outlook outlook_of(const CostModel *model, Loop loop, const char *const *levels, double seconds)
{
    if (!loop.ceiling || !g_str_has_prefix(loop.ceiling->key, "cpu."))
        return lacking("the model is of a CPU's ceilings and levels");
    if (model->count == 0)
        return lacking(
            "the machine has no bandwidths of single kernels, which rafter run --suite roofs measures");
    if (loop.threads > model->threads)
        return lacking("the machine was measured on fewer threads");
    loop.threads = loop.threads > 0 ? loop.threads : model->threads;
    for (int i = 0; i < loop.count; i++)
        if (!(loop.transfers[i].level = cost_model_level(model, levels[i])))
            return lacking("no kernels were measured in that level");
    drop_negligible(model, &loop);
    Span span = attainable_span(model, &loop);
    Span gain = {seconds < span.high ? 1 : seconds / span.high, seconds < span.low ? 1 : seconds / span.low};
    return (Outlook){NULL, loop, span, gain, seconds};
}

int outlook_threads(const CostModel *model, int threads)
{
    const Facts *hardware = model->machine->hardware;
    bool shares_cores = threads > model->threads && model->threads == facts_number(hardware, "cpu.cores") &&
                        threads <= facts_number(hardware, "cpu.hardware_threads");
    return shares_cores ? model->threads : threads;
}

Outlook outlook_of_point(const CostModel *model, const AppPoint *point, const Roofline *roofline)
{
    Place place = point_place(point, roofline);
    if (!place.level || point->ran_on_gpu)
        return lacking(point->ran_on_gpu ? "the model is of a CPU's ceilings and levels"
                                         : "it has no bytes for a level");
    Loop loop = {isnan(point->flops) ? 1 : point->flops, place.ceiling ? place.ceiling->figure : NULL,
                 .threads = outlook_threads(model, point->threads)};
    const char *levels[COST_LEVELS];
    for (int i = 0; i < point->levels && loop.count < COST_LEVELS; i++) {
        const Intensity *intensity = &point->intensities[i];
        const Roof *level = intensity_roof(intensity, roofline);
        if (!level || (level != place.level &&
                       (roofline->level_is_named || !cost_model_level(model, level->name.text))))
            continue;
        Transfer *transfer = &loop.transfers[loop.count];
        levels[loop.count++] = level->name.text;
        double named = mix_bytes(&intensity->mix, COUNTING_NAMED);
        if (named > 0)
            transfer->mix = mix_scaled(&intensity->mix, named * loop.flops, COUNTING_NAMED);
        else
            *transfer =
                (Transfer){.unknown_bytes = loop.flops / intensity->value, .counting = point->counting};
    }
    return outlook_of(model, loop, levels, loop.flops / point->rate);
}

Advice outlook_advice(const Outlook *outlook, const CostModel *model)
{
    return outlook->lack ? (Advice){0} : advice_for(model, &outlook->loop, outlook->measured_seconds);
}

char *outlook_changes(const Outlook *outlook, const CostModel *model)
{
    Advice advice = outlook_advice(outlook, model);
    GString *text = g_string_new(NULL);
    if (outlook->gain.high >= ADVICE_LEAST_GAIN)
        g_string_printf(text, "%s from tuning the loop as it is", gain_text(outlook->gain).text);
    for (const Suggestion *one = advice.at; one < advice.at + advice.count; one++)
        if (one->is_guess && text->len)
            g_string_append_printf(text, " (%s of that from %s)", gain_text(one->gain).text,
                                   suggestion_label(one, model).text);
    for (const Suggestion *one = advice.at; one < advice.at + advice.count; one++)
        if (!one->is_guess)
            g_string_append_printf(text, "%s%s from %s", text->len ? "; " : "", gain_text(one->gain).text,
                                   suggestion_label(one, model).text);
    return g_string_free(text->len ? text : g_string_assign(text, "nothing"), FALSE);
}

void outlook_add_json(const Outlook *outlook, const CostModel *model, bool has_seconds, json_t *object)
{
    Span seconds = has_seconds ? outlook->seconds : (Span){NAN, NAN};
    Advice advice = outlook_advice(outlook, model);
    g_autoptr(json_t) members = json_pack(
        "{so so so so so ss?}", "threads",
        json_of_number(outlook->lack ? NAN : (double)outlook->loop.threads), "attainable_seconds",
        json_of_number(loop_mix_is_known(&outlook->loop) ? seconds.low : NAN), "attainable_seconds_low",
        json_of_number(seconds.low), "attainable_seconds_high", json_of_number(seconds.high), "advice",
        advice_json(&advice, model), "no_attainable_reason", outlook->lack);
    json_object_update(object, members);
}
