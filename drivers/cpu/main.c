/* The CPU worker: rafter-cpu with the serial team, rafter-hybrid with the MPI one. */
#include <stdlib.h>

#include "drivers/cpu/budget.h"
#include "drivers/cpu/execute.h"
#include "drivers/cpu/plan_print.h"
#include "drivers/cpu/suite.h"

/* The first is the default. */
#define CPU_SUITES(ROW) ROW(roofs) ROW(memory) ROW(measure) ROW(loops)

#define DECLARE(name) extern const CpuSuite name##_stages;
#define ADDRESS(name) &name##_stages.worker,
CPU_SUITES(DECLARE)
extern const UnstagedSuite cores_unstaged;

typedef struct {
    const Team *team;
    Node node;
    Plan plan;
    const UnstagedSuite *unstaged; /* or NULL */
    void *unstaged_state;
} CpuWork;

static bool plan(void *state, const Assignment *assignment, Failure *failure)
{
    CpuWork *work = state;
    const CpuSettings *settings = assignment->settings;
    const Team *team = work->team = assignment->team;
    if (assignment->suite == &cores_unstaged.worker) {
        work->unstaged = &cores_unstaged;
        work->unstaged_state = calloc(1, work->unstaged->state_bytes);
        if (!work->unstaged_state)
            abort();
        return work->unstaged->plan(work->unstaged_state, &work->node, settings, team, failure);
    }
    if (!node_open(&work->node, settings->threads, (Placement)settings->placement, team, failure) ||
        !plan_make(&work->plan, &work->node, settings, ((const CpuSuite *)assignment->suite)->plan, team,
                   failure))
        return false;
    budget_share_out(&work->plan);
    return team_agree(team, settings->worker.dry_run || node_can_pin(&work->node, failure), failure);
}

static bool print(void *state, FILE *out, Failure *failure)
{
    const CpuWork *work = state;
    usage_print(&work->node.usage, out);
    if (work->unstaged)
        work->unstaged->print(work->unstaged_state, out);
    else
        plan_print(&work->plan, work->team, out);
    return true;
}

static bool measure(void *state, Writer *writer, Failure *failure)
{
    CpuWork *work = state;
    if (work->unstaged)
        return work->unstaged->measure(work->unstaged_state, writer, failure);
    return execute_plan(&work->plan, work->team, writer, failure);
}

static void finish(void *state)
{
    CpuWork *work = state;
    free(work->unstaged_state);
    plan_free(&work->plan);
    node_close(&work->node);
}

int main(int argc, char **argv)
{
    static const WorkerSuite *const suites[] = {CPU_SUITES(ADDRESS)(&cores_unstaged.worker), NULL};
    static const Worker worker = {
        .purpose = "Measures this node's CPUs and memory, and writes samples for rafter fit.",
        .threads = TEAM_MANY_THREADS,
        .suites = suites,
        .plan = plan,
        .print = print,
        .measure = measure,
        .close = finish};
    return worker_main(&worker, &(CpuWork){0}, argc, argv);
}
