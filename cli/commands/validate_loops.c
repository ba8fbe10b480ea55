/* rafter validate --model loops: runs plain loops, and sets their attainable times beside them. */
#include "analysis/loops/loops_check.h"
#include "analysis/loops/summary_loops.h"
#include "cli/commands/validation.h"
#include "drivers/cpu/loops/settings.h"
#include "model/attainable.h"
#include "suites/suites.h"

static const Suite worker = {.name = LOOPS_SUITE,
                             .options = loops_options,
                             .worker = CPU_WORKER,
                             .parallel_worker = CPU_PARALLEL_WORKER,
                             .role = ROLE_THREADED,
                             .needs = CPU_WORKER_NEEDS};

/* By default on the threads that the machine was measured on. */
static Samples *measure(Validation *validation, GError **error)
{
    LoopsSettings settings = {.cpu.threads = cost_model_of(validation->machine).threads};
    if (!validation_read_setting(loops_options, "seconds", "--time", validation->time, &settings, error) ||
        (validation->threads && !validation_read_setting(loops_options, "threads", "--threads",
                                                         validation->threads, &settings, error)))
        return NULL;
    validation->launch.threads = settings.cpu.threads;
    validation->launch.ranks = validation->launcher ? 1 : 0;
    g_autoptr(GPtrArray) arguments = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(arguments, g_strdup("--suite=" LOOPS_SUITE));
    g_ptr_array_add(arguments, g_strdup_printf("--threads=%d", settings.cpu.threads));
    const char *placement = facts_text(validation->machine->settings, "roofs.placement");
    if (placement)
        g_ptr_array_add(arguments, g_strdup_printf("--placement=%s", placement));
    return validation_measure(validation, &worker, arguments, settings.cpu.worker.seconds, "plain loops",
                              error);
}

static bool check(Validation *validation, Samples *samples, GArray *checks, GError **error)
{
    g_autoptr(Samples) own = samples;
    if (!own || !loops_check(validation->machine, own, checks, validation->notes, error))
        return false;
    validation_add_notes(validation, own, "The loops");
    return true;
}

bool validate_loops(Validation *validation, GError **error)
{
    if (validation->cells || validation->ranks)
        return error_set(error, STATUS_BAD_INPUT, "--cells and --ranks are for --model lbm");
    g_autoptr(GArray) checks = g_array_new(FALSE, FALSE, sizeof(LoopCheck));
    if (!loops_can_predict(validation->machine, error) ||
        (!validation->samples && !check(validation, measure(validation, error), checks, error)))
        return false;
    for (char **path = validation->samples; path && *path; path++)
        if (!check(validation, samples_read(*path, suites_vocabulary, error), checks, error))
            return false;
    if (validation->json) {
        json_print(summary_loop_checks_json(validation->machine, checks, validation->notes));
        return true;
    }
    g_autoptr(Table) table = summary_loop_checks(validation->machine, checks, validation->notes);
    table_print(table, stdout);
    return true;
}
