/* Finds the probe's own record of an MPI handle. Several entries may have one key. */
#ifndef RAFTER_PROBES_MPI_MAP_H
#define RAFTER_PROBES_MPI_MAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The first member of whatever is stored. */
typedef struct MapEntry {
    struct MapEntry *next;
    uint64_t key, serial;
} MapEntry;

/* Starts as all zeros. */
typedef struct {
    MapEntry **buckets;
    size_t bucket_count, entries;
    uint64_t serial; /* how many entries were ever added */
} Map;

/* False when memory has run out. */
bool map_add(Map *map, MapEntry *entry, uint64_t key);
void map_remove(Map *map, const MapEntry *entry);

/* The newest entry among those that had been added when the map's serial was `serial`, or NULL. */
void *map_find_as_of(const Map *map, uint64_t key, uint64_t serial);

static inline void *map_find(const Map *map, uint64_t key)
{
    return map_find_as_of(map, key, map->serial);
}

/* Folds a value into a hash. */
static inline uint64_t hash_with(uint64_t hash, uint64_t value)
{
    for (int round = 0; round < 2; round++) {
        hash = (hash ^ hash >> 29) * 0x9E3779B97F4A7C15 + value + 1;
        hash = (hash ^ hash >> 32) * 0x9E3779B97F4A7C15;
    }
    return hash;
}

#endif
