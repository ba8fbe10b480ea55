/* Numbers the nodes and splits communicators. */
#include "drivers/mpi/layout.h"

#include <sched.h>

#include "common/cgroup.h"

static int world_reduce(int value, MPI_Op operation)
{
    int result = 0;
    MPI_Allreduce(&value, &result, 1, MPI_INT, operation, MPI_COMM_WORLD);
    return result;
}

static bool is_crowded(MPI_Comm node, int ranks)
{
    cpu_set_t own, all;
    /* It fails only on a machine with more CPUs than the set holds. */
    if (sched_getaffinity(0, sizeof own, &own) != 0)
        for (size_t cpu = 0; cpu < CPU_SETSIZE; cpu++)
            CPU_SET(cpu, &own);
    MPI_Allreduce(&own, &all, sizeof own, MPI_BYTE, MPI_BOR, node);
    return cgroup_busy_cpus(cgroup_cpu_quota(""), CPU_COUNT(&all)) < ranks;
}

void layout_open(Layout *layout, const Team *team)
{
    int local = team->rank[TEAM_NODE], ranks = team->size[TEAM_NODE], leads = local == 0;
    *layout = (Layout){.team = team};
    MPI_Comm node, dealt;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
    MPI_Scan(&leads, &layout->node, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    layout->node--;
    MPI_Bcast(&layout->node, 1, MPI_INT, 0, node);
    layout->nodes = world_reduce(leads, MPI_SUM);
    layout->fewest_ranks = world_reduce(ranks, MPI_MIN);
    layout->most_ranks = world_reduce(ranks, MPI_MAX);
    layout->fullest_node = world_reduce(ranks == layout->most_ranks ? layout->node : layout->nodes, MPI_MIN);
    layout->crowded_nodes = world_reduce(is_crowded(node, ranks) && leads, MPI_SUM);
    MPI_Comm_free(&node);
    MPI_Comm_split(MPI_COMM_WORLD, 0, local * layout->nodes + layout->node, &dealt);
    MPI_Comm_rank(dealt, &layout->dealt_position);
    MPI_Comm_free(&dealt);
}

void layout_close(Layout *layout)
{
    for (Group *group = layout->groups; group < layout->groups + layout->group_count; group++)
        if (group->communicator != MPI_COMM_NULL)
            MPI_Comm_free(&group->communicator);
}

static bool is_member(const Layout *layout, GroupKind kind, int count)
{
    if (kind == GROUP_SPREAD)
        return layout->dealt_position < count;
    return layout->team->rank[TEAM_NODE] < count &&
           (kind == GROUP_BETWEEN || layout->node == layout->fullest_node);
}

const Group *layout_group(Layout *layout, GroupKind kind, int count)
{
    Group *group = layout->groups;
    for (; group < layout->groups + layout->group_count; group++)
        if (group->kind == kind && group->count == count)
            return group;
    layout->group_count++;
    *group = (Group){.kind = kind, .count = count};
    MPI_Comm_split(MPI_COMM_WORLD, is_member(layout, kind, count) ? 0 : MPI_UNDEFINED, layout->dealt_position,
                   &group->communicator);
    if (group->communicator == MPI_COMM_NULL)
        return group;
    MPI_Comm_rank(group->communicator, &group->rank);
    MPI_Comm_size(group->communicator, &group->size);
    /* In the dealt order, each ring between nodes is a run of consecutive ranks. */
    int length = kind == GROUP_BETWEEN ? layout->nodes : group->size, place = group->rank % length;
    group->left = group->rank - place + (place + length - 1) % length;
    group->right = group->rank - place + (place + 1) % length;
    return group;
}
