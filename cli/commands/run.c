/* rafter run: measure, fit, summarize and draw. */
#include "cli/arguments.h"
#include "cli/commands/commands.h"
#include "cli/flag.h"
#include "cli/launch/agenda.h"
#include "cli/launch/process.h"
#include "cli/outputs.h"
#include "cli/results.h"
#include "cli/run_folder.h"
#include "common/clock.h"

/* Under a shorter --time, one sample of each of the default profile's cases would overrun. */
#define LEAST_DEFAULT_SECONDS 30

typedef struct {
    char *suites, *profile, *config, *threads, *ranks, *placement, *device, *launcher, *time, *out;
    char *dir, *blas, *backend;
    gboolean dry_run, json;
} Request;

static void request_clear(Request *request)
{
    char *texts[] = {request->suites, request->profile,   request->config, request->threads,
                     request->ranks,  request->placement, request->device, request->launcher,
                     request->time,   request->out,       request->dir,    request->blas,
                     request->backend};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

static bool parse(int argc, char **argv, Request *request, GError **error)
{
    g_autoptr(GString) names = g_string_new("Any of");
    for (const Suite *const *suite = suites; *suite; suite++)
        g_string_append_printf(names, "%s %s", suite > suites ? "," : "", (*suite)->name);
    g_string_append(names, " (default: all that can run here, but libraries and files)");
    const GOptionEntry entries[] = {
        ARGUMENT_TEXT("suite", &request->suites, "LIST", names->str),
        ARGUMENT_TEXT("profile", &request->profile, "NAME", "quick, default or full"),
        ARGUMENT_TEXT("config", &request->config, "FILE", "Settings of your own, on top of the profile"),
        ARGUMENT_TEXT("threads", &request->threads, "N", "Threads per rank (default: one per allowed core)"),
        ARGUMENT_TEXT("ranks", &request->ranks, "N", "MPI ranks in all"),
        ARGUMENT_TEXT("placement", &request->placement, "P", "cores (default), compact, spread or l2"),
        ARGUMENT_TEXT("device", &request->device, "N", "Measure only this GPU"),
        ARGUMENT_TEXT("backend", &request->backend, "NAME",
                      "Measure GPUs only through cuda, or through opencl"),
        ARGUMENT_TEXT("dir", &request->dir, "PATH",
                      "For the files suite: a folder on the file system to measure"),
        ARGUMENT_TEXT("blas", &request->blas, "FILE",
                      "For the libraries suite: the BLAS (default: the system's)"),
        ARGUMENT_TEXT("launcher", &request->launcher, "CMD",
                      "mpirun, mpiexec, srun or aprun, with its arguments"),
        ARGUMENT_TEXT("time", &request->time, "SECONDS", "Fit the whole run into this time"),
        ARGUMENT_TEXT("out", &request->out, "DIR", "The run folder (default: a new one under results/)"),
        ARGUMENT_FLAG("dry-run", &request->dry_run, "Print the plan and measure nothing"),
        ARGUMENT_JSON(&request->json),
        ARGUMENTS_END,
    };
    g_auto(GStrv) operands = arguments_parse(
        argc, argv, (Usage){"", "Measures this machine, prints a summary and draws the charts.", 0, 0},
        entries, error);
    return operands != NULL;
}

static bool configure(Agenda *agenda, const Request *request, double *seconds, GError **error)
{
    static const Option time = {.name = "--time", .type = OPTION_NUMBER, .least = 1, .most = 86400};
    Config *config = agenda->config;
    if (!flag_read(&time, request->time, seconds, error))
        return false;
    const char *usual = *seconds > 0 && *seconds < LEAST_DEFAULT_SECONDS ? "quick" : "default";
    agenda->profile = request->profile ? request->profile : usual;
    agenda->launch.launcher = request->launcher;
    if (!config_add_profile(config, agenda->profile, error) ||
        (request->config && !config_add_file(config, request->config, error)) ||
        !config_add_flag(config, "threads", request->threads, error) ||
        !config_add_flag(config, "placement", request->placement, error) ||
        !config_add_flag(config, "device", request->device, error) ||
        !config_add_flag(config, "backend", request->backend, error) ||
        !config_add_flag(config, "dir", request->dir, error) ||
        !config_add_flag(config, "blas", request->blas, error))
        return false;

    return flag_read_count("--ranks", request->ranks, MOST_RANKS, &agenda->launch.ranks, error);
}

/* --threads is not among these: it also tells a launcher how far apart to put the ranks. */
static void warn_of_ignored(const Agenda *agenda, const Request *request)
{
    const char *const flags[][2] = {{"placement", request->placement},
                                    {"device", request->device},
                                    {"backend", request->backend},
                                    {"dir", request->dir},
                                    {"blas", request->blas}};
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
        if (flags[i][1] && !agenda_uses(agenda, flags[i][0]))
            fprintf(stderr, "warning: --%s has no effect on the suites that run\n", flags[i][0]);
}

/* Whatever was measured is fitted. A worker's failure is the more useful error, so it comes first. */
static bool measure(Agenda *agenda, const Request *request, GError **error)
{
    bool is_new = !request->out || !g_file_test(request->out, G_FILE_TEST_EXISTS);
    if (!is_new &&
        !outputs_check_folder(request->out, (Inputs){.files = (char *[]){request->config, NULL}}, error))
        return false;
    g_autofree char *folder = run_folder_create(request->out, error);
    if (!folder)
        return false;
    bool measured = agenda_run(agenda, folder, error);
    if (!measured && run_folder_discard_empty(folder, is_new)) {
        g_prefix_error(error, "nothing was measured, so no run is kept: ");
        return false;
    }
    return results_make(folder, folder, request->json, measured ? error : NULL) && measured;
}

bool command_run(int argc, char **argv, GError **error)
{
    double started = clock_seconds(), seconds = 0;
    g_auto(Request) request = {0};
    g_autoptr(GKeyFile) config = g_key_file_new();
    g_auto(Agenda) agenda = {.config = config};
    if (!parse(argc, argv, &request, error) || !launch_check_alone(error) ||
        !configure(&agenda, &request, &seconds, error))
        return false;
    process_catch_signals();
    if (!agenda_prepare(&agenda, request.suites, error))
        return false;
    warn_of_ignored(&agenda, &request);
    if (seconds > 0)
        agenda_fit_time(&agenda, seconds, clock_seconds() - started);
    if (!request.dry_run)
        return measure(&agenda, &request, error);
    /* The plans were made before the budgets changed. */
    if (seconds > 0) {
        agenda_clear(&agenda);
        if (!agenda_prepare(&agenda, request.suites, error))
            return false;
    }
    agenda_print(&agenda);
    return true;
}
