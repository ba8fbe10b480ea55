/* The MPI worker, rafter-mpi. */
#include <math.h>

#include "drivers/harness/worker_main.h"
#include "drivers/mpi/survey.h"

/* With the root of the seconds, this gives a curve 20 more sizes in 4 s and 40 in 16 s. */
#define EXTRA_SIZES_FACTOR 10

typedef struct {
    double started;
    bool has_layout;
    Layout layout;
    MpiPlan plan;
} MpiWork;

static bool plan(void *state, const Assignment *assignment, Failure *failure)
{
    MpiWork *work = state;
    MpiSettings *settings = assignment->settings;
    if (assignment->team->size[TEAM_WORLD] == 1)
        return fail(failure, STATUS_UNAVAILABLE, "messages need two ranks or more, and only one was started");
    if (settings->extra_sizes < 0)
        settings->extra_sizes =
            (int)fmin(EXTRA_SIZES_FACTOR * sqrt(settings->worker.seconds), MOST_EXTRA_SIZES);
    work->started = assignment->started;
    work->has_layout = true;
    layout_open(&work->layout, assignment->team);
    return mpi_plan_make(&work->plan, &work->layout, settings, failure);
}

static bool print(void *state, FILE *out, Failure *failure)
{
    mpi_plan_print(&((const MpiWork *)state)->plan, out);
    return true;
}

static bool measure(void *state, Writer *writer, Failure *failure)
{
    const MpiWork *work = state;
    return survey_run(&work->plan, work->started, writer, failure);
}

static void finish(void *state)
{
    MpiWork *work = state;
    if (work->has_layout)
        layout_close(&work->layout);
}

int main(int argc, char **argv)
{
    static const MpiSettings unset = {.extra_sizes = -1};
    static const WorkerSuite suite = {MESSAGE_SUITE, mpi_options, sizeof unset, &unset}, *const suites[] = {
                                                                                             &suite, NULL};
    static const Worker worker = {
        .launcher = "mpirun -n RANKS ",
        .purpose = "Measures messages within and between nodes, and writes samples for rafter fit.",
        .threads = TEAM_ONE_THREAD,
        .suites = suites,
        .plan = plan,
        .print = print,
        .measure = measure,
        .close = finish};
    return worker_main(&worker, &(MpiWork){0}, argc, argv);
}
