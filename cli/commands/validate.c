/* rafter validate: runs the lattice Boltzmann solver, and sets the model's prediction beside it. */
#include "analysis/lbm/lbm_check.h"
#include "analysis/lbm/summary_lbm.h"
#include "base/file.h"
#include "cli/arguments.h"
#include "cli/commands/commands.h"
#include "cli/flag.h"
#include "cli/launch/launch.h"
#include "cli/machines.h"
#include "drivers/lbm/settings.h"
#include "suites/suites.h"

enum { TIMEOUT_SECONDS = 300 };

static const Suite solver = {.name = "lbm",
                             .options = lbm_options,
                             .worker = "rafter-lbm",
                             .parallel_worker = "rafter-lbm-mpi",
                             .role = ROLE_THREADED,
                             .needs = "hwloc, and for ranks an MPI compiler"};

typedef struct {
    char *cells, *ranks, *launcher, *time;
    GStrv samples, overrides;
    gboolean json;

    LbmSettings settings;
    Launch launch;
    Machine *machine;
    GArray *checks;   /* of LbmCheck */
    GPtrArray *notes; /* of sentences */
} Validation;

static void validation_clear(Validation *validation)
{
    g_free(validation->cells);
    g_free(validation->ranks);
    g_free(validation->launcher);
    g_free(validation->time);
    g_strfreev(validation->samples);
    g_strfreev(validation->overrides);
    g_clear_pointer(&validation->machine, machine_free);
    g_array_unref(validation->checks);
    g_ptr_array_unref(validation->notes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Validation, validation_clear)

/* Reads a flag by the rules of the worker's option, or takes that option's default. */
static bool read_setting(Validation *validation, const char *name, const char *flag, const char *text,
                         GError **error)
{
    Option option = *option_find(lbm_options, name);
    option.name = flag;
    return flag_read(&option, text ? text : option.fallback, &validation->settings, error);
}

static bool parse(int argc, char **argv, Validation *validation, GError **error)
{
    const GOptionEntry entries[] = {
        ARGUMENT_TEXT("cells", &validation->cells, "N", "Each rank holds N x N x N cells (default 110)"),
        ARGUMENT_TEXT("ranks", &validation->ranks, "LIST",
                      "Rank counts to samples, such as 1,2 (default: one, then one per core of a node)"),
        ARGUMENT_TEXT("launcher", &validation->launcher, "CMD",
                      "mpirun, mpiexec, srun or aprun, with its arguments"),
        ARGUMENT_TEXT("time", &validation->time, "SECONDS", "How long to time each rank count (default 5)"),
        ARGUMENT_LIST("samples", &validation->samples, "FILE",
                      "Run nothing, and use what rafter-lbm wrote elsewhere; may be repeated"),
        ARGUMENT_SET(&validation->overrides),
        ARGUMENT_JSON(&validation->json),
        ARGUMENTS_END,
    };
    g_auto(GStrv) operands = arguments_parse(
        argc, argv, (Usage){"MACHINE", "Runs a D3Q19 solver and compares its speed with the model's.", 1, 1},
        entries, error);
    if (!operands || !read_setting(validation, "cells", "--cells", validation->cells, error) ||
        !read_setting(validation, "seconds", "--time", validation->time, error))
        return false;
    if (validation->samples &&
        (validation->cells || validation->ranks || validation->launcher || validation->time))
        return error_set(error, STATUS_BAD_INPUT,
                         "--samples runs nothing, so it takes no --cells, --ranks, --launcher or --time");
    validation->machine = machines_open(operands[0], validation->overrides, error);
    return validation->machine != NULL;
}

static bool solve(Validation *validation, int ranks, GError **error)
{
    Launch *launch = &validation->launch;
    launch->launcher = validation->launcher;
    launch->ranks = ranks;
    launch->threads = 1;
    g_autoptr(GPtrArray) arguments = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(arguments, g_strdup_printf("--cells=%d", validation->settings.cells));
    g_ptr_array_add(arguments, g_strdup_printf("--seconds=%g", validation->settings.worker.seconds));
    Text activity = text_of("the solver on %d rank%s", ranks, ranks == 1 ? "" : "s");
    Watch watch = {.activity = activity.text,
                   .expected_seconds = validation->settings.worker.seconds,
                   .timeout_seconds = TIMEOUT_SECONDS};
    g_autoptr(GString) output = g_string_new(NULL);
    if (!launch_run(launch, &solver, arguments, watch, NULL, output, error))
        return false;
    /* Launchers and job scripts add lines of their own to the ranks' output. */
    g_autoptr(GRegex) foreign = g_regex_new("^[^{\\n]*", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autofree char *records = g_regex_replace_literal(foreign, output->str, -1, 0, "", 0, NULL);
    g_autoptr(FILE) stream = fmemopen(records, MAX(strlen(records), 1), "r");
    g_autoptr(Samples) samples = samples_new(suites_vocabulary);
    if (!stream)
        return error_set(error, STATUS_FAILED, "out of memory");
    return samples_add_stream(samples, stream, "the solver's output", error) &&
           lbm_check(validation->machine, samples, validation->checks, validation->notes, error);
}

static bool can_predict(const Validation *validation, int ranks, GError **error)
{
    LbmLayout layout = lbm_layout_cubes(validation->settings.cells, LBM_AXES, ranks, ranks);
    LbmPrediction prediction;
    return lbm_predict(validation->machine, &layout, &prediction, error);
}

/* The whole node is skipped, with the reason, where the machine or this installation has no MPI. */
static bool solve_by_default(Validation *validation, GError **error)
{
    int ranks = lbm_node_threads(validation->machine);
    g_autoptr(GError) cause = NULL;
    if (!solve(validation, 1, error))
        return false;
    if (ranks <= 1 || (can_predict(validation, ranks, &cause) && solve(validation, ranks, &cause)))
        return true;
    if (error_status(cause) == STATUS_FAILED)
        return error_set(error, STATUS_FAILED, "%s", cause->message);
    g_ptr_array_add(validation->notes, g_strdup_printf("%d ranks were skipped: %s.", ranks, cause->message));
    return true;
}

static bool solve_listed(Validation *validation, GError **error)
{
    g_auto(GStrv) words = g_strsplit(validation->ranks[0] ? validation->ranks : " ", ",", -1);
    guint count = g_strv_length(words);
    g_autofree int *ranks = g_new0(int, count);
    for (guint i = 0; i < count; i++)
        if (!flag_read_count("--ranks", g_strstrip(words[i]), MOST_RANKS, &ranks[i], error))
            return false;
    for (guint i = 0; i < count; i++)
        if (!solve(validation, ranks[i], error))
            return false;
    return true;
}

static bool gather(Validation *validation, GError **error)
{
    for (char **path = validation->samples; path && *path; path++) {
        g_autoptr(Samples) samples = samples_read(*path, suites_vocabulary, error);
        if (!samples ||
            !lbm_check(validation->machine, samples, validation->checks, validation->notes, error))
            return false;
    }
    if (validation->samples)
        return true;
    if (!launch_check_alone(error) || !can_predict(validation, 1, error))
        return false;
    process_catch_signals();
    return validation->ranks ? solve_listed(validation, error) : solve_by_default(validation, error);
}

bool command_validate(int argc, char **argv, GError **error)
{
    g_auto(Validation) validation = {.checks = g_array_new(FALSE, FALSE, sizeof(LbmCheck)),
                                     .notes = g_ptr_array_new_with_free_func(g_free)};
    if (!parse(argc, argv, &validation, error))
        return false;
    bool ok = gather(&validation, error);
    /* What was measured before a failure is still shown. */
    if (validation.checks->len > 0 && validation.json) {
        json_print(summary_lbm_checks_json(validation.machine, validation.checks, validation.notes));
    } else if (validation.checks->len > 0) {
        g_autoptr(Table) table = summary_lbm_checks(validation.machine, validation.checks, validation.notes);
        table_print(table, stdout);
    }
    return ok;
}
