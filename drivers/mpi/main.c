/* The MPI worker, rafter-mpi. */
#include <math.h>

#include "common/clock.h"
#include "common/copies.h"
#include "drivers/mpi/survey.h"

/* With the root of the seconds, this gives a curve 12 more sizes in 4 s and 24 in 16 s. */
#define EXTRA_SIZES_FACTOR 6

static void measure(const MpiPlan *plan, const Team *team, double started, Failure *failure)
{
    Writer writer = {0};
    bool ok = team->rank[TEAM_WORLD] != 0 || writer_open(&writer, plan->settings->out, team->host, "mpi",
                                                         mpi_options, plan->settings, failure);
    ok = team_agree(team, ok, failure) && survey_run(plan, started, &writer, failure);
    writer_close(&writer, ok, failure);
}

static bool has_partners(const Team *team, Failure *failure)
{
    return copies_form_team(team, failure) &&
           (team->size[TEAM_WORLD] > 1 ||
            fail(failure, STATUS_UNAVAILABLE, "messages need two ranks or more, and only one was started"));
}

static void run(int argc, char **argv, const Team *team, double started, Failure *failure)
{
    MpiSettings settings = {.extra_sizes = -1};
    bool speaks = team->rank[TEAM_WORLD] == 0;
    if (!team_agree(team, options_parse(mpi_options, argc, argv, &settings, failure), failure))
        return;
    if (settings.help && speaks) {
        printf(
            "Usage: mpirun -n RANKS %s [OPTION...]\nMeasures messages within and between nodes, and writes "
            "samples for rafter fit.\n\n",
            argv[0]);
        options_print_help(mpi_options, stdout);
    }
    if (settings.help || !has_partners(team, failure))
        return;
    if (settings.extra_sizes < 0)
        settings.extra_sizes = (int)fmin(EXTRA_SIZES_FACTOR * sqrt(settings.seconds), MOST_EXTRA_SIZES);
    Layout layout;
    MpiPlan plan;
    layout_open(&layout, team);
    if (mpi_plan_make(&plan, &layout, &settings, failure)) {
        if (!settings.dry_run)
            measure(&plan, team, started, failure);
        else if (speaks)
            mpi_plan_print(&plan, stdout);
    }
    layout_close(&layout);
}

int main(int argc, char **argv)
{
    double before = clock_seconds();
    Team team;
    Failure failure = {.status = STATUS_DONE};
    team_start(&team, TEAM_ONE_THREAD, &argc, &argv);
    /* A simulator swaps the clock for its own, which starts at zero, in between. */
    double starting_seconds = fmax(0, clock_seconds() - before);
    run(argc, argv, &team, team_seconds() - starting_seconds, &failure);
    int status = failure_report(&failure);
    team_stop(&team);
    return status;
}
