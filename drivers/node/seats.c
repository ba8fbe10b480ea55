/* Seats threads, and describes ranks whose CPUs overlap or are too few. */
#include "drivers/node/seats.h"

#include <limits.h>

#include "common/cgroup.h"
#include "drivers/node/cpu_order.h"

/* Lists the ranks that have `rank`'s mask, in order, and returns how many there are. */
static int sharers(const Room *room, int rank, int *ranks)
{
    int count = 0;
    for (int other = 0; other < room->ranks; other++)
        if (hwloc_bitmap_isequal(room->masks[other], room->masks[rank]))
            ranks[count++] = other;
    return count;
}

int seats_offered(const Room *room, int rank)
{
    CpuOrder order;
    int ranks[MOST_SEATS];
    cpu_order_make(room->topology, room->masks[rank], room->placement, &order);
    int count = sharers(room, rank, ranks);
    return cgroup_busy_cpus(room->quota / room->ranks, count > 0 ? order.preferred / count : 1);
}

/* Each of the ranks gets neighbouring CPUs, so that its threads share a NUMA domain where they can. */
static void seat_group(Seats *all, const CpuOrder *order, const int *ranks, int rank_count, int threads)
{
    Seat *seats = all->at + all->count;
    int count = rank_count * threads;
    for (int i = 0; i < count; i++)
        seats[i].cpu = order->cpus[i % order->count];
    for (int i = 0; i < count; i++) {
        int before = 0;
        for (int j = 0; j < count; j++)
            before += seats[j].cpu == seats[i].cpu
                          ? j < i
                          : seats[j].cpu->logical_index < seats[i].cpu->logical_index;
        seats[i].owner = ranks[before / threads];
    }
    all->count += count;
}

static void note_shared_seats(Seats *seats)
{
    for (const Seat *seat = seats->at; seat < seats->at + seats->count; seat++)
        for (const Seat *earlier = seats->at; earlier < seat; earlier++)
            if (earlier->cpu == seat->cpu && earlier->owner != seat->owner) {
                snprintf(seats->binding_note, sizeof seats->binding_note,
                         "ranks %d and %d of the node overlap on CPU %u, so their results are too low; check "
                         "the launcher's binding",
                         earlier->owner, seat->owner, seat->cpu->os_index);
                return;
            }
}

bool seats_assign(Seats *seats, const Room *room, int threads, Failure *failure)
{
    int ranks[MOST_SEATS];
    if (threads > MOST_SEATS / room->ranks)
        return fail(failure, STATUS_BAD_INPUT, "at most %d threads fit on a node", MOST_SEATS);
    for (int rank = 0; rank < room->ranks; rank++) {
        int count = sharers(room, rank, ranks);
        if (count == 0 || ranks[0] != rank)
            continue;
        CpuOrder order;
        char cpus[200];
        cpu_order_make(room->topology, room->masks[rank], room->placement, &order);
        hwloc_bitmap_list_snprintf(cpus, sizeof cpus, room->masks[rank]);
        if (order.count == 0 || (room->ranks == 1 && threads > order.count))
            return fail(failure, STATUS_BAD_INPUT,
                        "%d threads do not fit: this placement has room for %d on the allowed CPUs (%s)",
                        threads, order.count, cpus);
        if (threads > order.count)
            snprintf(seats->binding_note, sizeof seats->binding_note,
                     "rank %d of the node has fewer CPUs (%s) than its %d threads, so its results are too "
                     "low; check the launcher's binding",
                     rank, cpus, threads);
        else if (count * threads > order.count)
            snprintf(seats->binding_note, sizeof seats->binding_note,
                     "%d ranks of %d threads overlap on the same CPUs (%s), so their results are too low; "
                     "check the rank count and the launcher's binding",
                     count, threads, cpus);
        seat_group(seats, &order, ranks, count, threads);
    }
    if (!seats->binding_note[0])
        note_shared_seats(seats);
    if (!seats->binding_note[0] && seats->count > room->quota)
        snprintf(
            seats->binding_note, sizeof seats->binding_note,
            "a CPU quota of %g throttles the %d thread%s, so the results are unsteady and may be too low",
            room->quota, seats->count, seats->count == 1 ? "" : "s");
    return true;
}
