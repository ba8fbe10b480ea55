/* A hash table of chains, each with its newest entry first. */
#include "probes/mpi/map.h"

#include <stdlib.h>

static MapEntry **bucket_of(const Map *map, uint64_t key)
{
    return &map->buckets[(key * 0x9E3779B97F4A7C15 >> 32) & (map->bucket_count - 1)];
}

static void push(MapEntry **chain, MapEntry *entry)
{
    entry->next = *chain;
    *chain = entry;
}

static void grow(Map *map)
{
    Map grown = *map;
    grown.bucket_count = map->bucket_count ? 4 * map->bucket_count : 256;
    grown.buckets = calloc(grown.bucket_count, sizeof(MapEntry *));
    if (!grown.buckets)
        return;
    for (size_t i = 0; i < map->bucket_count; i++) {
        MapEntry *oldest_first = NULL;
        for (MapEntry *entry = map->buckets[i], *next = NULL; entry; entry = next) {
            next = entry->next;
            push(&oldest_first, entry);
        }
        for (MapEntry *entry = oldest_first, *next = NULL; entry; entry = next) {
            next = entry->next;
            push(bucket_of(&grown, entry->key), entry);
        }
    }
    free(map->buckets);
    *map = grown;
}

bool map_add(Map *map, MapEntry *entry, uint64_t key)
{
    if (map->entries >= map->bucket_count)
        grow(map);
    if (!map->buckets)
        return false;
    entry->key = key;
    entry->serial = ++map->serial;
    push(bucket_of(map, key), entry);
    map->entries++;
    return true;
}

void map_remove(Map *map, const MapEntry *entry)
{
    MapEntry **link = bucket_of(map, entry->key);
    while (*link != entry)
        link = &(*link)->next;
    *link = entry->next;
    map->entries--;
}

void *map_find_as_of(const Map *map, uint64_t key, uint64_t serial)
{
    MapEntry *entry = map->buckets ? *bucket_of(map, key) : NULL;
    while (entry && (entry->key != key || entry->serial > serial))
        entry = entry->next;
    return entry;
}
