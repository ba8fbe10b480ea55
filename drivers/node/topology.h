/* The hardware as hwloc describes it. */
#ifndef RAFTER_DRIVERS_NODE_TOPOLOGY_H
#define RAFTER_DRIVERS_NODE_TOPOLOGY_H

#include <hwloc.h>

#include "common/writer.h"

enum { CACHE_LEVELS = 4, MOST_SEATS = 4096 };

/* This machine's, or the one in HWLOC_XMLFILE or HWLOC_SYNTHETIC, with hwloc's `flags`. If it is set, destroy
 * it whatever this returns. */
bool topology_load(hwloc_topology_t *topology, unsigned long flags, Failure *failure);

/* The data or unified cache of that level (1 is L1) above `cpu`, or NULL. */
hwloc_obj_t topology_cache(hwloc_obj_t cpu, int level);

/* Adds the hardware's facts, as `cpu` sees them, to an open record. */
void topology_record(hwloc_topology_t topology, hwloc_obj_t cpu, Writer *writer);

/* The processor's name, or NULL. */
const char *topology_model(hwloc_obj_t cpu);

#endif
