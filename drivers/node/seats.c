/* Seats threads, and describes ranks whose CPUs overlap or are too few. */
#include "drivers/node/seats.h"

#include <limits.h>

#include "drivers/node/cpu_order.h"

/* Lists the ranks that have `rank`'s mask, in order, and returns how many there are. */
static int sharers(const Node *node, const hwloc_cpuset_t *masks, int rank, int *ranks)
{
    int count = 0;
    for (int other = 0; other < node->ranks; other++)
        if (hwloc_bitmap_isequal(masks[other], masks[rank]))
            ranks[count++] = other;
    return count;
}

int seating_default_threads(const Node *node, const hwloc_cpuset_t *masks, Placement placement)
{
    CpuOrder order;
    int ranks[MOST_SEATS];
    placement_order(node, masks[node->rank], placement, &order);
    int count = sharers(node, masks, node->rank, ranks);
    return count > 0 && order.preferred > count ? order.preferred / count : 1;
}

/* Each of the ranks gets neighbouring CPUs, so that its threads share a NUMA domain where they can. */
static void seat_group(Node *node, const CpuOrder *order, const int *ranks, int rank_count)
{
    Seat *seats = node->seats + node->seat_count;
    int count = rank_count * node->threads_per_rank;
    for (int i = 0; i < count; i++)
        seats[i].cpu = order->cpus[i % order->count];
    for (int i = 0; i < count; i++) {
        int before = 0;
        for (int j = 0; j < count; j++)
            before += seats[j].cpu == seats[i].cpu
                          ? j < i
                          : seats[j].cpu->logical_index < seats[i].cpu->logical_index;
        seats[i].owner = ranks[before / node->threads_per_rank];
    }
    node->seat_count += count;
}

static void note_shared_seats(Node *node)
{
    for (const Seat *seat = node->seats; seat < node->seats + node->seat_count; seat++)
        for (const Seat *earlier = node->seats; earlier < seat; earlier++)
            if (earlier->cpu == seat->cpu && earlier->owner != seat->owner) {
                snprintf(node->binding_note, sizeof node->binding_note,
                         "ranks %d and %d of the node overlap on CPU %u, so their results are too low; check "
                         "the launcher's binding",
                         earlier->owner, seat->owner, seat->cpu->os_index);
                return;
            }
}

bool seating_assign(Node *node, const hwloc_cpuset_t *masks, Placement placement, Failure *failure)
{
    int threads = node->threads_per_rank, ranks[MOST_SEATS];
    if (threads > MOST_SEATS / node->ranks)
        return fail(failure, STATUS_BAD_INPUT, "at most %d threads fit on a node", MOST_SEATS);
    for (int rank = 0; rank < node->ranks; rank++) {
        int count = sharers(node, masks, rank, ranks);
        if (count == 0 || ranks[0] != rank)
            continue;
        CpuOrder order;
        char cpus[200];
        placement_order(node, masks[rank], placement, &order);
        hwloc_bitmap_list_snprintf(cpus, sizeof cpus, masks[rank]);
        if (order.count == 0 || (node->ranks == 1 && threads > order.count))
            return fail(failure, STATUS_BAD_INPUT,
                        "%d threads do not fit: this placement has room for %d on the allowed CPUs (%s)",
                        threads, order.count, cpus);
        if (threads > order.count)
            snprintf(node->binding_note, sizeof node->binding_note,
                     "rank %d of the node has fewer CPUs (%s) than its %d threads, so its results are too "
                     "low; check the launcher's binding",
                     rank, cpus, threads);
        else if (count * threads > order.count)
            snprintf(node->binding_note, sizeof node->binding_note,
                     "%d ranks of %d threads overlap on the same CPUs (%s), so their results are too low; "
                     "check the rank count and the launcher's binding",
                     count, threads, cpus);
        seat_group(node, &order, ranks, count);
    }
    if (!node->binding_note[0])
        note_shared_seats(node);
    return true;
}
