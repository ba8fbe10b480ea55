/* A hash table of traces, and the table through which indirect branches go. */
#include "probes/profile/x86/traces.h"

#include "probes/profile/x86/context.h"

enum { BUCKETS = 1 << 18, MOST_TRACES = MOST_BLOCKS };

typedef struct {
    uint64_t head;
    const Module *module;
    uint32_t generation, next;
    uint8_t *entry, *landing;
    uint64_t *after_landing; /* where the landing sends other targets */
    uint32_t landing_epoch;  /* it is in the table if that is the current one */
} Trace;

static struct {
    uint64_t landings[LANDINGS];
    uint32_t buckets[BUCKETS];
    Trace all[MOST_TRACES]; /* the first is unused */
} * table;

static Translator translator;
static uint32_t trace_count, epoch;
static uint64_t miss;

void traces_forget_landings(void)
{
    epoch++;
    for (size_t i = 0; i < LANDINGS; i++)
        __atomic_store_n(&table->landings[i], miss, __ATOMIC_RELAXED);
}

bool traces_start(Translator chosen, uint64_t on_miss)
{
    translator = chosen;
    miss = on_miss;
    table = system_reserve(sizeof *table);
    if (table)
        traces_forget_landings();
    return table != NULL;
}

const uint64_t *traces_landings(void)
{
    return table->landings;
}

static Trace *find_or_translate(uint64_t head)
{
    uint32_t *bucket = &table->buckets[head / 4 % BUCKETS];
    Trace *trace = NULL;
    for (uint32_t i = *bucket; i > 0 && !trace; i = table->all[i].next)
        trace = table->all[i].head == head ? &table->all[i] : NULL;
    if (trace && trace->generation == trace->module->generation)
        return trace;
    Mapping mapping = modules_mapping(head);
    if (!mapping.module || !mapping.is_constant)
        return NULL;
    Zone *zone = blocks_have_room(TRACE_BLOCKS) && trace_count + 1 < MOST_TRACES ? zones_near(head) : NULL;
    if (!zone) {
        records_problem(
            "some code was not counted: there was too much of it, or no executable memory near it");
        return NULL;
    }
    Trace made = {.head = head,
                  .module = mapping.module,
                  .generation = mapping.module->generation,
                  .next = trace ? trace->next : *bucket,
                  .entry = translate(&translator, mapping, head, zone)};
    if (trace) {
        *trace = made;
        return trace;
    }
    table->all[++trace_count] = made;
    *bucket = trace_count;
    return &table->all[trace_count];
}

static void add_landing(Trace *trace)
{
    Zone *zone = trace->landing ? NULL : zones_near(trace->head);
    if (zone && is_in_reach(zone->hot.at, (uint64_t)trace->entry)) {
        Position position = zones_locate((uint64_t)trace->entry);
        zone->cold.at += -(uint64_t)zone->cold.at % sizeof(uint64_t);
        trace->after_landing = (uint64_t *)zone->cold.at;
        emit_64(&zone->cold, miss);
        uint8_t *landing = zone->hot.at;
        zone_mark(zone, (Mark){0, position.mark.block, 0, false, NO_REGISTER});
        emit_landing(&zone->hot, trace->head, trace->entry, trace->after_landing);
        trace->landing = landing;
    }
    if (!trace->landing || trace->landing_epoch == epoch)
        return;
    uint64_t *first = &table->landings[trace->head % LANDINGS];
    trace->landing_epoch = epoch;
    __atomic_store_n(trace->after_landing, *first, __ATOMIC_RELAXED);
    __atomic_store_n(first, (uint64_t)trace->landing, __ATOMIC_RELEASE);
}

uint8_t *traces_resolve(const Exit *exit, uint64_t target)
{
    Trace *trace = find_or_translate(target);
    if (!trace)
        return NULL;
    if (exit->kind == EXIT_INDIRECT)
        add_landing(trace);
    else if (exit->kind == EXIT_BRANCH && exit->module == trace->module &&
             is_in_reach(exit->code, (uint64_t)trace->entry))
        aim(exit->code, trace->entry);
    return trace->entry;
}
