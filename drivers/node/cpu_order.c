/* The placements, as orders over the allowed CPUs. */
#include "drivers/node/cpu_order.h"

#include <stdint.h>

static hwloc_obj_t next_allowed(hwloc_topology_t topology, hwloc_const_cpuset_t set, hwloc_obj_t previous)
{
    return hwloc_get_next_obj_inside_cpuset_by_type(topology, set, HWLOC_OBJ_PU, previous);
}

/* While CPUs are dealt, each object's user data counts those that were taken below it. */
static uintptr_t taken_below(hwloc_obj_t object)
{
    return (uintptr_t)object->userdata;
}

static void count_taken(hwloc_obj_t cpu, bool is_taken)
{
    for (hwloc_obj_t object = cpu; object; object = object->parent)
        object->userdata = is_taken ? (void *)(taken_below(object) + 1) : NULL;
}

/* Descends to a CPU in `open`, at each level through the child that holds the fewest taken CPUs. */
static hwloc_obj_t emptiest_cpu(hwloc_obj_t object, hwloc_const_cpuset_t open)
{
    while (object && object->type != HWLOC_OBJ_PU) {
        hwloc_obj_t emptiest = NULL;
        /* Comparing sets is what costs, so children are tried by rising count. */
        for (uintptr_t count = 0, next = 0; !emptiest && count != UINTPTR_MAX; count = next) {
            next = UINTPTR_MAX;
            for (hwloc_obj_t *child = object->children; !emptiest && child < object->children + object->arity;
                 child++)
                if (taken_below(*child) > count && taken_below(*child) < next)
                    next = taken_below(*child);
                else if (taken_below(*child) == count && hwloc_bitmap_intersects((*child)->cpuset, open))
                    emptiest = *child;
        }
        object = emptiest;
    }
    return object;
}

/* What `cpu` keeps to itself while other such units are still empty. */
static hwloc_obj_t own_unit(hwloc_topology_t topology, hwloc_obj_t cpu, Placement placement)
{
    hwloc_obj_t unit = placement == PLACEMENT_L2 ? topology_cache(cpu, 2) : NULL;
    if (!unit)
        unit = hwloc_get_ancestor_obj_by_type(topology, HWLOC_OBJ_CORE, cpu);
    return unit ? unit : cpu;
}

/* Deals CPUs round the machine in laps. A lap gives each core, or each L2, one more thread. */
static void deal(hwloc_topology_t topology, hwloc_const_cpuset_t allowed, Placement placement,
                 CpuOrder *order)
{
    hwloc_cpuset_t open = hwloc_bitmap_alloc(), taken = hwloc_bitmap_alloc();
    int before = 0;
    do {
        before = order->count;
        hwloc_bitmap_andnot(open, allowed, taken);
        hwloc_obj_t cpu = NULL;
        while (order->count < MOST_SEATS && (cpu = emptiest_cpu(hwloc_get_root_obj(topology), open))) {
            count_taken(cpu, true);
            order->cpus[order->count++] = cpu;
            hwloc_bitmap_set(taken, cpu->os_index);
            hwloc_bitmap_andnot(open, open, own_unit(topology, cpu, placement)->cpuset);
        }
        if (before == 0)
            order->preferred = order->count;
    } while (order->count > before && placement != PLACEMENT_L2);
    for (int i = 0; i < order->count; i++)
        count_taken(order->cpus[i], false);
    hwloc_bitmap_free(open);
    hwloc_bitmap_free(taken);
}

void cpu_order_make(hwloc_topology_t topology, hwloc_const_cpuset_t allowed, Placement placement,
                    CpuOrder *order)
{
    order->count = 0;
    if (placement == PLACEMENT_COMPACT) {
        for (hwloc_obj_t cpu = NULL;
             order->count < MOST_SEATS && (cpu = next_allowed(topology, allowed, cpu));)
            order->cpus[order->count++] = cpu;
    } else {
        deal(topology, allowed, placement, order);
    }
    if (placement == PLACEMENT_COMPACT || placement == PLACEMENT_SPREAD)
        order->preferred = order->count;
}
