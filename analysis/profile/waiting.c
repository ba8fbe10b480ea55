/* Waiting in runtimes, and waiting that may hide threads which take turns. */
#include "analysis/profile/waiting.h"

#include <math.h>

#include "base/units.h"

#define NOTABLE_SHARE 0.05
#define LEAST_SECONDS 0.1

/* Their functions' names, where they have any, do not tell a reader that this is waiting. */
static const struct {
    const char *files, *name, *meaning;
} runtimes[] = {
    {"/lib(gomp|i?omp5?)[-.]", "the OpenMP runtime", "threads waiting for serial code or for one another"},
    {"/(lib(mpi|open-pal|open-rte|pmix|event|uc[pst]|fabric)|mca_)[^/]*$", "the MPI library",
     "ranks waiting for messages; rafter trace explains it"},
};

bool waiting_is_likely(const Function *function)
{
    for (size_t row = 0; row < G_N_ELEMENTS(runtimes); row++)
        if (g_regex_match_simple(runtimes[row].files, function->module, G_REGEX_RAW, 0))
            return true;
    return false;
}

/* Returns the seconds of its functions. */
static double note_runtime(Profile *profile, size_t row)
{
    g_autoptr(GRegex) files = g_regex_new(runtimes[row].files, G_REGEX_RAW, 0, NULL);
    double share = 0, seconds = 0;
    for (guint i = 0; i < profile->functions->len; i++) {
        const Function *function = profile->functions->pdata[i];
        if (!g_regex_match(files, function->module, 0, NULL))
            continue;
        share += profile_share(profile, &function->whole);
        seconds += function->whole.time.seconds;
    }
    if (share >= NOTABLE_SHARE)
        profile_note(profile, "%.0f%% of the CPU time is in %s. Most of that is usually %s.", 100 * share,
                     runtimes[row].name, runtimes[row].meaning);
    return seconds;
}

/* Samples cannot tell threads that run a function at once from those that take short turns in it. Only the
 * latter leave time that no function's busiest thread accounts for. */
static void note_turns(Profile *profile, const Function *function, double busy_seconds)
{
    const Time *time = &function->whole.time;
    double unexplained = time->span - busy_seconds;
    if (time->cpus > 1 && time->seconds > LEAST_SECONDS && work_flops(&function->whole.work) > 0 &&
        profile_share(profile, &function->whole) >= NOTABLE_SHARE && unexplained > time->seconds / 2)
        profile_note(profile,
                     "The threads of %s waited for %s, on a busy machine or on one another. If they took "
                     "turns in it, as behind a lock, it took up to %s and its rate is that much lower.",
                     function->name, quantity_text(unexplained, UNIT_SECONDS).text,
                     quantity_text(fmin(time->cpu_seconds, time->seconds + unexplained), UNIT_SECONDS).text);
}

void waiting_note(Profile *profile)
{
    double busy_seconds = 0;
    for (guint i = 0; i < profile->functions->len; i++)
        busy_seconds += ((const Function *)profile->functions->pdata[i])->whole.time.seconds;
    for (size_t row = 0; row < G_N_ELEMENTS(runtimes); row++)
        busy_seconds -= note_runtime(profile, row);
    for (guint i = 0; profile->ranks < 2 && i < profile->functions->len; i++)
        note_turns(profile, profile->functions->pdata[i], busy_seconds);
}
