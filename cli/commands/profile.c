/* rafter profile: a program's functions on the roofline. */
#include <glib/gstdio.h>
#include <string.h>

#include "analysis/profile/conclude.h"
#include "cli/arguments.h"
#include "cli/commands/commands.h"
#include "cli/flag.h"
#include "cli/installation.h"
#include "cli/launch/launch.h"
#include "cli/machines.h"
#include "cli/outputs.h"
#include "cli/profiling/request.h"
#include "cli/run_folder.h"
#include "formats/points/profile_file.h"
#include "model/machine_file.h"
#include "model/roofline.h"

/* One process on one of the launcher's nodes, since a roofline is a node's. */
static Machine *measure_machine(const char *folder, const char *launcher, GError **error)
{
    g_autofree char *rafter = installation_worker("rafter"), *messages = NULL;
    const char *words[] = {rafter,   "run",  "--suite=roofs", "--profile=quick",
                           "--out",  folder, "--ranks=1",     launcher ? "--launcher" : NULL,
                           launcher, NULL};
    int status = 0;
    fputs("Measuring a quick roofline, in about 5 s; --machine takes an earlier run instead.\n", stderr);
    if (!g_spawn_sync(NULL, (char **)words, NULL, G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL, &messages,
                      &status, error))
        return NULL;
    if (status == 0)
        return machines_open(folder, NULL, error);
    const char *cause = g_strrstr(messages, "rafter: ");
    error_set(error, STATUS_FAILED, "cannot measure the roofline: %s",
              cause ? g_strchomp(messages + (cause - messages)) + strlen("rafter: ") : "it was ended");
    return NULL;
}

/* The folder keeps its machine, for rafter compare. */
static bool provide_machine(const ProfileRequest *request, Machine **machine, GError **error)
{
    g_autofree char *folder = g_build_filename(request->folder, MACHINE_FOLDER, NULL),
                    *path = g_build_filename(folder, "machine.json", NULL);
    if (!*machine)
        return (*machine = measure_machine(folder, request->program.launcher, error)) != NULL;
    g_mkdir(folder, 0777);
    return machine_write(*machine, path, error);
}

static bool profile_program(ProfileRequest *request, bool json, GError **error)
{
    g_autofree char *command = g_strjoinv(" ", (char **)request->program.words);
    g_autoptr(Profile) profile = profile_new(command);
    if (!profiling_run(request, profile, error))
        return false;
    profile_conclude(profile, request->machine);
    if (!profiling_write(request, profile, json, error))
        return false;
    const Pass *last = &profile->passes[profile->pass_count - 1];
    return error_pass_status(error, last->was_interrupted ? last->status : profile->passes[0].status);
}

static bool check_folder(const char *folder, GError **error)
{
    g_autofree char *report = g_build_filename(folder, "report.html", NULL),
                    *own = g_build_filename(folder, MACHINE_FOLDER, NULL),
                    *run = g_build_filename(folder, "machine.json", NULL),
                    *file = g_build_filename(folder, PROFILE_FILE, NULL);
    if (g_file_test(run, G_FILE_TEST_EXISTS))
        return error_set(error, STATUS_BAD_INPUT, "%s holds a run; give --out another folder", folder);
    if (g_file_test(own, G_FILE_TEST_EXISTS) && !g_file_test(file, G_FILE_TEST_EXISTS))
        return error_set(error, STATUS_BAD_INPUT, "%s is in the way; give --out another folder", own);
    return outputs_check_report(report, false, (Inputs){NULL, NULL}, error);
}

static Machine *open_machine(const char *name, GError **error)
{
    g_autoptr(Machine) machine = machines_open(name, NULL, error);
    g_autoptr(Roofline) roofline =
        machine ? roofline_new(machine, &(RoofChoice){.device = "cpu"}, error) : NULL;
    return roofline ? g_steal_pointer(&machine) : NULL;
}

bool command_profile(int argc, char **argv, GError **error)
{
    g_autofree char *machine_name = NULL, *out = NULL, *passes = NULL, *events = NULL, *ranks = NULL,
                    *launcher = NULL;
    gboolean no_levels = FALSE, json = FALSE;
    const GOptionEntry entries[] = {
        ARGUMENT_TEXT("machine", &machine_name, "MACHINE",
                      "A run of this machine (default: measure a quick roofline)"),
        ARGUMENT_TEXT("out", &out, "DIR", "The profile's folder (default: a new one under results/)"),
        ARGUMENT_TEXT("passes", &passes, "1|2",
                      "1 times and counts in one run, which lowers the rates (default 2)"),
        ARGUMENT_FLAG("no-levels", &no_levels, "Count at almost full speed, without the cache model"),
        ARGUMENT_TEXT("events", &events, "LIST", "PAPI events to record for each function"),
        ARGUMENT_TEXT("ranks", &ranks, "N", "Start this many MPI ranks"),
        ARGUMENT_TEXT("launcher", &launcher, "CMD", "Start the program through this, such as \"srun -N 2\""),
        ARGUMENT_FLAG("json", &json, "Print profile.json in place of the summary, on standard error"),
        ARGUMENTS_END,
    };
    g_auto(GStrv) words = arguments_parse_program(
        argc, argv, "Runs a program twice, unmodified, and says what holds each of its functions back.",
        entries, error);
    g_autofree char *probe = installation_probe(PROFILE_PROBE);
    ProfileRequest request = {.program = {.words = words, .launcher = launcher, .probe = probe},
                              .passes = 2,
                              .events = events,
                              .has_levels = !no_levels};
    if (!words || !flag_read_count("--passes", passes, 2, &request.passes, error) ||
        !flag_read_count("--ranks", ranks, MOST_RANKS, &request.program.ranks, error) ||
        !launch_check_alone(error))
        return false;
    g_autofree char *path = program_check(&request.program, error), *name = g_path_get_basename(words[0]);
    if (!path)
        return false;
    request.executable = executable_examine(path);
    g_autoptr(Machine) machine = NULL;
    if (!profiling_check(&request, error) ||
        (machine_name && !(machine = open_machine(machine_name, error))) ||
        (out && !check_folder(out, error)))
        return false;
    g_autofree char *folder =
        folder_create((FolderKind){"profile", RECORDS_FOLDER, PROFILE_FILE}, out, name, error);
    if (!folder)
        return false;
    request.folder = folder;
    bool ok = provide_machine(&request, &machine, error);
    request.machine = machine;
    ok = ok && profile_program(&request, json, error);
    g_autofree char *records = g_build_filename(folder, RECORDS_FOLDER, NULL);
    g_rmdir(records);
    return ok;
}
