/* Finds the CPUs and memory that each rank is allowed, and seats the threads there. */
#include "drivers/node/node.h"

#include <math.h>
#include <omp.h>
#include <stdlib.h>

#include "drivers/harness/memory_limit.h"
#include "drivers/node/cpu_order.h"

enum { MASK_WORDS = 8192 / (8 * sizeof(unsigned long)) };

/* With OMP_PROC_BIND the runtime has bound this thread before main; its places keep the original mask. */
static void add_openmp_places(hwloc_cpuset_t mask)
{
    for (int place = 0; place < omp_get_num_places(); place++) {
        int cpus[MOST_SEATS], count = omp_get_place_num_procs(place);
        if (count > MOST_SEATS)
            continue;
        omp_get_place_proc_ids(place, cpus);
        for (int i = 0; i < count; i++)
            hwloc_bitmap_set(mask, (unsigned)cpus[i]);
    }
}

static void own_mask(const Node *node, unsigned long *words)
{
    hwloc_cpuset_t mask = hwloc_bitmap_alloc_full();
    if (node->is_real && hwloc_get_cpubind(node->topology, mask, HWLOC_CPUBIND_THREAD) == 0)
        add_openmp_places(mask);
    hwloc_bitmap_and(mask, mask, hwloc_topology_get_allowed_cpuset(node->topology));
    for (unsigned i = 0; i < MASK_WORDS; i++)
        words[i] = hwloc_bitmap_to_ith_ulong(mask, i);
    hwloc_bitmap_free(mask);
}

static bool mpi_allows(int threads, const Team *team, Failure *failure)
{
    return threads == 1 || !team->forbids_threads ||
           fail(failure, STATUS_UNAVAILABLE,
                "this MPI grants only MPI_THREAD_SINGLE, so a rank cannot run %d threads; give --threads 1 "
                "and a rank for each core",
                threads);
}

static int threads_that_fit(const Room *room, int rank, int threads)
{
    CpuOrder order;
    cpu_order_make(room->topology, room->masks[rank], room->placement, &order);
    return threads < order.count ? threads : order.count;
}

static bool seat_threads(Node *node, int threads, bool is_limit, Placement placement, const Team *team,
                         Failure *failure)
{
    unsigned long mine[MASK_WORDS], *words = calloc((size_t)node->ranks, sizeof mine);
    hwloc_cpuset_t masks[MOST_SEATS];
    if (!words)
        abort();
    own_mask(node, mine);
    team_gather(team, TEAM_NODE, mine, sizeof mine, words);
    for (int rank = 0; rank < node->ranks; rank++) {
        masks[rank] = hwloc_bitmap_alloc();
        for (unsigned i = 0; i < MASK_WORDS; i++)
            hwloc_bitmap_set_ith_ulong(masks[rank], i, words[(size_t)rank * MASK_WORDS + i]);
    }
    free(words);
    Room room = {node->topology, masks, node->ranks, placement,
                 -team_maximum(team, TEAM_NODE, node->is_real ? -cgroup_cpu_quota("") : -INFINITY)};
    int asked = threads;
    if (is_limit)
        threads = threads_that_fit(&room, node->rank, threads);
    int offered = threads ? threads : seats_offered(&room, node->rank);
    node->threads_per_rank = (int)-team_maximum(team, TEAM_WORLD, -offered);
    bool ok = team_agree(team,
                         mpi_allows(node->threads_per_rank, team, failure) &&
                             seats_assign(&node->seats, &room, node->threads_per_rank, failure),
                         failure);
    if (ok)
        node->usage = usage_find(&room, &node->seats, threads > 0 && threads == asked, team);
    for (int rank = 0; rank < node->ranks; rank++)
        hwloc_bitmap_free(masks[rank]);
    return ok;
}

static bool open_node(Node *node, int threads, bool is_limit, Placement placement, const Team *team,
                      Failure *failure)
{
    node->ranks = team->size[TEAM_NODE];
    node->rank = team->rank[TEAM_NODE];
    bool ok = node->ranks <= MOST_SEATS ||
              fail(failure, STATUS_BAD_INPUT, "at most %d ranks fit on a node", MOST_SEATS);
    if (!team_agree(team, ok && topology_load(&node->topology, 0, failure), failure))
        return false;
    node->is_real = hwloc_topology_is_thissystem(node->topology);
    uint64_t described = hwloc_get_root_obj(node->topology)->total_memory;
    double allowed = (double)(node->is_real || described == 0 ? memory_allowed("") : described);
    node->memory_allowed = (uint64_t)-team_maximum(team, TEAM_WORLD, -allowed);
    return seat_threads(node, threads, is_limit, placement, team, failure);
}

bool node_open(Node *node, int threads, Placement placement, const Team *team, Failure *failure)
{
    return open_node(node, threads, false, placement, team, failure);
}

bool node_open_within(Node *node, int most_threads, Placement placement, const Team *team, Failure *failure)
{
    return open_node(node, most_threads, true, placement, team, failure);
}

void node_close(Node *node)
{
    if (node->topology)
        hwloc_topology_destroy(node->topology);
}

void node_record(const Node *node, Writer *writer)
{
    record_begin(writer, "topology", NULL);
    record_text(writer, "device", DEVICE_CPU);
    topology_record(node->topology, node->seats.at[0].cpu, writer);
    record_number(writer, "threads", node->seats.count);
    record_number(writer, "ranks", node->ranks);
    usage_record(&node->usage, writer);
    record_end(writer);
}

bool node_can_pin(const Node *node, Failure *failure)
{
    return node->is_real || fail(failure, STATUS_BAD_INPUT,
                                 "threads cannot be pinned on the topology that HWLOC_XMLFILE or "
                                 "HWLOC_SYNTHETIC describes; unset it, or use --dry-run");
}
