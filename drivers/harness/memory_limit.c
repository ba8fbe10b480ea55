/* Reads the memory limits that Linux puts on a process. */
#include "drivers/harness/memory_limit.h"

#include <sys/resource.h>

static uint64_t smaller(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

/* C libraries differ in the type of a resource. */
static uint64_t rlimit_room(const char *root, unsigned char resource, const char *counter)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
        return UINT64_MAX;
    uint64_t used = kernel_counter(root, "proc/self/status", counter);
    return limit.rlim_cur - (used == UINT64_MAX ? 0 : smaller(used, limit.rlim_cur));
}

uint64_t memory_allowed(const char *root)
{
    uint64_t available = kernel_counter(root, "proc/meminfo", "MemAvailable:");
    /* Kernels before 3.14, which the XK6 runs, do not estimate it. */
    if (available == UINT64_MAX)
        available = kernel_counter(root, "proc/meminfo", "MemFree:");
    uint64_t limits =
        smaller(rlimit_room(root, RLIMIT_AS, "VmSize:"), rlimit_room(root, RLIMIT_DATA, "VmData:"));
    return smaller(smaller(available, cgroup_memory_room(root)), limits);
}
