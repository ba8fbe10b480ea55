/* Follows each process's mappings, and adds up samples by thread and place. */
#include "probes/profile/outside/stream.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    struct perf_event_header head;
    union {
        struct {
            uint64_t address;
            uint32_t process, thread;
            uint64_t time;
            uint32_t cpu;
        } sample;
        struct {
            uint32_t process, thread;
            uint64_t start, bytes, offset;
            char path[UINT16_MAX];
        } map;
        struct {
            uint32_t process, parent;
        } fork;
    };
} Event;

/* A mapping of a process's, or its descent from another. Newer ones hide older. */
typedef struct Fact {
    uint32_t process, parent;
    Mapping mapping;
    const struct Fact *older;
} Fact;

typedef struct {
    uint64_t module, offset, thread;
    SampleRecord *record;
} Place;

static const Fact *facts;
static void *places;
static uint64_t period;

static void learn(const Event *event)
{
    bool is_fork = event->head.type == PERF_RECORD_FORK && event->fork.process != event->fork.parent;
    Fact *fact = is_fork || event->head.type == PERF_RECORD_MMAP ? malloc(sizeof *fact) : NULL;
    if (event->head.type == PERF_RECORD_LOST)
        records_problem("the kernel dropped samples, so some time is missing");
    if (!fact)
        return;
    *fact =
        (Fact){.process = event->fork.process, .parent = is_fork ? event->fork.parent : 0, .older = facts};
    if (!is_fork)
        fact->mapping = (Mapping){
            event->map.start, event->map.start + event->map.bytes, event->map.offset,
            modules_named(strcmp(event->map.path, "//anon") == 0 ? MODULE_GENERATED : event->map.path), true};
    facts = fact;
}

static Location locate(uint32_t process, uint64_t address)
{
    for (const Fact *fact = facts; fact; fact = fact->older)
        if (fact->process == process && address >= fact->mapping.start && address < fact->mapping.end)
            return mapping_locate(fact->mapping, address);
    /* The CPUs' streams are read in turn, so a fork may be heard of after the child's own mappings. */
    for (const Fact *fact = facts; fact; fact = fact->older)
        if (fact->process == process && fact->parent)
            for (const Fact *inherited = facts; inherited; inherited = inherited->older)
                if (inherited->process == fact->parent && address >= inherited->mapping.start &&
                    address < inherited->mapping.end)
                    return mapping_locate(inherited->mapping, address);
    return (Location){modules_named(MODULE_GENERATED), 0};
}

static int place_order(const void *a, const void *b)
{
    return memcmp(a, b, offsetof(Place, record));
}

static void add_sample(const Event *event)
{
    if (event->head.type != PERF_RECORD_SAMPLE)
        return;
    Location location = locate(event->sample.process, event->sample.address);
    Place wanted = {(uint64_t)location.module, location.offset, event->sample.thread, NULL};
    Place **found = tfind(&wanted, &places, place_order), *place = found ? *found : malloc(sizeof *place);
    if (place && !found) {
        *place = wanted;
        place->record = modules_add_record(RECORD_SAMPLE, sizeof(SampleRecord), location);
        tsearch(place, &places, place_order);
    }
    if (!place || !place->record)
        return;
    place->record->thread = event->sample.thread;
    sample_add(place->record, period, event->sample.time);
    records_add_cpu(event->sample.cpu);
}

static void copy_out(const struct perf_event_mmap_page *ring, uint64_t position, void *to, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++)
        ((char *)to)[i] = ((const char *)ring)[ring->data_offset + (position + i) % ring->data_size];
}

static void walk(const struct perf_event_mmap_page *ring, uint64_t end, void (*visit)(const Event *))
{
    static Event event;
    for (uint64_t position = ring->data_tail; position < end; position += event.head.size) {
        copy_out(ring, position, &event.head, sizeof event.head);
        copy_out(ring, position, &event, event.head.size);
        visit(&event);
    }
}

/* Mappings come first, since one CPU may run what was mapped on another. */
void stream_drain(struct perf_event_mmap_page *const *rings, int count, uint64_t sample_nanoseconds)
{
    static uint64_t ends[64 * PROFILE_CPU_WORDS];
    period = sample_nanoseconds;
    for (int i = 0; i < count; i++)
        ends[i] = __atomic_load_n(&rings[i]->data_head, __ATOMIC_ACQUIRE);
    for (int i = 0; i < count; i++)
        walk(rings[i], ends[i], learn);
    for (int i = 0; i < count; i++) {
        walk(rings[i], ends[i], add_sample);
        __atomic_store_n(&rings[i]->data_tail, ends[i], __ATOMIC_RELEASE);
    }
}
