/* Orders CPUs so that any first n of them follow a placement. */
#ifndef RAFTER_CPU_PLACEMENT_H
#define RAFTER_CPU_PLACEMENT_H

#include "drivers/node/settings.h"
#include "drivers/node/topology.h"

typedef struct {
    hwloc_obj_t cpus[MOST_SEATS];
    int count;     /* every CPU that the placement may use */
    int preferred; /* how many of them it uses when no thread count is given */
} CpuOrder;

void cpu_order_make(hwloc_topology_t topology, hwloc_const_cpuset_t allowed, Placement placement,
                    CpuOrder *order);

#endif
