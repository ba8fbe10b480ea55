/* The solver as a worker: rafter-lbm with the serial team, rafter-lbm-mpi with the MPI one. */
#include <errno.h>
#include <string.h>

#include "common/copies.h"
#include "common/size.h"
#include "drivers/lbm/timing.h"
#include "drivers/node/node.h"

/* The largest divisor of `count` whose `power` does not exceed it. */
static int root_divisor(int count, int power)
{
    int best = 1;
    for (int divisor = 2; divisor * divisor * (power == 3 ? divisor : 1) <= count; divisor++)
        best = count % divisor == 0 ? divisor : best;
    return best;
}

/* As in the model, a node's ranks lie in a row along the first axis. The nodes form a grid near a cube. */
static bool decompose(Block *block, int cells, const Team *team, Failure *failure)
{
    int per_node = team->size[TEAM_NODE], rank = team->rank[TEAM_WORLD], ranks = team->size[TEAM_WORLD];
    bool is_even =
        team_maximum(team, TEAM_WORLD, per_node) == per_node && rank % per_node == team->rank[TEAM_NODE];
    if (!team_agree(team,
                    is_even ||
                        fail(failure, STATUS_BAD_INPUT,
                             "the solver needs the same number of consecutive ranks on every node; check the "
                             "launcher's mapping"),
                    failure))
        return false;
    int z = root_divisor(ranks / per_node, 3), y = root_divisor(ranks / per_node / z, 2);
    *block = (Block){.cells = {cells, cells, cells}, .ranks = {ranks / y / z, y, z}, .rank = rank};
    return true;
}

static bool check_memory(const Node *node, const Block *block, Failure *failure)
{
    double bytes = (double)lattice_bytes(block) * node->ranks;
    return bytes <= 0.8 * (double)node->memory_allowed ||
           fail(failure, STATUS_BAD_INPUT,
                "the lattices take %s per node, too much of the %s allowed; use fewer --cells",
                size_text(bytes).text, size_text((double)node->memory_allowed).text);
}

/* The seat is the one that the CPU worker gives a rank with one thread. */
static bool pin(const Node *node, Failure *failure)
{
    if (!node->is_real)
        return fail(failure, STATUS_BAD_INPUT,
                    "the solver needs the real topology; unset HWLOC_XMLFILE and HWLOC_SYNTHETIC");
    for (const Seat *seat = node->seats; seat < node->seats + node->seat_count; seat++)
        if (seat->owner == node->rank &&
            hwloc_set_cpubind(node->topology, seat->cpu->cpuset, HWLOC_CPUBIND_THREAD))
            return fail(failure, STATUS_FAILED, "cannot pin a rank to CPU %u: %s", seat->cpu->os_index,
                        strerror(errno));
    return true;
}

static void measure(const Node *node, const Block *block, const LbmSettings *settings, const Team *team,
                    Failure *failure)
{
    Writer writer = {0};
    bool ok = pin(node, failure) && (block->rank > 0 || writer_open(&writer, settings->out, team->host, "lbm",
                                                                    lbm_options, settings, failure));
    ok = team_agree(team, ok, failure);
    if (ok) {
        node_record(node, &writer);
        if (node->binding_note[0])
            record_note(&writer, "On %s, %s.", team->host, node->binding_note);
        ok = timing_run(block, settings, team, &writer, failure);
    }
    writer_close(&writer, ok, failure);
}

static void solve(const LbmSettings *settings, const Team *team, Failure *failure)
{
    Node node = {0};
    Block block;
    if (copies_form_team(team, failure) && decompose(&block, settings->cells, team, failure) &&
        node_open(&node, &(CpuSettings){.threads = 1, .placement = PLACEMENT_CORES}, team, failure) &&
        team_agree(team, check_memory(&node, &block, failure), failure)) {
        if (!settings->dry_run)
            measure(&node, &block, settings, team, failure);
        else if (block.rank == 0)
            printf("%dx%dx%d ranks, %d per node, each with %d^3 cells in %s\n", block.ranks[0],
                   block.ranks[1], block.ranks[2], node.ranks, settings->cells,
                   size_text((double)lattice_bytes(&block)).text);
    }
    node_close(&node);
}

int main(int argc, char **argv)
{
    Team team;
    LbmSettings settings = {0};
    Failure failure = {.status = STATUS_DONE};
    team_start(&team, TEAM_ONE_THREAD, &argc, &argv);
    bool parsed = team_agree(&team, options_parse(lbm_options, argc, argv, &settings, &failure), &failure);
    if (parsed && !settings.help) {
        solve(&settings, &team, &failure);
    } else if (parsed && team.rank[TEAM_WORLD] == 0) {
        printf("Usage: %s [OPTION...]\nTimes a D3Q19 solver, and writes samples for rafter validate "
               "--samples.\n\n",
               argv[0]);
        options_print_help(lbm_options, stdout);
    }
    int status = failure_report(&failure);
    team_stop(&team);
    return status;
}
