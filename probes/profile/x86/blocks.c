/* The table of blocks, and their records. */
#include "probes/profile/x86/blocks.h"

#include "probes/profile/x86/context.h"

/* Most blocks run a few times, at the start. One without flops gets no record until it has moved this many
 * bytes or, if it moves none, run 64 times. That keeps a process's file small. */
enum { LEAST_BYTES = 1024, BYTES_PER_RUN = 16 };

typedef struct {
    BlockRecord *record;
    MissesRecord *misses_record;
    Misses misses;
    bool has_misses;
} Progress;

Block *blocks;
static Progress *progress;
static int64_t *sums;
static uint32_t block_count;

bool blocks_start(void)
{
    blocks = system_reserve(MOST_BLOCKS * sizeof *blocks);
    progress = system_reserve(MOST_BLOCKS * sizeof *progress);
    sums = system_reserve(MOST_BLOCKS * sizeof *sums);
    return blocks && progress && sums;
}

bool blocks_have_room(uint32_t count)
{
    return block_count + count <= MOST_BLOCKS;
}

uint32_t blocks_add(Mapping mapping, uint64_t start)
{
    blocks[block_count] = (Block){
        .start = start, .location = mapping_locate(mapping, start), .stepped = NO_REGISTER, .step = 1};
    return block_count++;
}

void weight_add(Weight *sum, const Weight *part)
{
    for (int kind = 0; kind < WEIGHTS; kind++)
        sum->of[kind] += part->of[kind];
}

void blocks_add_misses(uint32_t block, const Misses *misses)
{
    for (int level = 0; level < PROFILE_MOST_CACHES; level++)
        for (int kind = 0; kind < MISS_KINDS; kind++) {
            if (misses->of[level][kind] == 0)
                continue;
            __atomic_fetch_add(&progress[block].misses.of[level][kind], misses->of[level][kind],
                               __ATOMIC_RELAXED);
            progress[block].has_misses = true;
        }
}

static bool is_worth_a_record(const Block *block, uint64_t count)
{
    const uint32_t *of = block->weight.of;
    for (int kind = WEIGHT_FLOPS; kind < WEIGHT_FMA_FLOPS; kind++)
        if (of[kind])
            return true;
    uint64_t bytes = of[WEIGHT_LOADED] + of[WEIGHT_STORED];
    return count * (bytes + (block->bytes ? BYTES_PER_RUN : 0)) >= LEAST_BYTES;
}

static void publish(const Block *block, Progress *own, uint64_t count)
{
    if (!own->record && is_worth_a_record(block, count) &&
        (own->record = modules_add_record(RECORD_BLOCK, sizeof *own->record, block->location))) {
        own->record->jump = (int32_t)(block->jump - block->start);
        own->record->has_jump = block->jump != 0;
        own->record->bytes = block->bytes;
        own->record->ending = (uint8_t)block->ending;
        own->record->weight = block->weight;
    }
    if (own->record)
        own->record->count = count;
    if (own->has_misses && !own->misses_record)
        own->misses_record = modules_add_record(RECORD_MISSES, sizeof *own->misses_record, block->location);
    if (own->misses_record)
        own->misses_record->misses = own->misses;
}

void blocks_publish(void)
{
    uint64_t now = system_nanoseconds(CLOCK_MONOTONIC);
    for (Context **context = contexts; *context; context++)
        for (uint32_t i = 0; i < block_count; i++)
            sums[i] += (int64_t)(*context)->counters[i];
    for (uint32_t i = 0; i < block_count; i++) {
        int64_t count = sums[i] ? sums[i] / blocks[i].step : 0;
        if (count > 0)
            publish(&blocks[i], &progress[i], (uint64_t)count);
        sums[i] = 0;
    }
    records_header->counted_until = now;
}

void blocks_after_fork(void)
{
    system_clear(progress, MOST_BLOCKS * sizeof *progress);
    system_clear(sums, MOST_BLOCKS * sizeof *sums);
}
