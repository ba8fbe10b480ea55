/* rafter validate --model lbm: runs the lattice Boltzmann solver, and sets the model's prediction beside it.
 */
#include "analysis/lbm/lbm_check.h"
#include "analysis/lbm/summary_lbm.h"
#include "cli/commands/validation.h"
#include "cli/flag.h"
#include "drivers/lbm/settings.h"
#include "suites/suites.h"

static const Suite solver = {.name = "lbm",
                             .options = lbm_options,
                             .worker = "rafter-lbm",
                             .parallel_worker = "rafter-lbm-mpi",
                             .role = ROLE_THREADED,
                             .needs = "hwloc, and for ranks an MPI compiler"};

typedef struct {
    Validation *validation;
    LbmSettings settings;
    GArray *checks; /* of LbmCheck */
} Solving;

static bool check(Solving *solving, Samples *samples, GError **error)
{
    g_autoptr(Samples) own = samples;
    if (!own || !lbm_check(solving->validation->machine, own, solving->checks, error))
        return false;
    validation_add_notes(solving->validation, own, "The solver");
    return true;
}

static bool solve(Solving *solving, int ranks, GError **error)
{
    Validation *validation = solving->validation;
    validation->launch.ranks = ranks;
    validation->launch.threads = 1;
    g_autoptr(GPtrArray) arguments = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(arguments, g_strdup_printf("--cells=%d", solving->settings.cells));
    Text activity = text_of("the solver on %d rank%s", ranks, ranks == 1 ? "" : "s");
    return check(solving,
                 validation_measure(validation, &solver, arguments, solving->settings.worker.seconds,
                                    activity.text, error),
                 error);
}

static bool can_predict(const Solving *solving, int ranks, GError **error)
{
    LbmLayout layout = lbm_layout_cubes(solving->settings.cells, LBM_AXES, ranks, ranks);
    LbmPrediction prediction;
    return lbm_predict(solving->validation->machine, &layout, &prediction, error);
}

/* The whole node is skipped, with the reason, where the machine or this installation has no MPI. */
static bool solve_by_default(Solving *solving, GError **error)
{
    int ranks = lbm_node_threads(solving->validation->machine);
    g_autoptr(GError) cause = NULL;
    if (!solve(solving, 1, error))
        return false;
    if (ranks <= 1 || (can_predict(solving, ranks, &cause) && solve(solving, ranks, &cause)))
        return true;
    if (error_status(cause) == STATUS_FAILED)
        return error_set(error, STATUS_FAILED, "%s", cause->message);
    g_ptr_array_add(solving->validation->notes,
                    g_strdup_printf("%d ranks were skipped: %s.", ranks, cause->message));
    return true;
}

static bool solve_listed(Solving *solving, const char *list, GError **error)
{
    g_auto(GStrv) words = g_strsplit(list[0] ? list : " ", ",", -1);
    guint count = g_strv_length(words);
    g_autofree int *ranks = g_new0(int, count);
    for (guint i = 0; i < count; i++)
        if (!flag_read_count("--ranks", g_strstrip(words[i]), MOST_RANKS, &ranks[i], error))
            return false;
    for (guint i = 0; i < count; i++)
        if (!solve(solving, ranks[i], error))
            return false;
    return true;
}

static bool gather(Solving *solving, GError **error)
{
    const Validation *validation = solving->validation;
    for (char **path = validation->samples; path && *path; path++)
        if (!check(solving, samples_read(*path, suites_vocabulary, error), error))
            return false;
    if (validation->samples)
        return true;
    if (!validation_read_setting(lbm_options, "cells", "--cells", validation->cells, &solving->settings,
                                 error) ||
        !validation_read_setting(lbm_options, "seconds", "--time", validation->time, &solving->settings,
                                 error) ||
        !can_predict(solving, 1, error))
        return false;
    return validation->ranks ? solve_listed(solving, validation->ranks, error)
                             : solve_by_default(solving, error);
}

bool validate_lbm(Validation *validation, GError **error)
{
    if (validation->threads)
        return error_set(error, STATUS_BAD_INPUT, "--threads is for --model loops; the solver takes --ranks");
    g_autoptr(GArray) checks = g_array_new(FALSE, FALSE, sizeof(LbmCheck));
    bool ok = gather(&(Solving){validation, .checks = checks}, error);
    /* What was measured before a failure is still shown. */
    if (checks->len > 0 && validation->json) {
        json_print(summary_lbm_checks_json(validation->machine, checks, validation->notes));
    } else if (checks->len > 0) {
        g_autoptr(Table) table = summary_lbm_checks(validation->machine, checks, validation->notes);
        table_print(table, stdout);
    }
    return ok;
}
