/* Holds the counting pass against the native one. */
#include "analysis/profile/passes.h"

#include <math.h>
#include <string.h>

#include "analysis/profile/waiting.h"
#include "base/units.h"

/* On a shared host the same work takes up to twice as long from one run to the next. */
#define NOISE 2.0
/* Shorter functions are timed too roughly to compare. */
#define LEAST_SECONDS 0.05
#define LEAST_SHARE 0.02
/* A function that was seen this often has run enough to leave counts. */
#define LEAST_SAMPLES 8
#define USUAL_HERTZ 2.5e9

static bool is_countable(const Function *function)
{
    return !g_str_equal(function->module, MODULE_KERNEL);
}

static double counted_share(const Profile *profile, const Function *function)
{
    double native = function->whole.time.cpu_seconds;
    if (!is_countable(function) || (profile->pass_count == 2 && profile->passes[1].was_interrupted))
        return NAN;
    if (work_is_empty(&function->whole.work) &&
        (function->whole.time.samples >= LEAST_SAMPLES || function->escaped_seconds > 0))
        return 0;
    return function->escaped_seconds > 0 ? fmax(0, 1 - function->escaped_seconds / native) : 1;
}

/* Counting cannot make a function faster, nor much slower than its additions allow. Code without flops is
 * left out, since waiting loops differ from run to run. */
static bool does_other_work(const Profile *profile, const Function *function, double hertz)
{
    const Work *work = &function->whole.work;
    double native = function->whole.time.cpu_seconds,
           counted = function->counted_seconds + function->escaped_seconds;
    double least = fmax(LEAST_SECONDS, LEAST_SHARE * profile->cpu_seconds);
    if (!is_countable(function) ||
        (work_flops(work) == 0 && (!work_is_empty(work) || function->whole.time.samples < 3 * LEAST_SAMPLES)))
        return false;
    return (native > least &&
            counted * NOISE + LEAST_SECONDS / 2 < native - function->whole.time.fault_seconds) ||
           (counted > least && counted > NOISE * native + LEAST_SECONDS + function->counted_fault_seconds +
                                             work->of[WEIGHT_ADDED_CYCLES] / hertz);
}

/* Its additions alone would fill the core, and yet it took no longer. Noise can do that too, so it is no
 * proof. */
static void note_no_slowdown(Profile *profile, const Function *function, double hertz)
{
    double native = function->whole.time.cpu_seconds - function->whole.time.fault_seconds;
    double counted = function->counted_seconds - function->counted_fault_seconds;
    if (!function->passes_differ && native > fmax(2 * LEAST_SECONDS, LEAST_SHARE * profile->cpu_seconds) &&
        work_flops(&function->whole.work) > 0 && counted < 1.2 * native &&
        function->whole.work.of[WEIGHT_ADDED_CYCLES] / hertz > 3 * counted)
        profile_note(profile,
                     "Counting did not slow %s as it should have. If the second pass did less work, as after "
                     "a checkpoint, its rate is too low.",
                     function->name);
}

/* A program that stops by the clock looks at it less often when counting slows it, and computes no longer
 * than before. Runtimes also look at it while they wait, apart from their MPI_Wtime and omp_get_wtime. */
static bool runs_by_the_clock(const Profile *profile)
{
    bool looks_less = false, takes_as_long = false;
    for (guint i = 0; i < profile->functions->len; i++) {
        const Function *function = profile->functions->pdata[i];
        double native = function->whole.time.cpu_seconds;
        looks_less |= function->clock_reads[1] + 1 < 0.95 * function->clock_reads[0] &&
                      (strstr(function->name, "time") || !waiting_is_likely(function));
        takes_as_long |= work_flops(&function->whole.work) > 0 &&
                         native > fmax(LEAST_SECONDS, 0.1 * profile->cpu_seconds) &&
                         function->counted_seconds < 1.3 * native;
    }
    return looks_less && takes_as_long;
}

static Text whole_difference(const Profile *profile)
{
    const Pass *first = &profile->passes[0], *second = &profile->passes[1];
    if (first->status != second->status)
        return text_of("the first ended with status %d and the second with %d", first->status,
                       second->status);
    if (first->processes != second->processes)
        return text_of("the first started %d programs and the second %d", first->processes,
                       second->processes);
    if (second->cpu_seconds * NOISE + LEAST_SECONDS < first->cpu_seconds - first->fault_seconds &&
        second->seconds * NOISE < first->seconds)
        return text_of("the second took %s and the first %s",
                       quantity_text(second->seconds, UNIT_SECONDS).text,
                       quantity_text(first->seconds, UNIT_SECONDS).text);
    return text_of("%s", runs_by_the_clock(profile) ? "the program seems to stop by the clock" : "");
}

static void compare(Profile *profile, double hertz)
{
    static const char remedy[] = "--passes 1 takes times and counts from one run";
    Text difference = whole_difference(profile);
    const Function *first = NULL;
    int count = 0;
    for (guint i = 0; i < profile->functions->len; i++) {
        Function *function = profile->functions->pdata[i];
        function->passes_differ = difference.text[0] || does_other_work(profile, function, hertz);
        first = first || !function->passes_differ ? first : function;
        count += function->passes_differ;
        note_no_slowdown(profile, function, hertz);
    }
    profile->passes_differ = difference.text[0] || first;
    double written = profile->passes[0].written_bytes, rewritten = profile->passes[1].written_bytes;
    if (difference.text[0])
        profile_note(profile, "The two passes did different work: %s. No rates are given; %s.",
                     difference.text, remedy);
    else if (first)
        profile_note(profile,
                     "The two passes did different work in %s%s, which took %s in the first and %s in the "
                     "second. No rate is given for %s; %s.",
                     first->name, count > 1 ? text_of(" (and in %d more)", count - 1).text : "",
                     quantity_text(first->whole.time.cpu_seconds, UNIT_SECONDS).text,
                     quantity_text(first->counted_seconds + first->escaped_seconds, UNIT_SECONDS).text,
                     count > 1 ? "these" : "it", remedy);
    else if (profile->passes[0].processes == 1 &&
             fabs(written - rewritten) > 0.2 * fmax(written, rewritten) + 64)
        profile_note(profile,
                     "The program wrote %s in the first pass and %s in the second. If it did different work, "
                     "the rates are wrong; %s.",
                     quantity_text(written, UNIT_BYTES).text, quantity_text(rewritten, UNIT_BYTES).text,
                     remedy);
}

static void note_escapes(Profile *profile)
{
    double escaped = 0;
    bool has_guesses = false;
    for (guint i = 0; i < profile->functions->len; i++) {
        const Function *function = profile->functions->pdata[i];
        if (!isnan(function->counted_share))
            escaped += (1 - function->counted_share) * profile_share(profile, &function->whole);
        has_guesses |= function->whole.work.of[WEIGHT_GUESSES] > 0;
    }
    if (escaped >= 0.005)
        profile_note(profile,
                     "%s of the time was not counted. It was spent in code that the program generates as it "
                     "runs, or just after such code, or just before a kill.",
                     quantity_text(escaped, UNIT_RATIO).text);
    if (has_guesses)
        profile_note(profile, "AMX instructions are counted as if their tiles were full.");
}

static void note_unseen_time(Profile *profile)
{
    const Pass *pass = &profile->passes[0];
    double known = fmax(pass->cpu_seconds, pass->sampled_seconds), all = fmax(known, pass->all_cpu_seconds);
    double least = fmax(LEAST_SECONDS, 0.05 * all);
    if (known - pass->sampled_seconds > least)
        profile_note(
            profile,
            "%s of the CPU time is missing, with its counts. It was spent in threads that pthread_create did "
            "not start, or the program has taken over SIGURG behind the C library's back.",
            quantity_text((known - pass->sampled_seconds) / all, UNIT_RATIO).text);
    if (pass->processes > 0 && all - known > least)
        profile_note(profile,
                     "%s of the CPU time is missing, with its counts. It was spent before main, in loading "
                     "and in libraries' constructors, or in programs that are static, setuid or started with "
                     "an empty environment.",
                     quantity_text((all - known) / all, UNIT_RATIO).text);
}

void passes_check(Profile *profile, double hertz)
{
    note_unseen_time(profile);
    if (profile->counts != COUNTS_TRANSLATED)
        return;
    for (guint i = 0; i < profile->functions->len; i++) {
        Function *function = profile->functions->pdata[i];
        function->counted_share = counted_share(profile, function);
    }
    if (profile->pass_count == 1)
        profile_note(profile, "With one pass the times include the counting, so the rates are low and the "
                              "gains too high: by up to 5 times, and by less with --no-levels.");
    else if (profile->passes[1].was_interrupted)
        profile_note(
            profile,
            "The counting pass was interrupted. The counts are those up to then, so no rates are given.");
    else
        compare(profile, hertz > 0 ? hertz : USUAL_HERTZ);
    if (!profile->passes_differ)
        note_escapes(profile);
}
