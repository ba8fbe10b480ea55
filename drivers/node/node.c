/* Loads the topology, finds what this process is allowed, and describes the hardware. */
#include "drivers/node/node.h"

#include <omp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "drivers/harness/memory_limit.h"
#include "drivers/node/seats.h"

enum { MASK_WORDS = 8192 / (8 * sizeof(unsigned long)) };

/* hwloc falls back to the local machine when it cannot use its variables, so they are applied by hand. */
static bool load_topology(Node *node, Failure *failure)
{
    const char *xml = getenv("HWLOC_XMLFILE"), *synthetic = getenv("HWLOC_SYNTHETIC");
    if (hwloc_topology_init(&node->topology) != 0)
        return fail(failure, STATUS_FAILED, "hwloc cannot start");
    if (xml && hwloc_topology_set_xml(node->topology, xml) != 0)
        return fail(failure, STATUS_BAD_INPUT, "HWLOC_XMLFILE names %s, which hwloc cannot read", xml);
    if (!xml && synthetic && hwloc_topology_set_synthetic(node->topology, synthetic) != 0)
        return fail(failure, STATUS_BAD_INPUT, "HWLOC_SYNTHETIC is not a topology: %s", synthetic);
    if (hwloc_topology_load(node->topology) != 0)
        return fail(failure, xml ? STATUS_BAD_INPUT : STATUS_FAILED, "hwloc cannot load %s",
                    xml ? xml : "the topology");
    node->is_real = hwloc_topology_is_thissystem(node->topology);
    return true;
}

/* With OMP_PROC_BIND the runtime has bound this thread before main; its places keep the original mask. */
static void add_openmp_places(hwloc_cpuset_t mask)
{
    for (int place = 0; place < omp_get_num_places(); place++) {
        int cpus[MOST_SEATS], count = omp_get_place_num_procs(place);
        if (count > MOST_SEATS)
            continue;
        omp_get_place_proc_ids(place, cpus);
        for (int i = 0; i < count; i++)
            hwloc_bitmap_set(mask, (unsigned)cpus[i]);
    }
}

static void own_mask(const Node *node, unsigned long *words)
{
    hwloc_cpuset_t mask = hwloc_bitmap_alloc_full();
    if (node->is_real && hwloc_get_cpubind(node->topology, mask, HWLOC_CPUBIND_THREAD) == 0)
        add_openmp_places(mask);
    hwloc_bitmap_and(mask, mask, hwloc_topology_get_allowed_cpuset(node->topology));
    for (unsigned i = 0; i < MASK_WORDS; i++)
        words[i] = hwloc_bitmap_to_ith_ulong(mask, i);
    hwloc_bitmap_free(mask);
}

static bool seat_threads(Node *node, const CpuSettings *settings, const Team *team, Failure *failure)
{
    unsigned long mine[MASK_WORDS], *words = calloc((size_t)node->ranks, sizeof mine);
    hwloc_cpuset_t masks[MOST_SEATS];
    if (!words)
        abort();
    own_mask(node, mine);
    team_gather(team, TEAM_NODE, mine, sizeof mine, words);
    for (int rank = 0; rank < node->ranks; rank++) {
        masks[rank] = hwloc_bitmap_alloc();
        for (unsigned i = 0; i < MASK_WORDS; i++)
            hwloc_bitmap_set_ith_ulong(masks[rank], i, words[(size_t)rank * MASK_WORDS + i]);
    }
    free(words);
    int threads = settings->threads ? settings->threads
                                    : seating_default_threads(node, masks, (Placement)settings->placement);
    node->threads_per_rank = (int)-team_maximum(team, TEAM_WORLD, -threads);
    bool ok = seating_assign(node, masks, (Placement)settings->placement, failure);
    for (int rank = 0; rank < node->ranks; rank++)
        hwloc_bitmap_free(masks[rank]);
    return ok;
}

bool node_open(Node *node, const CpuSettings *settings, const Team *team, Failure *failure)
{
    node->ranks = team->size[TEAM_NODE];
    node->rank = team->rank[TEAM_NODE];
    bool ok = node->ranks <= MOST_SEATS ||
              fail(failure, STATUS_BAD_INPUT, "at most %d ranks fit on a node", MOST_SEATS);
    if (!team_agree(team, ok && load_topology(node, failure), failure))
        return false;
    uint64_t described = hwloc_get_root_obj(node->topology)->total_memory;
    double allowed = (double)(node->is_real || described == 0 ? memory_allowed("") : described);
    node->memory_allowed = (uint64_t)-team_maximum(team, TEAM_WORLD, -allowed);
    return team_agree(team, seat_threads(node, settings, team, failure), failure);
}

void node_close(Node *node)
{
    if (node->topology)
        hwloc_topology_destroy(node->topology);
}

hwloc_obj_t node_cache(const Node *node, hwloc_obj_t cpu, int level)
{
    for (hwloc_obj_t object = cpu; object; object = object->parent)
        if (hwloc_obj_type_is_dcache(object->type) && object->attr->cache.depth == (unsigned)level &&
            object->attr->cache.size > 0)
            return object;
    return NULL;
}

static void record_cache(const Node *node, int level, Writer *writer)
{
    hwloc_obj_t cache = node_cache(node, node->seats[0].cpu, level);
    if (!cache)
        return;
    const struct {
        const char *name;
        double value;
    } facts[] = {
        {"size", (double)cache->attr->cache.size},
        {"line", cache->attr->cache.linesize},
        {"ways", cache->attr->cache.associativity},
        {"instances", hwloc_get_nbobjs_by_depth(node->topology, cache->depth)},
        {"cores", hwloc_get_nbobjs_inside_cpuset_by_type(node->topology, cache->cpuset, HWLOC_OBJ_CORE)},
    };
    for (size_t i = 0; i < sizeof facts / sizeof *facts; i++) {
        char name[32];
        snprintf(name, sizeof name, "l%d.%s", level, facts[i].name);
        if (facts[i].value > 0)
            record_number(writer, name, facts[i].value);
    }
}

void node_record(const Node *node, Writer *writer)
{
    hwloc_topology_t topology = node->topology;
    const char *model = NULL;
    for (hwloc_obj_t object = node->seats[0].cpu; object && !model; object = object->parent)
        model = hwloc_obj_get_info_by_name(object, "CPUModel");
    struct utsname system;
    uname(&system);
    record_begin(writer, "topology", NULL);
    record_text(writer, "device", "cpu");
    record_text(writer, "model", model);
    record_text(writer, "architecture", system.machine);
    record_text(writer, "os_release", system.release);
    record_number(writer, "packages", hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_PACKAGE));
    record_number(writer, "numa_nodes", hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_NUMANODE));
    record_number(writer, "cores", hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_CORE));
    record_number(writer, "hardware_threads", hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_PU));
    record_number(writer, "dram.size", (double)hwloc_get_root_obj(topology)->total_memory);
    record_number(writer, "threads", node->seat_count);
    record_number(writer, "ranks", node->ranks);
    for (int level = 1; level <= CACHE_LEVELS; level++)
        record_cache(node, level, writer);
    record_end(writer);
}
