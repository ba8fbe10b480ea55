/* Loads the topology and describes it. */
#include "drivers/node/topology.h"

#include <stdlib.h>
#include <sys/utsname.h>

/* hwloc falls back to the local machine when it cannot use its variables, so they are applied by hand. */
bool topology_load(hwloc_topology_t *topology, unsigned long flags, Failure *failure)
{
    const char *xml = getenv("HWLOC_XMLFILE"), *synthetic = getenv("HWLOC_SYNTHETIC");
    if (hwloc_topology_init(topology) != 0 || hwloc_topology_set_flags(*topology, flags) != 0)
        return fail(failure, STATUS_FAILED, "hwloc cannot start");
    if (xml && hwloc_topology_set_xml(*topology, xml) != 0)
        return fail(failure, STATUS_BAD_INPUT, "HWLOC_XMLFILE names %s, which hwloc cannot read", xml);
    if (!xml && synthetic && hwloc_topology_set_synthetic(*topology, synthetic) != 0)
        return fail(failure, STATUS_BAD_INPUT, "HWLOC_SYNTHETIC is not a topology: %s", synthetic);
    if (hwloc_topology_load(*topology) != 0)
        return fail(failure, xml ? STATUS_BAD_INPUT : STATUS_FAILED, "hwloc cannot load %s",
                    xml ? xml : "the topology");
    return true;
}

hwloc_obj_t topology_cache(hwloc_obj_t cpu, int level)
{
    for (hwloc_obj_t object = cpu; object; object = object->parent)
        if (hwloc_obj_type_is_dcache(object->type) && object->attr->cache.depth == (unsigned)level &&
            object->attr->cache.size > 0)
            return object;
    return NULL;
}

static void record_cache(hwloc_topology_t topology, hwloc_obj_t cpu, int level, Writer *writer)
{
    hwloc_obj_t cache = topology_cache(cpu, level);
    if (!cache)
        return;
    const struct {
        const char *name;
        double value;
    } facts[] = {
        {"size", (double)cache->attr->cache.size},
        {"line", cache->attr->cache.linesize},
        {"ways", cache->attr->cache.associativity},
        {"instances", hwloc_get_nbobjs_by_depth(topology, cache->depth)},
        {"cores", hwloc_get_nbobjs_inside_cpuset_by_type(topology, cache->cpuset, HWLOC_OBJ_CORE)},
    };
    for (size_t i = 0; i < sizeof facts / sizeof *facts; i++) {
        char name[32];
        snprintf(name, sizeof name, "l%d.%s", level, facts[i].name);
        if (facts[i].value > 0)
            record_number(writer, name, facts[i].value);
    }
}

const char *topology_model(hwloc_obj_t cpu)
{
    const char *model = NULL;
    for (hwloc_obj_t object = cpu; object && !model; object = object->parent)
        model = hwloc_obj_get_info_by_name(object, "CPUModel");
    return model;
}

void topology_record(hwloc_topology_t topology, hwloc_obj_t cpu, Writer *writer)
{
    struct utsname system;
    uname(&system);
    record_text(writer, "model", topology_model(cpu));
    record_text(writer, "architecture", system.machine);
    record_text(writer, "os_release", system.release);
    record_number(writer, "packages", hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_PACKAGE));
    record_number(writer, "numa_nodes", hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_NUMANODE));
    record_number(writer, "cores", hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_CORE));
    record_number(writer, "hardware_threads", hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_PU));
    record_number(writer, "dram.size", (double)hwloc_get_root_obj(topology)->total_memory);
    for (int level = 1; level <= CACHE_LEVELS; level++)
        record_cache(topology, cpu, level, writer);
}
