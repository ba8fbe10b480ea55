/* Finds room for zones, and looks up their marks. */
#include "probes/profile/x86/zones.h"

#include <sys/mman.h>

enum { MOST_ZONES = 256, LARGE_ZONE = 1 << 26, SMALL_ZONE = 1 << 20 };
/* Of the 2 GiB that a displacement spans, this leaves some for the way from the code to its data. */
#define REACH ((int64_t)7 << 28)
#define HEAP_ROOM ((int64_t)1 << 30)

static Zone zones[MOST_ZONES];
static _Atomic int zone_count;

static bool is_near(const uint8_t *start, size_t bytes, uint64_t address)
{
    int64_t distance = (int64_t)((uint64_t)start - address);
    return distance > -REACH && distance + (int64_t)bytes < REACH;
}

/* The kernel takes a hint where that is free, and otherwise gives what it would have. */
static uint8_t *try_at(int64_t hint, size_t bytes, uint64_t address)
{
    uint8_t *start =
        hint > 0 ? system_reserve_at((uint64_t)hint, bytes, PROT_READ | PROT_WRITE | PROT_EXEC) : NULL;
    if (!start || is_near(start, bytes, address))
        return start;
    system_release(start, bytes);
    return NULL;
}

/* Below the code is best, since a program's heap grows upwards from it. Without position-independent code
 * there are only 4 MiB below, and static arrays may fill all that is above. */
static uint8_t *find_room(size_t bytes, uint64_t address)
{
    int64_t step = (int64_t)bytes, here = (int64_t)address / step * step;
    uint8_t *start = NULL;
    for (int64_t distance = step; !start && distance < REACH && distance < here; distance += step)
        start = try_at(here - distance, bytes, address);
    for (int64_t distance = HEAP_ROOM; !start && distance < REACH; distance += LARGE_ZONE)
        start = try_at(here + distance, bytes, address);
    return start;
}

static bool has_room(const Zone *zone)
{
    return zone->middle - zone->hot.at >= TRACE_ROOM && zone->end - zone->cold.at >= TRACE_ROOM &&
           zone->mark_count + TRACE_ROOM <= (size_t)(zone->middle - zone->start);
}

Zone *zones_near(uint64_t address)
{
    for (Zone *zone = zones; zone < zones + zone_count; zone++)
        if (is_near(zone->start, (size_t)(zone->end - zone->start), address) && has_room(zone))
            return zone;
    if (zone_count == MOST_ZONES)
        return NULL;
    size_t bytes = LARGE_ZONE;
    uint8_t *start = find_room(bytes, address);
    if (!start)
        start = find_room(bytes = SMALL_ZONE, address);
    Mark *marks = start ? system_reserve(bytes / 2 * sizeof *marks) : NULL;
    if (!marks)
        return NULL;
    zones[zone_count] =
        (Zone){start, start + bytes / 2, start + bytes, {start}, {start + bytes / 2}, marks, 0};
    return &zones[zone_count++];
}

void zone_mark(Zone *zone, Mark mark)
{
    mark.offset = (uint32_t)(zone->hot.at - zone->start);
    zone->marks[zone->mark_count] = mark;
    zone->mark_count++;
}

static Position locate_in(const Zone *zone, uint32_t offset)
{
    uint32_t low = 0;
    for (uint32_t high = zone->mark_count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (zone->marks[middle].offset <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    Position position = {.is_translated = true, .is_hot = low > 0 && zone->start + offset < zone->middle};
    if (position.is_hot) {
        position.mark = zone->marks[low - 1];
        position.mark.is_exact &= position.mark.offset == offset;
    }
    return position;
}

Position zones_locate(uint64_t address)
{
    for (const Zone *zone = zones; zone < zones + zone_count; zone++)
        if (address >= (uint64_t)zone->start && address < (uint64_t)zone->end)
            return locate_in(zone, (uint32_t)(address - (uint64_t)zone->start));
    return (Position){0};
}
