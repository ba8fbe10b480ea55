/* Records regions. Each thread has a table of its own, so that a call takes no lock and shares no cache line.
 * The calls have no handle to pass, which is why this file alone keeps global state. */
#include "probes/region/rafter_region.h"

#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "probes/region/record.h"

/* Two cache lines, because processors fetch them in pairs. */
enum { BUCKETS = 512, ALIGNMENT = 128 };

typedef struct Table {
    struct Table *older;
    atomic_bool is_taken;
    Region *buckets[BUCKETS];
    _Atomic(Region *) newest;
} Table;

static _Atomic(Table *) newest_table;
static _Thread_local Table *own_table;
static pthread_once_t once = PTHREAD_ONCE_INIT;
static pthread_key_t release_key;
static bool has_release_key;
static pid_t owner;
static atomic_bool ran_out_of_memory;
static char workers_folder[PATH_MAX]; /* empty unless processes work together */
static bool is_worker;

#define GET(member) atomic_load_explicit(&(member), memory_order_relaxed)
#define SET(member, value) atomic_store_explicit(&(member), value, memory_order_relaxed)

static int64_t now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

static void *allocate(size_t bytes)
{
    bytes = (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    void *memory = aligned_alloc(ALIGNMENT, bytes);
    if (!memory)
        ran_out_of_memory = true;
    return memory ? memset(memory, 0, bytes) : NULL;
}

static Tally tally_of(Region *region)
{
    Tally tally = {.name = region->name,
                   .seconds = (double)GET(region->nanoseconds) / 1e9,
                   .calls = GET(region->calls),
                   .unmatched = GET(region->unmatched),
                   .cancelled = GET(region->cancelled),
                   .process = GET(region->process),
                   .first_began = GET(region->first_began),
                   .last_ended = GET(region->last_ended),
                   .unfinished = GET(region->depth),
                   .team = GET(region->team),
                   .lacks_mix = GET(region->lacks_mix)};
    for (int kind = 0; kind < WORK_KINDS; kind++)
        tally.work[kind] = GET(region->work[kind]);
    return tally;
}

/* Fills at most `room` tallies and returns how many there are. */
static size_t collect(Region *of_workers, Tally *tallies, size_t room)
{
    size_t count = 0;
    for (Region *region = of_workers; region; region = region->older)
        if (count++ < room)
            tallies[count - 1] = tally_of(region);
    for (Table *table = newest_table; table; table = table->older)
        for (Region *region = table->newest; region; region = region->older)
            if (count++ < room)
                tallies[count - 1] = tally_of(region);
    return count;
}

static void write_with(Region *of_workers)
{
    size_t room = collect(of_workers, NULL, 0);
    Tally *tallies = calloc(room + 1, sizeof *tallies);
    if (!tallies || ran_out_of_memory) {
        fputs("rafter_region: out of memory, so no file is written\n", stderr);
    } else if (room > 0) {
        size_t count = collect(of_workers, tallies, room);
        rafter_region_write_tallies(tallies, count < room ? count : room);
    }
    free(tallies);
}

/* A forked child holds a copy of its parent's tables and must not write it. */
static bool is_main_process(void)
{
    return getpid() == owner && !is_worker;
}

void rafter_region_write(void)
{
    if (!is_main_process())
        return;
    Region *of_workers = NULL;
    if (!workers_folder[0] || rafter_region_load(workers_folder, &of_workers))
        write_with(of_workers);
    for (Region *older; of_workers; of_workers = older) {
        older = of_workers->older;
        free(of_workers);
    }
}

/* The tables are not freed: other threads may still be running. */
static void write_at_exit(void)
{
    rafter_region_write();
    if (is_main_process() && workers_folder[0])
        rafter_region_remove(workers_folder);
}

/* A thread that starts after another has ended takes over its table, so that their times add up. */
static void release_table(void *data)
{
    Table *table = data;
    own_table = NULL;
    for (Region *region = table->newest; region; region = region->older)
        if (GET(region->depth) > 0)
            return;
    table->is_taken = false;
}

static void start(void)
{
    owner = getpid();
    has_release_key = pthread_key_create(&release_key, release_table) == 0;
    if (atexit(write_at_exit) != 0)
        fputs("rafter_region: cannot register the exit handler, so no file will be written\n", stderr);
}

/* A forked worker starts afresh, since its parent reports what it had recorded. */
static void become_worker(void)
{
    is_worker = true;
    newest_table = own_table = NULL;
    if (has_release_key)
        pthread_setspecific(release_key, NULL);
}

void rafter_region_gather(const char *folder)
{
    pthread_once(&once, start);
    if (!folder || !folder[0] || workers_folder[0])
        return;
    snprintf(workers_folder, sizeof workers_folder, "%s", folder);
    if (pthread_atfork(NULL, NULL, become_worker) != 0)
        ran_out_of_memory = true;
}

void rafter_region_join(const char *folder)
{
    rafter_region_gather(folder);
    if (workers_folder[0] && !is_worker)
        become_worker();
}

static Table *take_table(void)
{
    pthread_once(&once, start);
    Table *table = newest_table;
    while (table && atomic_exchange(&table->is_taken, true))
        table = table->older;
    if (!table && (table = allocate(sizeof *table))) {
        table->is_taken = true;
        table->older = newest_table;
        while (!atomic_compare_exchange_weak(&newest_table, &table->older, table))
            continue;
    }
    if (has_release_key)
        pthread_setspecific(release_key, table);
    return table;
}

/* Eight bytes a step, so that a long name costs little more than a short one. */
static size_t bucket_of(const char *name, size_t length)
{
    const uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    uint64_t hash = 0, word = 0;
    for (; length >= sizeof word; length -= sizeof word, name += sizeof word) {
        memcpy(&word, name, sizeof word);
        hash = (hash ^ word ^ (word >> 32)) * golden_ratio;
    }
    for (word = 0; length > 0; length--)
        word = word << 8 | (unsigned char)*name++;
    return (size_t)((hash ^ word) * golden_ratio >> 55) % BUCKETS;
}

/* A worker that cannot share a record keeps it to itself, so that it warns only once. */
static Region *new_region(size_t length)
{
    size_t bytes = sizeof(Region) + length + 1;
    Region *region = is_worker ? rafter_region_map(workers_folder, bytes) : NULL;
    return region ? region : allocate(bytes);
}

static Region *region_named(const char *name, size_t length)
{
    Table *table = own_table ? own_table : (own_table = take_table());
    if (!table)
        return NULL;
    Region **bucket = &table->buckets[bucket_of(name, length)], *region = *bucket;
    while (region && (region->length != length || memcmp(region->name, name, length) != 0))
        region = region->next_in_bucket;
    if (region || !(region = new_region(length)))
        return region;
    memcpy(region->name, name, length);
    region->length = length;
    region->process = getpid();
    region->next_in_bucket = *bucket;
    region->older = table->newest;
    table->newest = *bucket = region;
    return region;
}

void rafter_region_begin_n(const char *name, size_t length)
{
    Region *region = name ? region_named(name, length) : NULL;
    if (!region)
        return;
    int depth = GET(region->depth);
    SET(region->depth, depth + 1);
    if (depth == 0)
        region->began = now();
}

static void end(const char *name, size_t length, const double work[WORK_KINDS], bool has_mix, int team)
{
    int64_t ended = now();
    Region *region = name ? region_named(name, length) : NULL;
    if (!region)
        return;
    int depth = GET(region->depth);
    if (depth == 0) {
        SET(region->unmatched, GET(region->unmatched) + 1);
        return;
    }
    SET(region->depth, depth - 1);
    for (int kind = 0; kind < WORK_KINDS; kind++)
        region->open_work[kind] += work[kind];
    if (!has_mix)
        SET(region->lacks_mix, true);
    if (team > GET(region->team))
        SET(region->team, team);
    if (depth > 1)
        return;
    SET(region->nanoseconds, GET(region->nanoseconds) + ended - region->began);
    if (GET(region->calls) == 0)
        SET(region->first_began, region->began);
    SET(region->last_ended, ended);
    SET(region->calls, GET(region->calls) + 1);
    for (int kind = 0; kind < WORK_KINDS; kind++) {
        SET(region->work[kind], GET(region->work[kind]) + region->open_work[kind]);
        region->open_work[kind] = 0;
    }
}

void rafter_region_cancel(const char *name)
{
    Region *region = name ? region_named(name, strlen(name)) : NULL;
    int depth = region ? GET(region->depth) : 0;
    if (depth == 0)
        return;
    SET(region->depth, depth - 1);
    SET(region->cancelled, GET(region->cancelled) + 1);
    if (depth == 1)
        memset(region->open_work, 0, sizeof region->open_work);
}

void rafter_region_end_n(const char *name, size_t length, double flops, double bytes)
{
    end(name, length, (double[WORK_KINDS]){flops, bytes}, false, 0);
}

void rafter_region_end_mix_n(const char *name, size_t length, double flops, double read, double written,
                             double updated, int threads)
{
    end(name, length, (double[WORK_KINDS]){flops, read + written + 2 * updated, read, written, updated}, true,
        threads);
}

void rafter_region_begin(const char *name)
{
    rafter_region_begin_n(name, name ? strlen(name) : 0);
}

void rafter_region_end(const char *name, double flops, double bytes)
{
    rafter_region_end_n(name, name ? strlen(name) : 0, flops, bytes);
}

void rafter_region_end_mix(const char *name, double flops, double read, double written, double updated,
                           int threads)
{
    rafter_region_end_mix_n(name, name ? strlen(name) : 0, flops, read, written, updated, threads);
}
