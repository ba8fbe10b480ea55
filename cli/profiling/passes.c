/* Decides which passes a program gets, and runs them. */
#include <glib/gstdio.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "analysis/profile/gather.h"
#include "base/file.h"
#include "cli/installation.h"
#include "cli/profiling/request.h"

/* Where the translator cannot count, whichever of these the processor has. */
#define FLOP_EVENTS "?PAPI_DP_OPS,?PAPI_SP_OPS,?PAPI_FP_OPS"

static bool is_installed(const char *library)
{
    g_autofree char *path = installation_probe(library);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

/* NULL if the program can be counted. */
static char *obstacle_to_counting(const ProfileRequest *request)
{
    if (request->executable.obstacle)
        return g_strdup_printf("%s %s, so no probe can be loaded into it", request->program.words[0],
                               request->executable.obstacle);
    if (is_installed(PROFILE_DECODER))
        return NULL;
#ifdef __x86_64__
    return g_strdup(
        "this Rafter was built without Zydis 4; install libzydis-dev (zydis-devel) and build it again");
#else
    return g_strdup("the translator knows only x86-64");
#endif
}

static double cache_bytes(const Machine *machine, const char *level)
{
    const Figure *measured = machine_figure(machine, key_of("cpu.%s.capacity", level));
    if (measured && measured->verdict != VERDICT_UNRESOLVED && measured->value > 0)
        return measured->value;
    return facts_number(machine->hardware, key_of("cpu.%s.size", level).text);
}

static char *count_variable(const ProfileRequest *request, Profile *profile)
{
    g_autoptr(GString) sizes = g_string_new(NULL);
    double instances = NAN;
    for (int cache = 0; request->has_levels && cache < PROFILE_MOST_CACHES; cache++) {
        double bytes = cache_bytes(request->machine, level_names[cache]);
        if (!(bytes >= PROFILE_BYTES_PER_MISS))
            break;
        g_string_append_printf(sizes, ",%.0f", bytes);
        instances =
            facts_number(request->machine->hardware, key_of("cpu.%s.instances", level_names[cache]).text);
    }
    if (sizes->len > 0)
        return g_strdup_printf(PROFILE_COUNT_VARIABLE "=%.0f%s", fmax(1, instances), sizes->str);
    if (request->has_levels)
        profile_note(profile, "%s gives no cache sizes, so only L1's bytes are known.",
                     request->machine->name);
    return g_strdup(PROFILE_COUNT_VARIABLE "=");
}

/* `counting` and `events` may be NULL. */
static bool run_with_records(Program program, const char *records, const char *counting, const char *events,
                             ProgramEnd *end, GError **error)
{
    g_autofree char *absolute = g_canonicalize_filename(records, NULL);
    g_autoptr(GPtrArray) variables = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(variables, g_strconcat(PROFILE_FOLDER_VARIABLE "=", absolute, NULL));
    if (counting)
        g_ptr_array_add(variables, g_strdup(counting));
    if (events)
        g_ptr_array_add(variables, g_strconcat(PROFILE_EVENTS_VARIABLE "=", events, NULL));
    g_ptr_array_add(variables, NULL);
    program.variables = (char *const *)variables->pdata;
    g_mkdir(records, 0777);
    return program_run(&program, end, error);
}

/* A compute node may have other events than this one, so only a program that starts here is checked. */
static bool check_events(const ProfileRequest *request, GError **error)
{
    g_auto(GStrv) names = g_strsplit(request->events, ",", -1);
    if (g_strv_length(names) == 0 || g_strv_length(names) > PROFILE_MOST_EVENTS ||
        g_strv_contains((const char *const *)names, ""))
        return error_set(error, STATUS_BAD_INPUT,
                         "--events takes 1 to %d of PAPI's names, with commas between", PROFILE_MOST_EVENTS);
    if (request->executable.obstacle)
        return error_set(error, STATUS_BAD_INPUT, "--events needs a probe in the program, and %s %s",
                         request->program.words[0], request->executable.obstacle);
    if (!is_installed(PROFILE_EVENTS))
        return error_set(error, STATUS_UNAVAILABLE,
                         "--events needs PAPI; install libpapi-dev (papi-devel) and build Rafter again");
    if (request->program.launcher || g_getenv("SLURM_JOB_ID") || g_getenv("PBS_JOBID"))
        return true;
    g_autofree char *folder = g_dir_make_tmp("rafter-XXXXXX", error);
    if (!folder)
        return false;
    g_autoptr(Profile) trial = profile_new("");
    g_autoptr(Gatherer) gatherer = gatherer_new(trial);
    Program nothing = {.words = (char *[]){"true", NULL}, .probe = request->program.probe, .is_repeat = true};
    ProgramEnd end;
    bool ok = run_with_records(nothing, folder, NULL, request->events, &end, error);
    gatherer_add_folder(gatherer, 0, folder);
    file_remove_folder(folder);
    if (!ok || trial->notes->len == 0)
        return ok;
    const char *problem = trial->notes->pdata[0];
    return error_set(error, STATUS_BAD_INPUT, "%.*s", (int)strlen(problem) - 1, problem);
}

bool profiling_check(const ProfileRequest *request, GError **error)
{
    if (!is_installed(PROFILE_PROBE))
        return error_set(error, STATUS_UNAVAILABLE, "the probe %s is missing; build and install Rafter again",
                         request->program.probe);
    return !request->events || check_events(request, error);
}

static bool run_pass(const ProfileRequest *request, Program program, const char *counting, const char *events,
                     Profile *profile, GError **error)
{
    int number = profile->pass_count;
    g_autofree char *records = g_strdup_printf("%s/" RECORDS_FOLDER "/%d", request->folder, number);
    ProgramEnd end;
    if (!run_with_records(program, records, counting, events, &end, error))
        return false;
    profile->passes[profile->pass_count++] =
        (Pass){.seconds = end.seconds,
               .status = end.status,
               .was_interrupted = end.was_interrupted,
               .all_cpu_seconds = program.launcher || program.ranks ? 0 : end.cpu_seconds};
    if (end.was_interrupted && number == 0)
        profile_note(
            profile, "The program was interrupted%s.",
            counting || request->passes == 1
                ? ""
                : " in the first pass, so there are times but no counts; --passes 1 counts from the start");
    else if (end.signal && number == 0)
        profile_note(profile, "The program died: %s. The profile is of what it did until then.",
                     g_strsignal(end.signal));
    else if (end.status && number == 0)
        profile_note(profile, "The program exited with status %d.", end.status);
    return true;
}

/* A program with no loader is sampled from outside, and a privileged one only clocked. */
static bool run_timed(const ProfileRequest *request, Profile *profile, GError **error)
{
    Program program = request->program;
    g_autofree char *sampler = installation_worker("rafter-sample"), *events = NULL;
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    if (request->executable.obstacle) {
        if (!request->executable.is_privileged)
            g_ptr_array_add(words, sampler);
        for (char *const *word = program.words; *word; word++)
            g_ptr_array_add(words, *word);
        g_ptr_array_add(words, NULL);
        program.words = (char *const *)words->pdata;
        program.probe = NULL;
    } else if (is_installed(PROFILE_EVENTS)) {
        events = g_strjoin(",", request->events ? request->events : FLOP_EVENTS,
                           request->events ? FLOP_EVENTS : NULL, NULL);
    }
    return run_pass(request, program, NULL, events, profile, error);
}

static bool run_twice(const ProfileRequest *request, const char *counting, Profile *profile, GError **error)
{
    Program again = request->program;
    off_t input_start = lseek(STDIN_FILENO, 0, SEEK_CUR);
    fprintf(stderr,
            "%s runs twice: natively for its times, then without output to be counted. For a program that "
            "cannot be repeated%s, give --passes 1.\n",
            again.words[0], program_input_is_file() ? "" : " or that reads standard input");
    if (!run_pass(request, request->program, NULL, request->events, profile, error))
        return false;
    if (profile->passes[0].was_interrupted)
        return true;
    fputs("Counting, which takes up to 5 times as long.\n", stderr);
    again.is_repeat = true;
    if (program_input_is_file())
        lseek(STDIN_FILENO, input_start, SEEK_SET);
    return run_pass(request, again, counting, NULL, profile, error);
}

/* The profile holds all that the records say, and they take about a megabyte a process. */
static void gather(const ProfileRequest *request, Profile *profile)
{
    g_autoptr(Gatherer) gatherer = gatherer_new(profile);
    for (int pass = 0; pass < profile->pass_count; pass++) {
        g_autofree char *records = g_strdup_printf("%s/" RECORDS_FOLDER "/%d", request->folder, pass);
        gatherer_add_folder(gatherer, pass, records);
        file_remove_folder(records);
    }
    if (profile->passes[0].processes == 0 && !request->executable.obstacle)
        profile_note(profile,
                     "No process left records. The program did not start, or its nodes do not see %s or %s, "
                     "or it runs in a container or with privileges.",
                     request->folder, request->program.probe);
}

bool profiling_run(const ProfileRequest *request, Profile *profile, GError **error)
{
    g_autofree char *obstacle = obstacle_to_counting(request),
                    *counting = obstacle ? NULL : count_variable(request, profile);
    bool ok = obstacle ? run_timed(request, profile, error)
              : request->passes == 2
                  ? run_twice(request, counting, profile, error)
                  : run_pass(request, request->program, counting, request->events, profile, error);
    gather(request, profile);
    if (obstacle)
        profile_note(profile, "Instructions were not counted: %s.", obstacle);
    return ok;
}
