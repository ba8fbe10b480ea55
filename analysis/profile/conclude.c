/* The steps from sums to a finished profile. */
#include "analysis/profile/conclude.h"

#include <math.h>
#include <string.h>

#include "analysis/profile/assess.h"
#include "analysis/profile/hot_loops.h"
#include "analysis/profile/passes.h"
#include "analysis/profile/waiting.h"
#include "model/roofline.h"

/* A function with no flops is kept for this share of the time, or these bytes. Loops are looked for from the
 * larger share on. */
#define LEAST_SHARE 0.0005
#define LEAST_BYTES 1e6
#define LEAST_SHARE_FOR_LOOPS 0.005
#define LEAST_SHARE_FOR_DOUBTS 0.05
/* Beyond any noise in the machine's figures. */
#define TOO_FAST 2.0

static int by_falling_time(const void *a, const void *b)
{
    const Function *left = *(Function *const *)a, *right = *(Function *const *)b;
    double one = left->whole.time.cpu_seconds, other = right->whole.time.cpu_seconds;
    if (one == other) {
        one = left->whole.work.of[WEIGHT_INSTRUCTIONS];
        other = right->whole.work.of[WEIGHT_INSTRUCTIONS];
    }
    return one == other ? strcmp(left->name, right->name) : (one < other) - (one > other);
}

static int event_named(const Profile *profile, const char *name)
{
    for (int i = 0; i < profile->event_count; i++)
        if (g_str_equal(profile->events[i], name))
            return i;
    return -1;
}

/* PAPI_FP_OPS does not say in which precision, and is taken for the widest. */
static void take_flops_from_events(Profile *profile)
{
    int events[] = {[PRECISION_FP64] = event_named(profile, "PAPI_DP_OPS"),
                    [PRECISION_FP32] = event_named(profile, "PAPI_SP_OPS")};
    if (events[PRECISION_FP64] < 0 && events[PRECISION_FP32] < 0)
        events[PRECISION_FP64] = event_named(profile, "PAPI_FP_OPS");
    for (Precision precision = 0; precision < G_N_ELEMENTS(events); precision++) {
        if (events[precision] < 0)
            continue;
        profile->counts = COUNTS_FROM_EVENTS;
        profile_note(profile, "Flops come from the counter %s, sampled with the time.",
                     profile->events[events[precision]]);
        for (guint i = 0; i < profile->functions->len; i++) {
            Function *function = profile->functions->pdata[i];
            function->whole.work.of[weight_of_flops(precision, WIDTH_SCALAR)] =
                function->events[events[precision]];
        }
    }
}

static void drop_trifles(Profile *profile)
{
    for (guint i = profile->functions->len; i-- > 0;) {
        const Part *whole = &((const Function *)profile->functions->pdata[i])->whole;
        if (profile_share(profile, whole) < LEAST_SHARE && work_flops(&whole->work) == 0 &&
            work_bytes(&whole->work, LEVEL_L1, 0) < LEAST_BYTES)
            g_ptr_array_remove_index(profile->functions, i);
    }
}

static void assess_function(Profile *profile, Function *function, const CostModel *model)
{
    Part *whole = &function->whole;
    whole->assessment = assess(profile, function, whole, model);
    if (profile_share(profile, whole) < LEAST_SHARE_FOR_LOOPS)
        return;
    whole->source = symbols_line(profile->symbols, function->module, whole->address);
    hot_loops_find(profile, function);
    for (guint i = 0; i < function->loops->len; i++) {
        Part *loop = &g_array_index(function->loops, Part, i);
        loop->assessment = assess(profile, function, loop, model);
    }
    const Figure *basis = whole->assessment.basis;
    if (basis && basis->verdict > VERDICT_STABLE && profile_share(profile, whole) >= LEAST_SHARE_FOR_DOUBTS)
        profile_note(profile, "The machine's %s is %s (%s), and so are the gains that rest on it.",
                     figure_title(basis).text, verdict_names[basis->verdict],
                     basis->has_range ? figure_range_text(basis).text : figure_reason(basis));
    if (whole->time.samples >= 100 && whole->assessment.attainable_seconds > TOO_FAST * whole->time.seconds)
        profile_note(profile,
                     "%s ran faster than this machine's figures allow. The second pass may have done more "
                     "work than the first, or the figures are another machine's.",
                     function->name);
}

/* Blocking needs reuse, which nothing here shows. */
static double best_change(const Assessment *assessment)
{
    double best = 1;
    for (guint i = 0; assessment->tips && i < assessment->tips->len; i++) {
        const Tip *tip = &g_array_index(assessment->tips, Tip, i);
        if (!tip->is_part && !tip->level)
            best = fmax(best, tip->gain);
    }
    return best;
}

/* Amdahl's law on the run's length. Functions that ran side by side cannot fill more than all of it. */
static void add_up_gains(Profile *profile)
{
    double seconds = 0, tuned = 0, changed = 0, length = profile->passes[0].seconds;
    for (guint i = 0; i < profile->functions->len; i++) {
        const Part *whole = &((const Function *)profile->functions->pdata[i])->whole;
        if (isnan(whole->assessment.gain))
            continue;
        seconds += whole->time.seconds;
        tuned += whole->time.seconds / whole->assessment.gain;
        changed += whole->time.seconds / whole->assessment.gain / best_change(&whole->assessment);
    }
    if (seconds == 0)
        return;
    double rest = fmax(0, length - seconds);
    profile->gain = (rest + seconds) / (rest + tuned);
    profile->gain_with_changes = (rest + seconds) / (rest + changed);
}

void profile_conclude(Profile *profile, const Machine *machine)
{
    CostModel model = cost_model_of(machine);
    g_ptr_array_sort(profile->functions, by_falling_time);
    for (guint i = 0; i < profile->functions->len; i++)
        profile->cpu_seconds += ((const Function *)profile->functions->pdata[i])->whole.time.cpu_seconds;
    if (profile->counts == COUNTS_NONE)
        take_flops_from_events(profile);
    passes_check(profile, machine_value(machine, key_of("cpu.clock")));
    waiting_note(profile);
    drop_trifles(profile);
    for (guint i = 0; i < profile->functions->len; i++)
        assess_function(profile, profile->functions->pdata[i], &model);
    add_up_gains(profile);
    if (symbols_missing)
        profile_note(profile, "Code is lumped by file, since %s.", symbols_missing);
}
