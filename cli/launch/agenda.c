/* Prepares and runs the suites' workers. */
#include "cli/launch/agenda.h"

#include <errno.h>
#include <math.h>

#include "common/clock.h"
#include "common/scratch.h"
#include "common/writer.h"

/* Fitting and drawing, per suite, and the least that a worker is given. */
#define RESULT_SECONDS 0.4
#define LEAST_SECONDS 0.05

static AgendaItem *item_at(const Agenda *agenda, guint position)
{
    return &g_array_index(agenda->items, AgendaItem, position);
}

static double budget_of(const Agenda *agenda, const AgendaItem *item)
{
    return item->skipped ? 0 : config_number(agenda->config, item->suite->name, "seconds");
}

static double budget_from(const Agenda *agenda, guint first)
{
    double seconds = 0;
    for (guint i = first; i < agenda->items->len; i++)
        seconds += budget_of(agenda, item_at(agenda, i));
    return seconds;
}

static bool start_worker(Agenda *agenda, const Suite *suite, const char *last_argument, Watch watch,
                         GString *plan, GError **error)
{
    /* A suite without threads of its own leaves room for those of the first, so that its ranks lie alike. */
    const Suite *threaded = option_find(suite->options, "threads") ? suite : suites[0];
    agenda->launch.threads = (int)g_key_file_get_double(agenda->config, threaded->name, "threads", NULL);
    g_autoptr(GPtrArray) arguments = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(arguments, g_strdup_printf("--suite=%s", suite->name));
    config_arguments(agenda->config, suite->name, arguments);
    g_ptr_array_add(arguments, g_strdup(last_argument));
    watch.activity = suite->name;
    watch.timeout_seconds = config_number(agenda->config, "run", "timeout");
    g_autoptr(GString) started_as = g_string_new(NULL);
    bool ok = launch_run(&agenda->launch, suite, arguments, watch, started_as, plan, error);
    if (plan && started_as->len > 0)
        g_string_prepend(plan, g_string_append_c(g_string_prepend(started_as, "  started as: "), '\n')->str);
    return ok;
}

static bool prepare_suite(Agenda *agenda, const Suite *suite, bool is_named, GError **error)
{
    g_autoptr(GString) plan = g_string_new(NULL);
    g_autoptr(GError) cause = NULL;
    double started = clock_seconds();
    bool ok = start_worker(agenda, suite, "--dry-run", (Watch){0}, plan, &cause);
    Status status = ok ? STATUS_DONE : error_status(cause);
    if (status == STATUS_BAD_INPUT || process_was_interrupted())
        return error_set(error, ok ? STATUS_FAILED : status, "%s", ok ? "interrupted" : cause->message);
    if (status == STATUS_UNAVAILABLE && is_named)
        return error_set(error, STATUS_FAILED, "the %s suite cannot run: %s", suite->name, cause->message);
    AgendaItem item = {.suite = suite,
                       .plan = g_strdup(plan->str),
                       .skipped = ok ? NULL : g_strdup(cause->message),
                       .is_named = is_named,
                       .failed = status == STATUS_FAILED};
    g_array_append_val(agenda->items, item);
    agenda->launch_seconds += ok ? clock_seconds() - started : 0;
    return true;
}

static bool is_listed(char *const *names, const Suite *suite)
{
    for (; *names; names++)
        if (suite_find(*names) == suite)
            return true;
    return false;
}

bool agenda_prepare(Agenda *agenda, const char *names, GError **error)
{
    agenda->items = g_array_new(FALSE, FALSE, sizeof(AgendaItem));
    g_auto(GStrv) listed = g_strsplit(names ? names : "", ",", -1);
    if (names && !listed[0])
        return error_set(error, STATUS_BAD_INPUT, "--suite needs a name; rafter list names them");
    for (char **name = listed; *name; name++)
        if (!suite_find(g_strstrip(*name)))
            return error_set(error, STATUS_BAD_INPUT, "unknown suite \"%s\"; rafter list names them", *name);
    for (const Suite *const *suite = suites; *suite; suite++) {
        bool is_wanted = names ? is_listed(listed, *suite) : (*suite)->flags & SUITE_BY_DEFAULT;
        if (is_wanted && !prepare_suite(agenda, *suite, names != NULL, error))
            return false;
    }
    const AgendaItem *first = item_at(agenda, 0);
    return budget_from(agenda, 0) > 0 ||
           error_set(error, STATUS_FAILED, "the %s suite cannot run: %s", first->suite->name, first->skipped);
}

void agenda_clear(Agenda *agenda)
{
    for (guint i = 0; agenda->items && i < agenda->items->len; i++) {
        g_free(item_at(agenda, i)->plan);
        g_free(item_at(agenda, i)->skipped);
    }
    g_clear_pointer(&agenda->items, g_array_unref);
}

void agenda_fit_time(Agenda *agenda, double seconds, double spent)
{
    double left = seconds - spent - agenda->launch_seconds;
    for (guint i = 0; i < agenda->items->len; i++)
        left -= item_at(agenda, i)->skipped ? 0 : RESULT_SECONDS;
    double scale = left / budget_from(agenda, 0);
    for (guint i = 0; i < agenda->items->len; i++) {
        const AgendaItem *item = item_at(agenda, i);
        g_key_file_remove_key(agenda->config, item->suite->name, "stretch", NULL);
        g_key_file_set_double(agenda->config, item->suite->name, "seconds",
                              fmax(LEAST_SECONDS, round(budget_of(agenda, item) * scale * 100) / 100));
    }
}

void agenda_print(const Agenda *agenda)
{
    for (guint i = 0; i < agenda->items->len; i++) {
        const AgendaItem *item = item_at(agenda, i);
        if (item->skipped)
            printf("%s: skipped: %s\n", item->suite->name, item->skipped);
        else
            printf("%s:\n%s", item->suite->name, item->plan);
    }
}

bool agenda_uses(const Agenda *agenda, const char *option)
{
    for (guint i = 0; i < agenda->items->len; i++)
        if (!item_at(agenda, i)->skipped && option_find(item_at(agenda, i)->suite->options, option))
            return true;
    return false;
}

static void record_outcome(Writer *log, const char *suite, const char *state, const char *reason)
{
    record_begin(log, "outcome", NULL);
    record_text(log, "suite", suite);
    record_text(log, "state", state);
    record_text(log, "reason", reason);
    record_end(log);
}

/* srun ends a step with SIGKILL for all its processes, which leaves none there to remove a worker's files. So
 * the front end names their folder. Returns its path, or NULL for a suite that makes none. */
static char *name_scratch(Agenda *agenda, const Suite *suite)
{
    g_autofree char *parent = g_key_file_get_value(agenda->config, suite->name, "dir", NULL);
    if (!parent || !option_find(suite->options, "scratch"))
        return NULL;
    g_autofree char *mark = g_uuid_string_random(), *name = g_strconcat(SCRATCH_PREFIX, mark, NULL);
    g_key_file_set_value(agenda->config, suite->name, "scratch", name);
    return g_build_filename(parent, name, NULL);
}

static bool run_item(Agenda *agenda, guint position, const char *folder, Writer *log, GError **error)
{
    const AgendaItem *item = item_at(agenda, position);
    const char *name = item->suite->name;
    if (item->skipped) {
        record_outcome(log, name, item->failed ? SUITE_NOT_STARTED : SUITE_SKIPPED, item->skipped);
        return !item->failed ||
               error_set(error, STATUS_FAILED, "the %s suite failed to start: %s", name, item->skipped);
    }
    g_autofree char *file = g_strdup_printf("%s/samples/%s.jsonl", folder, name),
                    *path = g_canonicalize_filename(file, NULL);
    g_autofree char *out = g_strconcat("--out=", path, NULL);
    g_autoptr(GError) cause = NULL;
    Watch watch = {.expected_seconds = budget_of(agenda, item),
                   .later_seconds = budget_from(agenda, position + 1),
                   .watched = path};
    g_autofree char *scratch = name_scratch(agenda, item->suite);
    if (start_worker(agenda, item->suite, out, watch, NULL, &cause))
        return true;
    if (scratch && g_file_test(scratch, G_FILE_TEST_EXISTS) && !scratch_remove(scratch))
        fprintf(stderr, "warning: cannot remove %s: %s\n", scratch, g_strerror(errno));
    /* A device may have turned busy since the dry run. Such a worker has measured nothing. */
    if (error_status(cause) == STATUS_UNAVAILABLE && !item->is_named) {
        remove(path);
        record_outcome(log, name, SUITE_SKIPPED, cause->message);
        return true;
    }
    record_outcome(log, name, SUITE_STOPPED, cause->message);
    return error_set(error, STATUS_FAILED, "the %s suite stopped early: %s", name, cause->message);
}

/* The front end keeps a sample file of its own, so that a later fit knows what was skipped and why. */
bool agenda_run(Agenda *agenda, const char *folder, GError **error)
{
    const Option settings[] = {
        {.name = "profile", .type = OPTION_TEXT, .offset = offsetof(Agenda, profile)},
        {.name = "launcher", .type = OPTION_TEXT, .offset = offsetof(Agenda, launch.launcher)},
        {.name = NULL}};
    g_autofree char *path = g_build_filename(folder, "samples", FRONT_END_SUITE ".jsonl", NULL);
    g_autoptr(GError) first = NULL;
    Writer log;
    Failure failure;
    bool logged = writer_open(&log, path, g_get_host_name(), FRONT_END_SUITE, settings, agenda, &failure);
    for (guint i = 0; logged && i < agenda->items->len && !process_was_interrupted(); i++)
        run_item(agenda, i, folder, &log, first ? NULL : &first);
    /* With no end record the run counts as partial, even if a worker died before it made its file. */
    logged = writer_close(&log, logged && !first && !process_was_interrupted(), &failure) && logged;
    if (first)
        return error_set(error, STATUS_FAILED, "%s", first->message);
    if (process_was_interrupted())
        return error_set(error, STATUS_FAILED, "interrupted");
    return logged || error_set(error, STATUS_FAILED, "%s", failure.message);
}
