/* Each thread has its own inner caches, and shares the last with the threads that run beside it. Sets keep
 * twice their ways, which shows what a cache of half or twice the size would have done. */
#include "probes/profile/x86/cache_model.h"

#include <fcntl.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "probes/profile/x86/blocks.h"

enum { WAYS = 16, DIRTY = 1, TALLIES = 64, MOST_CPUS = 64 * PROFILE_CPU_WORDS };

typedef struct {
    uint32_t ways, sets;
} Shape;

static int levels;
static Shape shapes[PROFILE_MOST_CACHES];
static uint32_t *last_caches[MOST_CPUS];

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

static uint32_t *new_lines(const Shape *shape)
{
    return system_reserve((size_t)shape->sets * 2 * shape->ways * sizeof(uint32_t));
}

/* The ranks that run beside one another take equal parts of their last cache. */
bool cache_model_start(const char *caches)
{
    char *rest = NULL;
    uint64_t on_node = strtoull(caches, &rest, 10), ranks = (uint64_t)ranks_on_node();
    for (; on_node > 0 && *rest == ',' && levels < PROFILE_MOST_CACHES; levels++) {
        uint64_t bytes = strtoull(rest + 1, &rest, 10);
        bytes /= *rest ? 1 : (ranks + on_node - 1) / on_node;
        uint64_t lines = bytes > PROFILE_BYTES_PER_MISS
                             ? (bytes + PROFILE_BYTES_PER_MISS / 2) / PROFILE_BYTES_PER_MISS
                             : 1;
        uint64_t sets = (lines + WAYS - 1) / WAYS;
        shapes[levels] = (Shape){(uint32_t)((lines + sets / 2) / sets), (uint32_t)sets};
        records_header->cache_bytes[levels] = sets * shapes[levels].ways * PROFILE_BYTES_PER_MISS;
    }
    return levels > 0;
}

bool cache_model_add_thread(ThreadCaches *caches)
{
    for (int level = 0; level < levels - 1; level++)
        if (!(caches->lines[level] = new_lines(&shapes[level])))
            return false;
    return true;
}

static char *append_number(char *text, unsigned number)
{
    unsigned power = 1;
    while (number / power >= 10)
        power *= 10;
    for (; power > 0; power /= 10)
        *text++ = (char)('0' + number / power % 10);
    return text;
}

/* The first CPU that shares this one's last cache; 0 where the system does not say. L1 has two indices. */
static unsigned first_sharer(unsigned cpu)
{
    char path[96], list[16] = "";
    char *end = append_number(stpcpy(path, "/sys/devices/system/cpu/cpu"), cpu);
    stpcpy(append_number(stpcpy(end, "/cache/index"), (unsigned)levels), "/shared_cpu_list");
    long descriptor = syscall(SYS_openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        syscall(SYS_read, descriptor, list, sizeof list - 1);
        syscall(SYS_close, descriptor);
    }
    unsigned first = 0;
    for (const char *digit = list; *digit >= '0' && *digit <= '9'; digit++)
        first = 10 * first + (unsigned)(*digit - '0');
    return first % MOST_CPUS;
}

static uint32_t *last_cache_here(void)
{
    unsigned cpu = (unsigned)sched_getcpu() % MOST_CPUS;
    if (last_caches[cpu])
        return last_caches[cpu];
    uint32_t **shared = &last_caches[first_sharer(cpu)], *none = NULL;
    if (!*shared)
        __atomic_compare_exchange_n(shared, &none, new_lines(&shapes[levels - 1]), false, __ATOMIC_ACQ_REL,
                                    __ATOMIC_ACQUIRE);
    return last_caches[cpu] = *shared;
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
        if (!touch(caches->lines[level], &shapes[level], tag, access, misses->of[level]))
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
    if (count == 0)
        return;
    if (!(caches->lines[levels - 1] = last_cache_here())) {
        records_problem("there was no memory for the cache model, so bytes beyond L1 are missing");
        return;
    }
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
