/* Puts the assessments into sentences. */
#include "analysis/profile/summary_advice.h"

#include <math.h>

#include "analysis/kernel/advice.h"
#include "base/units.h"

static void append_tips(GString *text, const Assessment *assessment, bool parts, const char *lead)
{
    for (guint i = 0; assessment->tips && i < assessment->tips->len; i++) {
        const Tip *tip = &g_array_index(assessment->tips, Tip, i);
        if (tip->is_part != parts)
            continue;
        g_string_append_printf(text, "%s%s from %s", lead, factor_text(tip->gain).text, tip->text.text);
        lead = "; ";
    }
}

static void advise(Table *table, const char *subject, const Assessment *assessment)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (isnan(assessment->gain))
        return;
    if (assessment->gain >= ADVICE_LEAST_GAIN)
        g_string_printf(text, "up to %s", factor_text(assessment->gain).text);
    else
        g_string_assign(text, "it is as fast as such a loop gets");
    append_tips(text, assessment, true, ", of which ");
    append_tips(text, assessment, false, ". Beyond that, ");
    table_sentence(table, "%s: %s.", subject, text->str);
}

/* Advice goes to the loops where they hold most of a function's time. */
Table *summary_advice(const Listing *listing)
{
    Table *table = table_new("What to change", NULL);
    for (guint i = 0; i < listing->count; i++) {
        const Function *function = listing_function(listing, i);
        const Part *loops = (const Part *)(void *)function->loops->data;
        bool is_one_loop = function->loops->len > 0 &&
                           loops[0].time.cpu_seconds > WHOLE_SHARE * function->whole.time.cpu_seconds;
        const Part *place = is_one_loop ? loops : &function->whole;
        advise(table,
               place->source.file ? text_of("%s, at %s", listing->names[i], part_place_text(place).text).text
                                  : listing->names[i],
               &function->whole.assessment);
        for (guint at = 0; !is_one_loop && at < function->loops->len; at++) {
            const Part *loop = &loops[at];
            if (profile_share(listing->profile, loop) >= 0.05)
                advise(table, text_of("- loop at %s", part_place_text(loop).text).text, &loop->assessment);
        }
    }
    return table;
}

Table *summary_whole_gain(const Listing *listing)
{
    const Profile *profile = listing->profile;
    Table *table = table_new("The whole program", NULL);
    double flops = 0, assessed = 0, seconds = profile->passes[0].seconds;
    for (guint i = 0; i < profile->functions->len; i++) {
        const Part *whole = &listing_function(listing, i)->whole;
        flops += work_flops(&whole->work);
        assessed += isnan(whole->assessment.gain) ? 0 : profile_share(profile, whole);
    }
    table_sentence(table, "It ran for %s%s.", quantity_text(seconds, UNIT_SECONDS).text,
                   profile->counts == COUNTS_NONE
                       ? ""
                       : text_of(", and %s were counted", decimal_text(flops, "flop").text).text);
    if (isnan(profile->gain) && listing->count > 0)
        table_sentence(table, "No gain can be given; for %s, %s.", listing->names[0],
                       listing_function(listing, 0)->whole.assessment.lack);
    else if (!isnan(profile->gain))
        table_sentence(table,
                       "It could gain up to %s by tuning the functions that have a gain, which take %s of "
                       "the CPU time%s.",
                       factor_text(profile->gain).text, quantity_text(assessed, UNIT_RATIO).text,
                       profile->gain_with_changes < ADVICE_LEAST_GAIN * profile->gain
                           ? ""
                           : text_of("; and %s with the best further change to each, blocking aside",
                                     factor_text(profile->gain_with_changes).text)
                                 .text);
    return table;
}
