/* Takes a worker from its arguments to its exit status. */
#include "drivers/harness/worker_main.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/clock.h"
#include "common/copies.h"

/* The suite decides which options there are, so it is looked for first. */
static const WorkerSuite *choose_suite(const Worker *worker, int argc, char **argv, Failure *failure)
{
    const WorkerSuite *const *suite = worker->suites;
    const Option *table = (*suite)->options, *naming = option_find(table, "suite");
    const char *name = (*suite)->name;
    for (int i = 1; i < argc; i++)
        if (option_of_argument(table, argv[i]) == naming)
            name = strchr(argv[i], '=') ? strchr(argv[i], '=') + 1 : (i + 1 < argc ? argv[i + 1] : name);
    while (*suite && strcasecmp((*suite)->name, name) != 0)
        suite++;
    if (!*suite)
        fail(failure, STATUS_BAD_INPUT, "this worker has no suite \"%s\"; --help lists them", name);
    return *suite;
}

static const Option *other_suites_option(const Worker *worker, const WorkerSuite *own, const char *argument)
{
    const Option *option = NULL;
    for (const WorkerSuite *const *suite = worker->suites; *suite && !option; suite++)
        option = option_of_argument((*suite)->options, argument);
    return option_of_argument(own->options, argument) ? NULL : option;
}

/* Takes the options of the worker's other suites out of `argv`, and returns how many arguments are left. */
static int drop_ignored(const Worker *worker, const Assignment *assignment, int argc, char **argv)
{
    int kept = 1;
    for (int i = 1; i < argc; i++) {
        const Option *option = other_suites_option(worker, assignment->suite, argv[i]);
        if (!option) {
            argv[kept++] = argv[i];
            continue;
        }
        if (assignment->team->rank[TEAM_WORLD] == 0)
            fprintf(stderr, "warning: --%s has no effect on the %s suite\n", option->name,
                    assignment->suite->name);
        i += option->type != OPTION_FLAG && !strchr(argv[i], '=');
    }
    return kept;
}

static bool parse(const Worker *worker, Assignment *assignment, int argc, char **argv, Failure *failure)
{
    const WorkerSuite *suite = assignment->suite = choose_suite(worker, argc, argv, failure);
    if (!suite)
        return false;
    assignment->settings = calloc(1, suite->settings_bytes);
    if (!assignment->settings)
        abort();
    if (suite->unset)
        memcpy(assignment->settings, suite->unset, suite->settings_bytes);
    return options_parse(suite->options, drop_ignored(worker, assignment, argc, argv), argv,
                         assignment->settings, failure);
}

static void print_help(const Worker *worker, const char *program)
{
    printf("Usage: %s%s [OPTION...]\n%s\n", worker->launcher ? worker->launcher : "", program,
           worker->purpose);
    for (const WorkerSuite *const *suite = worker->suites; *suite; suite++) {
        putchar('\n');
        if (worker->suites[1])
            printf("With --suite %s%s:\n", (*suite)->name, suite == worker->suites ? ", the default" : "");
        options_print_help((*suite)->options, stdout);
    }
}

/* Another MPI's launcher starts copies that each take themselves for the only rank. */
static bool copies_form_team(const Team *team, Failure *failure)
{
    return team->size[TEAM_WORLD] > 1 || !is_one_of_many_copies() ||
           fail(failure, STATUS_FAILED,
                "the launcher started copies that do not see each other; use the launcher of the MPI that "
                "built the worker, or for srun its --mpi option");
}

static void measure(const Worker *worker, void *state, const Assignment *assignment, Failure *failure)
{
    const Team *team = assignment->team;
    const WorkerSettings *settings = assignment->settings;
    Writer writer = {0};
    bool ok = team->rank[TEAM_WORLD] != 0 ||
              writer_open(&writer, settings->out, team->host, assignment->suite->name,
                          assignment->suite->options, settings, failure);
    ok = team_agree(team, ok, failure) && worker->measure(state, &writer, failure);
    writer_close(&writer, ok, failure);
}

static void work(const Worker *worker, void *state, const Assignment *assignment, Failure *failure)
{
    const WorkerSettings *settings = assignment->settings;
    if (worker->plan(state, assignment, failure)) {
        if (!settings->dry_run)
            measure(worker, state, assignment, failure);
        else if (assignment->team->rank[TEAM_WORLD] == 0)
            worker->print(state, stdout, failure);
    }
    if (worker->close)
        worker->close(state);
}

int worker_main(const Worker *worker, void *state, int argc, char **argv)
{
    double before = clock_seconds();
    Team team;
    Failure failure = {.status = STATUS_DONE};
    team_start(&team, worker->threads, &argc, &argv);
    /* A simulator swaps the clock for its own, which starts at zero, in between. */
    double starting_seconds = fmax(0, clock_seconds() - before);
    Assignment assignment = {.team = &team, .started = team_seconds() - starting_seconds};
    bool parsed = parse(worker, &assignment, argc, argv, &failure);
    if (team_agree(&team, parsed, &failure) && parsed) {
        bool wants_help = ((const WorkerSettings *)assignment.settings)->help;
        if (wants_help && team.rank[TEAM_WORLD] == 0)
            print_help(worker, argv[0]);
        if (!wants_help && copies_form_team(&team, &failure))
            work(worker, state, &assignment, &failure);
    }
    int status = failure_report(&failure);
    free(assignment.settings);
    team_stop(&team);
    return status;
}
