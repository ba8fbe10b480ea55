/* Builds and describes crews. */
#include "drivers/cpu/crew.h"

#include <math.h>
#include <stdlib.h>

#include "common/size.h"

#define UNREPORTED_CACHE_BYTES (64 * MIB)
#define UNREPORTED_CACHE_BYTES_PER_THREAD (4 * MIB)

static void add_up_caches(Crew *crew, const Node *node, int level)
{
    hwloc_bitmap_t seen = hwloc_bitmap_alloc();
    for (int i = 0; i < crew->count; i++) {
        hwloc_obj_t cache = topology_cache(node->seats.at[crew->seats[i]].cpu, level);
        if (!cache || hwloc_bitmap_isset(seen, cache->logical_index))
            continue;
        hwloc_bitmap_set(seen, cache->logical_index);
        crew->cache_bytes[level - 1] += (double)cache->attr->cache.size;
        crew->cache_instances[level - 1]++;
    }
    hwloc_bitmap_free(seen);
}

Crew *crew_new(const Node *node, const char *group, const int *seats, int count)
{
    Crew *crew = calloc(1, sizeof *crew + (size_t)count * sizeof *seats);
    if (!crew)
        abort();
    snprintf(crew->group, sizeof crew->group, "%s", group);
    crew->count = count;
    for (int i = 0; i < count; i++)
        crew->seats[i] = seats ? seats[i] : i;
    for (int level = 1; level <= CACHE_LEVELS && crew->levels == level - 1; level++) {
        add_up_caches(crew, node, level);
        crew->levels += crew->cache_bytes[level - 1] > 0;
    }
    return crew;
}

uint64_t crew_cache_bytes(const Crew *crew)
{
    double total = 0;
    for (int level = 0; level < crew->levels; level++)
        total += crew->cache_bytes[level];
    uint64_t guess = UNREPORTED_CACHE_BYTES_PER_THREAD * (uint64_t)crew->count;
    if (guess < UNREPORTED_CACHE_BYTES)
        guess = UNREPORTED_CACHE_BYTES;
    return crew->levels ? (uint64_t)total : guess;
}

const char *crew_level_name(int level)
{
    static const char *const names[CACHE_LEVELS] = {"l1", "l2", "l3", "l4"};
    return names[level];
}

uint64_t crew_size_inside(const Crew *crew, int level)
{
    double own = crew->cache_bytes[level], below = level > 0 ? crew->cache_bytes[level - 1] : 0;
    return (uint64_t)(level == 0 ? own / 2 : sqrt(below * (own < 2 * below ? own + below : own)));
}

void crew_cpus(const Crew *crew, const Node *node, char *text, size_t bytes)
{
    hwloc_cpuset_t cpus = hwloc_bitmap_alloc();
    for (int i = 0; i < crew->count; i++)
        hwloc_bitmap_set(cpus, node->seats.at[crew->seats[i]].cpu->os_index);
    hwloc_bitmap_list_snprintf(text, bytes, cpus);
    hwloc_bitmap_free(cpus);
}

void crew_record(const Crew *crew, const Node *node, Writer *writer)
{
    char cpus[4096];
    crew_cpus(crew, node, cpus, sizeof cpus);
    record_begin(writer, "crew", NULL);
    record_text(writer, "device", DEVICE_CPU);
    record_text(writer, "group", crew->group[0] ? crew->group : NULL);
    record_number(writer, "threads", crew->count);
    record_text(writer, "cpus", cpus);
    record_numbers(writer, "cache_bytes", crew->cache_bytes, (size_t)crew->levels);
    record_numbers(writer, "cache_instances", crew->cache_instances, (size_t)crew->levels);
    record_end(writer);
}

/* hwloc's own kinds also part cores that differ only in their top clock, so the L1 and L2 sizes decide.
 * The kind with the larger L1, or else the larger L2, counts as the faster. */
static double core_signature(const Node *node, int seat)
{
    double signature = 0;
    for (int level = 1; level <= 2; level++) {
        hwloc_obj_t cache = topology_cache(node->seats.at[seat].cpu, level);
        signature = signature * 0x1p28 + (cache ? (double)cache->attr->cache.size : 0);
    }
    return signature;
}

/* The largest signature below `bound`, or -1. */
static double next_signature(const Node *node, double bound)
{
    double next = -1;
    for (int seat = 0; seat < node->seats.count; seat++) {
        double signature = core_signature(node, seat);
        next = signature < bound && signature > next ? signature : next;
    }
    return next;
}

int crew_core_kind(const Node *node, int position, int *seats, char *name, size_t name_bytes)
{
    double signature = 0x1p100;
    for (int i = 0; i <= position; i++)
        signature = next_signature(node, signature);
    int count = 0;
    for (int seat = 0; seat < node->seats.count; seat++)
        if (core_signature(node, seat) == signature)
            seats[count++] = seat;
    if (position < 2)
        snprintf(name, name_bytes, "core=%s", position ? "efficiency" : "performance");
    else
        snprintf(name, name_bytes, "core=efficiency%d", position);
    return count < node->seats.count ? count : 0;
}
