/* Gathers what tells kinds of nodes apart. */
#include "drivers/node/census.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "drivers/node/topology.h"

/* The kernel keeps a slightly different part of the memory on each node. */
#define SAME_NUMBER 0.01
enum { NUMBERS = 7 };
static const char *const names[NUMBERS] = {"packages",  "numa_nodes", "cores",  "threads",
                                           "dram.size", "l1.size",    "l2.size"};

typedef struct {
    char host[HOST_NAME_BYTES], model[128];
    double numbers[NUMBERS];
    bool leads_node;
} Entry;

static double cache_bytes(hwloc_obj_t cpu, int level)
{
    hwloc_obj_t cache = topology_cache(cpu, level);
    return cache ? (double)cache->attr->cache.size : 0;
}

static Entry own_entry(const Node *node, const Team *team)
{
    hwloc_topology_t topology = node->topology;
    hwloc_obj_t cpu = node->seats.at[0].cpu;
    Entry entry = {.leads_node = node->rank == 0,
                   .numbers = {hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_PACKAGE),
                               hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_NUMANODE),
                               hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_CORE), node->seats.count,
                               (double)hwloc_get_root_obj(topology)->total_memory, cache_bytes(cpu, 1),
                               cache_bytes(cpu, 2)}};
    const char *model = topology_model(cpu);
    snprintf(entry.host, sizeof entry.host, "%s", team->host);
    snprintf(entry.model, sizeof entry.model, "%s", model ? model : "");
    return entry;
}

static bool differs(const Entry *entry, const Entry *first, int position)
{
    return fabs(entry->numbers[position] - first->numbers[position]) > SAME_NUMBER * first->numbers[position];
}

static void record_entry(const Entry *entry, const Entry *first, Writer *writer)
{
    bool has_other_model = strcmp(entry->model, first->model) != 0, is_unlike = has_other_model;
    for (int i = 0; i < NUMBERS; i++)
        is_unlike |= differs(entry, first, i);
    if (!is_unlike)
        return;
    record_begin(writer, "node", entry->host);
    record_text(writer, "device", DEVICE_CPU);
    record_text(writer, "model", has_other_model ? entry->model : NULL);
    for (int i = 0; i < NUMBERS; i++)
        if (differs(entry, first, i))
            record_number(writer, names[i], entry->numbers[i]);
    record_end(writer);
}

void census_record(const Node *node, const Team *team, Writer *writer)
{
    int count = team->rank[TEAM_WORLD] == 0 ? team->size[TEAM_WORLD] : 1;
    Entry own = own_entry(node, team), *all = calloc((size_t)count, sizeof *all);
    if (!all)
        abort();
    team_gather(team, TEAM_WORLD, &own, sizeof own, all);
    for (int rank = 1; rank < count; rank++)
        if (all[rank].leads_node)
            record_entry(&all[rank], &all[0], writer);
    free(all);
}
