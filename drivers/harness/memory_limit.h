/* How much memory this process may use without being killed or swapping. */
#ifndef RAFTER_MEMORY_LIMIT_H
#define RAFTER_MEMORY_LIMIT_H

#include "common/cgroup.h"

/* The least of the node's available memory, the room left in every enclosing cgroup, and the address-space
 * and data limits. `root` goes before /proc and /sys: "" except in tests. */
uint64_t memory_allowed(const char *root);

#endif
