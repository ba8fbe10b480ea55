/* Each thread has its own inner caches, and the process shares the last. Sets keep twice their ways, which
 * shows what a cache of half or twice the size would have done. */
#include "probes/profile/x86/cache_model.h"

#include <stdlib.h>

#include "probes/profile/x86/blocks.h"

enum { WAYS = 16, DIRTY = 1, BUSY_BATCHES = 4, TALLIES = 64 };

typedef struct {
    uint32_t ways;
    _Atomic uint32_t sets;
} Shape;

static int levels;
static Shape shapes[PROFILE_MOST_CACHES];
static uint32_t *shared_lines, sets_per_cache, most_shared_sets;
static _Atomic uint32_t busy_threads;

static long ranks_on_node(void)
{
    static const char *const names[] = {"OMPI_COMM_WORLD_LOCAL_SIZE",
                                        "MV2_COMM_WORLD_LOCAL_SIZE",
                                        "MPI_LOCALNRANKS",
                                        "PALS_LOCAL_SIZE",
                                        "SLURM_STEP_TASKS_PER_NODE",
                                        NULL};
    for (const char *const *name = names; *name; name++) {
        const char *text = getenv(*name);
        long ranks = text ? strtol(text, NULL, 10) : 0;
        if (ranks > 0)
            return ranks;
    }
    return 1;
}

static uint32_t *new_lines(const Shape *shape, uint32_t sets)
{
    return system_reserve((size_t)sets * 2 * shape->ways * sizeof(uint32_t));
}

/* Each busy thread may bring another last-level cache, up to the process's share of the node's. */
static void size_shared(uint32_t threads)
{
    Shape *last = &shapes[levels - 1];
    uint64_t sets = (uint64_t)sets_per_cache * threads;
    last->sets = sets < most_shared_sets ? (uint32_t)sets : most_shared_sets;
    records_header->cache_bytes[levels - 1] = (uint64_t)last->sets * last->ways * PROFILE_BYTES_PER_MISS;
}

bool cache_model_start(const char *caches)
{
    char *rest = NULL;
    uint64_t on_node = strtoull(caches, &rest, 10);
    for (; *rest == ',' && levels < PROFILE_MOST_CACHES; levels++) {
        uint64_t lines =
            (strtoull(rest + 1, &rest, 10) + PROFILE_BYTES_PER_MISS / 2) / PROFILE_BYTES_PER_MISS;
        uint64_t sets = (lines + WAYS - 1) / WAYS;
        if (lines == 0)
            return false;
        shapes[levels].sets = (uint32_t)sets;
        shapes[levels].ways = (uint32_t)((lines + sets / 2) / sets);
        records_header->cache_bytes[levels] = sets * shapes[levels].ways * PROFILE_BYTES_PER_MISS;
    }
    if (levels == 0)
        return false;
    sets_per_cache = shapes[levels - 1].sets;
    uint64_t share = sets_per_cache * on_node / (uint64_t)ranks_on_node();
    most_shared_sets = share > 0 ? (uint32_t)share : 1;
    size_shared(1);
    shared_lines = new_lines(&shapes[levels - 1], most_shared_sets);
    return shared_lines != NULL;
}

bool cache_model_add_thread(ThreadCaches *caches)
{
    for (int level = 0; level < levels - 1; level++)
        if (!(caches->lines[level] = new_lines(&shapes[level], shapes[level].sets)))
            return false;
    return true;
}

/* Returns whether the next level hears of it. */
static bool touch(uint32_t *lines, const Shape *shape, uint32_t tag, unsigned access, uint64_t *misses)
{
    uint32_t ways = shape->ways, name = (tag + 1) << 1, depth = 0;
    uint32_t *set = lines + ((uint64_t)tag * shape->sets >> TAG_BITS) * 2 * ways, found = set[0];
    while ((found & ~(uint32_t)DIRTY) != name && ++depth < 2 * ways) {
        uint32_t pushed = found;
        found = set[depth];
        set[depth] = pushed;
    }
    bool hits = depth < ways, was_dirty = hits && found & DIRTY,
         dirties = access & ACCESS_STORE && !was_dirty;
    set[0] = name | (was_dirty || dirties ? DIRTY : 0);
    if (!hits)
        misses[access & ACCESS_LOAD ? MISS_READ : MISS_WRITTEN]++;
    if (dirties && (hits || access & ACCESS_LOAD))
        misses[MISS_DIRTIED]++;
    if (depth >= ways / 2 && depth < 2 * ways)
        misses[hits ? MISS_NEARLY : MISS_NARROWLY]++;
    return !hits || dirties;
}

static void follow(ThreadCaches *caches, uint32_t tag, unsigned access, Misses *misses)
{
    for (int level = 0; level < levels; level++)
        if (!touch(level == levels - 1 ? shared_lines : caches->lines[level], &shapes[level], tag, access,
                   misses->of[level]))
            return;
}

static void follow_range(ThreadCaches *caches, const Traced *range, Misses *misses)
{
    uint64_t bytes = range->elements << (range->site >> SITE_SIZE_SHIFT & 3);
    for (uint64_t line = range->value >> LINE_BITS; bytes && line <= (range->value + bytes - 1) >> LINE_BITS;
         line++) {
        uint32_t tag = (uint32_t)line * LINE_MULTIPLIER;
        if (tag >> TAG_BITS == 0)
            follow(caches, tag, range->site & (ACCESS_LOAD | ACCESS_STORE), misses);
    }
}

typedef struct {
    uint32_t block;
    Misses misses;
} Tally;

/* Misses gather here first, since hundreds of threads would fight over a hot block's own. */
static Misses *tally_of(Tally *tallies, uint32_t block)
{
    Tally *tally = &tallies[block % TALLIES];
    if (tally->block != block) {
        blocks_add_misses(tally->block, &tally->misses);
        *tally = (Tally){.block = block};
    }
    return &tally->misses;
}

void cache_model_run(ThreadCaches *caches, const Traced *accesses, size_t count)
{
    Tally tallies[TALLIES] = {{0}};
    if (count > 0 && ++caches->batches == BUSY_BATCHES)
        size_shared(++busy_threads);
    for (const Traced *access = accesses; access < accesses + count; access++) {
        Misses *misses = tally_of(tallies, access->site >> SITE_BLOCK_SHIFT);
        if (access->site & SITE_RANGE)
            follow_range(caches, access, misses);
        else
            follow(caches, (uint32_t)access->value % (1U << TAG_BITS),
                   access->site & (ACCESS_LOAD | ACCESS_STORE), misses);
    }
    for (const Tally *tally = tallies; tally < tallies + TALLIES; tally++)
        blocks_add_misses(tally->block, &tally->misses);
}
