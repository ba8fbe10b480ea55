/* A thread's index of its sample records. */
#include "probes/profile/samples.h"

enum { BUCKETS = 1 << 14, MOST_ENTRIES = 1 << 18 };

typedef struct {
    uint64_t address;
    const Module *module;
    SampleRecord *record;
    uint32_t generation, next;
} Entry;

struct Samples {
    uint32_t thread, count;
    size_t events;
    uint32_t buckets[BUCKETS];
    Entry entries[MOST_ENTRIES]; /* the first is unused */
};

Samples *samples_new(uint32_t thread, size_t events)
{
    Samples *samples = system_reserve(sizeof *samples);
    if (samples) {
        samples->thread = thread;
        samples->events = events;
    }
    return samples;
}

static Location locate(uint64_t address)
{
    if (address == ADDRESS_KERNEL || address == ADDRESS_PROBE)
        return (Location){modules_named(address == ADDRESS_KERNEL ? MODULE_KERNEL : MODULE_PROBE), 0};
    return mapping_locate(modules_mapping(address), address);
}

/* A library that is loaded again at its old address keeps its records. */
static void renew(const Samples *samples, Entry *entry, Sighting sighting)
{
    Lock lock = lock_take();
    Location location = locate(sighting.address);
    if (!entry->record || entry->module != location.module || entry->record->head.offset != location.offset)
        entry->record = modules_add_record(
            RECORD_SAMPLE, sizeof(SampleRecord) + samples->events * sizeof(int64_t), location);
    if (entry->record) {
        entry->address = sighting.address;
        entry->module = location.module;
        entry->generation = location.module->generation;
        entry->record->thread = samples->thread;
        entry->record->was_counted = sighting.was_counted;
    }
    lock_release(lock);
}

SampleRecord *samples_record(Samples *samples, Sighting sighting)
{
    uint32_t *bucket = &samples->buckets[sighting.address % BUCKETS];
    for (uint32_t i = *bucket; i > 0; i = samples->entries[i].next) {
        Entry *entry = &samples->entries[i];
        if (entry->address != sighting.address || !entry->record ||
            entry->record->was_counted != sighting.was_counted)
            continue;
        if (entry->generation != entry->module->generation)
            renew(samples, entry, sighting);
        return entry->record;
    }
    if (samples->count + 1 == MOST_ENTRIES) {
        records_problem("a thread was seen at too many addresses; some of its time is missing");
        return NULL;
    }
    Entry *entry = &samples->entries[samples->count + 1];
    renew(samples, entry, sighting);
    if (entry->record) {
        entry->next = *bucket;
        *bucket = ++samples->count;
    }
    return entry->record;
}

void samples_after_fork(Samples *samples)
{
    uint32_t thread = samples->thread;
    size_t events = samples->events;
    system_clear(samples, sizeof *samples);
    samples->thread = thread;
    samples->events = events;
}
