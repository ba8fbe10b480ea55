/* Counts the cores that a run uses and those that it was offered. */
#include "drivers/node/usage.h"

#include <math.h>
#include <stdlib.h>

#include "common/slurm_list.h"

static const char *const limit_names[] = {[LIMIT_THREADS] = CORES_LIMIT_THREADS,
                                          [LIMIT_PLACEMENT] = CORES_LIMIT_PLACEMENT,
                                          [LIMIT_RANKS] = CORES_LIMIT_RANKS,
                                          [LIMIT_AFFINITY] = CORES_LIMIT_AFFINITY,
                                          [LIMIT_QUOTA] = CORES_LIMIT_QUOTA};

/* Where hwloc knows no cores, each CPU counts as one. */
static int cores_of(hwloc_topology_t topology, hwloc_const_cpuset_t cpus)
{
    int depth = hwloc_get_type_or_below_depth(topology, HWLOC_OBJ_CORE), count = 0;
    for (hwloc_obj_t core = NULL; (core = hwloc_get_next_obj_by_depth(topology, depth, core));)
        count += hwloc_bitmap_intersects(core->cpuset, cpus);
    return count;
}

/* Slurm counts hardware threads, and may not confine a job to its own. Other batch systems are known only by
 * the cpuset that they make. */
static int cores_offered(hwloc_topology_t topology)
{
    hwloc_const_cpuset_t cpuset = hwloc_topology_get_topology_cpuset(topology);
    long cores = cores_of(topology, cpuset), cpus = hwloc_bitmap_weight(cpuset);
    long job_cpus = slurm_list("SLURM_JOB_CPUS_PER_NODE", 1, 1).least;
    bool in_job = job_cpus > 0 || getenv("PBS_JOBID") || getenv("LSB_JOBID");
    if (in_job && job_cpus == 0)
        return (int)cores;
    /* The usual topology leaves out what lies outside the cpuset. */
    hwloc_topology_t whole = NULL;
    if (!hwloc_bitmap_isequal(cpuset, hwloc_topology_get_complete_cpuset(topology)) &&
        topology_load(&whole, HWLOC_TOPOLOGY_FLAG_INCLUDE_DISALLOWED, &(Failure){0})) {
        cores = cores_of(whole, hwloc_topology_get_topology_cpuset(whole));
        cpus = hwloc_bitmap_weight(hwloc_topology_get_topology_cpuset(whole));
    }
    if (whole)
        hwloc_topology_destroy(whole);
    return (int)(in_job && job_cpus < cpus ? job_cpus * cores / cpus : cores);
}

static Usage own_usage(const Room *room, const Seats *seats, bool are_counted)
{
    hwloc_cpuset_t cpus = hwloc_bitmap_alloc();
    for (int seat = 0; seat < seats->count; seat++)
        hwloc_bitmap_set(cpus, seats->at[seat].cpu->os_index);
    bool overlap = hwloc_bitmap_weight(cpus) < seats->count;
    Usage usage = {cores_of(room->topology, cpus), cores_offered(room->topology), room->quota, LIMIT_RANKS};
    for (int rank = 0; rank < room->ranks; rank++)
        hwloc_bitmap_or(cpus, cpus, room->masks[rank]);
    int allowed = cores_of(room->topology, cpus);
    hwloc_bitmap_free(cpus);

    if (usage.cores_offered < usage.cores_used)
        usage.cores_offered = usage.cores_used;
    if (room->quota < (are_counted ? usage.cores_used : allowed))
        usage.limit = LIMIT_QUOTA;
    else if (are_counted && !overlap)
        usage.limit = LIMIT_THREADS;
    /* Of two causes, the one that costs more cores. */
    else if (allowed * allowed <= usage.cores_offered * usage.cores_used || overlap)
        usage.limit = LIMIT_AFFINITY;
    else if (room->placement == PLACEMENT_L2)
        usage.limit = LIMIT_PLACEMENT;
    return usage;
}

static double share_of(const Usage *usage)
{
    return fmin(usage->cores_used, usage->quota) / usage->cores_offered;
}

Usage usage_find(const Room *room, const Seats *seats, bool are_counted, const Team *team)
{
    bool leads = team->rank[TEAM_NODE] == 0;
    Usage own = leads ? own_usage(room, seats, are_counted) : (Usage){0};
    double share = leads ? share_of(&own) : INFINITY, least = -team_maximum(team, TEAM_WORLD, -share);
    int rank = team->rank[TEAM_WORLD];
    if (team_maximum(team, TEAM_WORLD, share == least ? rank : -1) != rank)
        own = (Usage){0};
    /* One statement each, since the order of an initializer's calls is open. */
    own.cores_used = (int)team_maximum(team, TEAM_WORLD, own.cores_used);
    own.cores_offered = (int)team_maximum(team, TEAM_WORLD, own.cores_offered);
    own.quota = team_maximum(team, TEAM_WORLD, own.quota);
    own.limit = (UsageLimit)team_maximum(team, TEAM_WORLD, own.limit);
    return own;
}

void usage_record(const Usage *usage, Writer *writer)
{
    record_number(writer, "cores_used", usage->cores_used);
    record_number(writer, "cores_offered", usage->cores_offered);
    if (isfinite(usage->quota))
        record_number(writer, "quota", usage->quota);
    record_text(writer, "cores_limit", share_of(usage) < 1 ? limit_names[usage->limit] : "none");
}

void usage_print(const Usage *usage, FILE *out)
{
    if (share_of(usage) < 1)
        fprintf(out, "  cores: %d of the %d offered, limited by %s\n", usage->cores_used,
                usage->cores_offered, limit_names[usage->limit]);
}
