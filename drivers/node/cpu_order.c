/* The placements, as orders over the allowed CPUs. */
#include "drivers/node/cpu_order.h"

static hwloc_obj_t next_allowed(hwloc_topology_t topology, hwloc_const_cpuset_t set, hwloc_obj_t previous)
{
    return hwloc_get_next_obj_inside_cpuset_by_type(topology, set, HWLOC_OBJ_PU, previous);
}

static int overlap(hwloc_const_cpuset_t a, hwloc_const_cpuset_t b)
{
    int count = 0;
    for (int cpu = hwloc_bitmap_first(a); cpu >= 0; cpu = hwloc_bitmap_next(a, cpu))
        count += hwloc_bitmap_isset(b, (unsigned)cpu);
    return count;
}

/* Descends to a CPU in `open`, at each level through the child that holds the fewest taken CPUs. */
static hwloc_obj_t emptiest_cpu(hwloc_obj_t object, hwloc_const_cpuset_t open, hwloc_const_cpuset_t taken)
{
    while (object && object->type != HWLOC_OBJ_PU) {
        hwloc_obj_t emptiest = NULL;
        int fewest = 0;
        for (hwloc_obj_t child = object->first_child; child; child = child->next_sibling) {
            int count = overlap(child->cpuset, taken);
            if (hwloc_bitmap_intersects(child->cpuset, open) && (!emptiest || count < fewest)) {
                emptiest = child;
                fewest = count;
            }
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
        while (order->count < MOST_SEATS && (cpu = emptiest_cpu(hwloc_get_root_obj(topology), open, taken))) {
            order->cpus[order->count++] = cpu;
            hwloc_bitmap_set(taken, cpu->os_index);
            hwloc_bitmap_andnot(open, open, own_unit(topology, cpu, placement)->cpuset);
        }
        if (before == 0)
            order->preferred = order->count;
    } while (order->count > before && placement != PLACEMENT_L2);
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
