/* The CPU worker: rafter-cpu with the serial team, rafter-hybrid with the MPI one. */
#include <stdlib.h>

#include "common/copies.h"
#include "drivers/cpu/execute.h"

static bool measure(Plan *plan, const Team *team, Failure *failure)
{
    static const char *const suites[] = {
        [CPU_SUITE_ROOFS] = "roofs", [CPU_SUITE_MEMORY] = "memory", [CPU_SUITE_MEASURE] = "measure"};
    const CpuSettings *settings = plan->settings;
    Writer writer = {0};
    bool ok = plan->node->is_real || fail(failure, STATUS_BAD_INPUT,
                                          "threads cannot be pinned on the topology that HWLOC_XMLFILE or "
                                          "HWLOC_SYNTHETIC describes; unset it, or use --dry-run");
    if (ok && team->rank[TEAM_WORLD] == 0)
        ok = writer_open(&writer, settings->out, team->host, suites[settings->suite], cpu_options, settings,
                         failure);
    ok = team_agree(team, ok, failure) && execute_plan(plan, team, &writer, failure);
    return writer_close(&writer, ok, failure) && ok;
}

static void run(int argc, char **argv, const Team *team, Failure *failure)
{
    CpuSettings settings = {0};
    bool speaks = team->rank[TEAM_WORLD] == 0;
    if (!team_agree(team, options_parse(cpu_options, argc, argv, &settings, failure), failure))
        return;
    if (settings.help) {
        if (speaks) {
            printf("Usage: %s [OPTION...]\nMeasures this node's CPUs and memory, and writes samples for "
                   "rafter fit.\n\n",
                   argv[0]);
            options_print_help(cpu_options, stdout);
        }
        return;
    }
    if (!copies_form_team(team, failure))
        return;
    Node node = {0};
    Plan plan = {0};
    if (node_open(&node, &settings, team, failure) && plan_make(&plan, &node, &settings, team, failure)) {
        if (!settings.dry_run)
            measure(&plan, team, failure);
        else if (speaks)
            plan_print(&plan, team, stdout);
    }
    plan_free(&plan);
    node_close(&node);
}

int main(int argc, char **argv)
{
    Team team;
    Failure failure = {.status = STATUS_DONE};
    team_start(&team, TEAM_MANY_THREADS, &argc, &argv);
    run(argc, argv, &team, &failure);
    int status = failure_report(&failure);
    team_stop(&team);
    return status;
}
