/* The limits that this process's control groups put on it. `root` goes before /proc and /sys: "" except in
 * tests. */
#ifndef RAFTER_COMMON_CGROUP_H
#define RAFTER_COMMON_CGROUP_H

#include <stdint.h>

/* The least room left in any enclosing group before it is killed or throttled. UINT64_MAX without a limit. */
uint64_t cgroup_memory_room(const char *root);

/* How many CPUs' worth of time it may take. INFINITY without a quota. */
double cgroup_cpu_quota(const char *root);

/* How many of `cpus` it can keep busy without being throttled, but at least one. */
int cgroup_busy_cpus(double quota, int cpus);

/* The number after `name` in a file of "name number" lines such as /proc/meminfo, or with an empty name the
 * file's first number. UINT64_MAX when there is none. */
uint64_t kernel_counter(const char *folder, const char *file, const char *name);

#endif
