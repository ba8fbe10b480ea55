/* The solver as a worker: rafter-lbm with the serial team, rafter-lbm-mpi with the MPI one. */
#include <errno.h>
#include <string.h>

#include "common/size.h"
#include "drivers/harness/worker_main.h"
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
    for (const Seat *seat = node->seats.at; seat < node->seats.at + node->seats.count; seat++)
        if (seat->owner == node->rank &&
            hwloc_set_cpubind(node->topology, seat->cpu->cpuset, HWLOC_CPUBIND_THREAD))
            return fail(failure, STATUS_FAILED, "cannot pin a rank to CPU %u: %s", seat->cpu->os_index,
                        strerror(errno));
    return true;
}

typedef struct {
    const Team *team;
    const LbmSettings *settings;
    Node node;
    Block block;
} LbmWork;

static bool plan(void *state, const Assignment *assignment, Failure *failure)
{
    LbmWork *work = state;
    const Team *team = work->team = assignment->team;
    const LbmSettings *settings = work->settings = assignment->settings;
    return decompose(&work->block, settings->cells, team, failure) &&
           node_open(&work->node, 1, PLACEMENT_CORES, team, failure) &&
           team_agree(team,
                      check_memory(&work->node, &work->block, failure) &&
                          (settings->worker.dry_run ||
                           (node_can_pin(&work->node, failure) && pin(&work->node, failure))),
                      failure);
}

static bool print(void *state, FILE *out, Failure *failure)
{
    const LbmWork *work = state;
    const int *ranks = work->block.ranks;
    fprintf(out, "%dx%dx%d ranks, %d per node, each with %d^3 cells in %s\n", ranks[0], ranks[1], ranks[2],
            work->node.ranks, work->settings->cells, size_text((double)lattice_bytes(&work->block)).text);
    return true;
}

static bool measure(void *state, Writer *writer, Failure *failure)
{
    const LbmWork *work = state;
    node_record(&work->node, writer);
    if (work->node.seats.binding_note[0])
        record_note(writer, "On %s, %s.", work->team->host, work->node.seats.binding_note);
    return timing_run(&work->block, work->settings, work->team, writer, failure);
}

static void finish(void *state)
{
    node_close(&((LbmWork *)state)->node);
}

int main(int argc, char **argv)
{
    static const WorkerSuite suite = {"lbm", lbm_options, sizeof(LbmSettings), NULL}, *const suites[] = {
                                                                                          &suite, NULL};
    static const Worker worker = {
        .purpose = "Times a D3Q19 solver, and writes samples for rafter validate --samples.",
        .threads = TEAM_ONE_THREAD,
        .suites = suites,
        .plan = plan,
        .print = print,
        .measure = measure,
        .close = finish};
    return worker_main(&worker, &(LbmWork){0}, argc, argv);
}
