/* Reads the limits of control groups, in both of their versions. */
#include "common/cgroup.h"

#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* One group's limit, or INFINITY. */
typedef double GroupLimit(const char *folder, bool is_version2);

uint64_t kernel_counter(const char *folder, const char *file, const char *name)
{
    char path[3 * PATH_MAX], line[256];
    snprintf(path, sizeof path, "%s/%s", folder, file);
    FILE *in = fopen(path, "re");
    uint64_t value = UINT64_MAX;
    while (in && value == UINT64_MAX && fgets(line, sizeof line, in)) {
        if (strncmp(line, name, strlen(name)) != 0)
            continue;
        char *start = line + strlen(name), *end = NULL;
        uint64_t number = strtoull(start, &end, 10);
        if (end != start)
            value = number * (strstr(end, "kB") ? 1024 : 1);
    }
    if (in)
        fclose(in);
    return value;
}

/* The file's number at `position`. No limit is written as "max" or as -1, and reads as INFINITY. */
static double limit_in(const char *folder, const char *file, int position)
{
    char path[3 * PATH_MAX], line[256] = "", *next = line;
    snprintf(path, sizeof path, "%s/%s", folder, file);
    FILE *in = fopen(path, "re");
    if (!in)
        return INFINITY;
    bool is_number = fgets(line, sizeof line, in) != NULL;
    fclose(in);
    long long number = -1;
    for (int i = 0; is_number && i <= position; i++) {
        const char *start = next;
        number = strtoll(start, &next, 10);
        is_number = next != start;
    }
    return is_number && number >= 0 ? (double)number : INFINITY;
}

/* Page cache can be reclaimed, so it counts as room. Above memory.high nothing is killed, but every page
 * that is touched stalls. */
static double memory_room(const char *folder, bool is_version2)
{
    double limit = is_version2 ? fmin(limit_in(folder, "memory.max", 0), limit_in(folder, "memory.high", 0))
                               : limit_in(folder, "memory.limit_in_bytes", 0);
    uint64_t used = kernel_counter(folder, "memory.stat", is_version2 ? "anon " : "total_rss ");
    return fmax(0, limit - (used == UINT64_MAX ? 0 : (double)used));
}

static double cpu_quota(const char *folder, bool is_version2)
{
    double time = limit_in(folder, is_version2 ? "cpu.max" : "cpu.cfs_quota_us", 0);
    double period = is_version2 ? limit_in(folder, "cpu.max", 1) : limit_in(folder, "cpu.cfs_period_us", 0);
    return time / period > 0 ? time / period : INFINITY;
}

/* Version 1 mounts several controllers together, as in "cpu,cpuacct". */
static bool lists(char *controllers, const char *controller)
{
    for (const char *name = NULL; (name = strsep(&controllers, ","));)
        if (strcmp(name, controller) == 0)
            return true;
    return false;
}

/* Walks from each of the process's groups up to the root. The lines are "number:controllers:group". */
static double tightest(const char *root, const char *controller, GroupLimit *limit_of)
{
    char line[PATH_MAX], folder[2 * PATH_MAX];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *in = fopen(line, "re");
    double limit = INFINITY;
    while (in && fgets(line, sizeof line, in)) {
        line[strcspn(line, "\n")] = '\0';
        char *group = line;
        strsep(&group, ":");
        char *controllers = strsep(&group, ":");
        bool is_version2 = controllers && !controllers[0];
        if (!group || !(is_version2 || lists(controllers, controller)))
            continue;
        for (char *cut = group + strlen(group); cut; cut = strrchr(group, '/')) {
            *cut = '\0';
            snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s%s", root, is_version2 ? "" : controller,
                     group);
            limit = fmin(limit, limit_of(folder, is_version2));
        }
    }
    if (in)
        fclose(in);
    return limit;
}

uint64_t cgroup_memory_room(const char *root)
{
    double room = tightest(root, "memory", memory_room);
    return isinf(room) ? UINT64_MAX : (uint64_t)room;
}

double cgroup_cpu_quota(const char *root)
{
    return tightest(root, "cpu", cpu_quota);
}

int cgroup_busy_cpus(double quota, int cpus)
{
    return (int)fmax(1, fmin(floor(quota), cpus));
}
