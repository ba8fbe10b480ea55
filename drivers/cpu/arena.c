/* Maps buffers, places their pages and checks what the kernel gave. */
#include "drivers/cpu/arena.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/mman.h>

#include "common/size.h"
#include "drivers/harness/memory_limit.h"

enum { CHECKED_PAGES = 64 };

static size_t round_up(size_t bytes)
{
    return (bytes + HUGE_PAGE_BYTES - 1) / HUGE_PAGE_BYTES * HUGE_PAGE_BYTES;
}

/* The binding is not strict: a full node then gives pages elsewhere, which the check finds, and kills
 * nothing. */
static bool map_buffer(Buffer *buffer, size_t bytes, const Stage *stage, const Node *node, Failure *failure)
{
    size_t mapped_bytes = round_up(bytes) + HUGE_PAGE_BYTES;
    char *mapping = mmap(NULL, mapped_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED)
        return fail(failure, STATUS_FAILED, "cannot allocate %s: %s", size_text((double)bytes).text,
                    strerror(errno));
    char *data = mapping + (round_up((size_t)mapping) - (size_t)mapping);
    *buffer = (Buffer){.mapping = mapping, .mapped_bytes = mapped_bytes, .data = data, .bytes = bytes};
    madvise(data, round_up(bytes), stage->small_pages ? MADV_NOHUGEPAGE : MADV_HUGEPAGE);
    /* A range with a policy of its own is left alone by automatic NUMA balancing. */
    if (stage->serial_from)
        hwloc_set_area_membind(node->topology, mapping, mapped_bytes,
                               hwloc_topology_get_topology_nodeset(node->topology), HWLOC_MEMBIND_FIRSTTOUCH,
                               HWLOC_MEMBIND_BYNODESET);
    if (stage->memory_node)
        hwloc_set_area_membind(node->topology, mapping, mapped_bytes, stage->memory_node->nodeset,
                               HWLOC_MEMBIND_BIND, HWLOC_MEMBIND_BYNODESET);
    return true;
}

static bool is_ordinary(const Stage *stage)
{
    return stage && !stage->small_pages && !stage->serial_from && !stage->memory_node;
}

/* New pages cost far more than refilling old ones, above all in a virtual machine. So ordinary stages in a
 * row share one mapping per seat, which has room for the largest. */
static void room_for_row(const Stage *stage, const Node *node, size_t room[MOST_SEATS])
{
    stage_buffers(stage, node, room);
    for (; is_ordinary(stage) && is_ordinary(stage->next); stage = stage->next) {
        size_t next[MOST_SEATS];
        stage_buffers(stage->next, node, next);
        for (int seat = 0; seat < node->seats.count; seat++)
            room[seat] = next[seat] > room[seat] ? next[seat] : room[seat];
    }
}

/* Pages that the next stage does not use go back to the system. */
static void resize(Buffer *buffer, size_t bytes)
{
    if (round_up(bytes) < round_up(buffer->bytes))
        madvise(buffer->data + round_up(bytes), round_up(buffer->bytes) - round_up(bytes), MADV_DONTNEED);
    buffer->bytes = bytes;
}

static void fill(const Arena *arena, int seat, size_t from, size_t to)
{
    const Stage *stage = arena->stage;
    int element_bytes = stage->job_count == 1 ? stage->jobs[0].set->element_bytes : (int)sizeof(double);
    if (from < to)
        kernel_fill(arena->buffers[seat].data + from, to - from, element_bytes, (uint64_t)seat + from);
}

static void fill_own(void *context, int seat, int member)
{
    const Arena *arena = context;
    fill(arena, seat, 0, arena->stage->serial_from ? arena->stage->serial_from : arena->buffers[seat].bytes);
}

static double huge_bytes(void)
{
    uint64_t bytes = kernel_counter("/proc/self", "smaps_rollup", "AnonHugePages:");
    return bytes == UINT64_MAX ? 0 : (double)bytes;
}

/* The part of some pages, spread over all buffers, that lies on the stage's memory node. */
static double placed_share(const Arena *arena, const Node *node)
{
    if (!arena->stage->memory_node || hwloc_get_nbobjs_by_type(node->topology, HWLOC_OBJ_NUMANODE) == 1)
        return 1;
    hwloc_nodeset_t where = hwloc_bitmap_alloc();
    int checked = 0, placed = 0;
    for (const Buffer *buffer = arena->buffers; buffer < arena->buffers + node->seats.count; buffer++)
        for (size_t i = 0; buffer->bytes > 0 && i < CHECKED_PAGES; i++, checked++)
            placed +=
                hwloc_get_area_memlocation(node->topology, buffer->data + buffer->bytes / CHECKED_PAGES * i,
                                           1, where, HWLOC_MEMBIND_BYNODESET) == 0 &&
                hwloc_bitmap_isequal(where, arena->stage->memory_node->nodeset);
    hwloc_bitmap_free(where);
    return checked > 0 ? (double)placed / checked : 1;
}

bool arena_open(Arena *arena, const Stage *stage, Plan *plan, Pool *pool, const Team *team, Failure *failure)
{
    const Node *node = plan->node;
    if (!is_ordinary(arena->stage) || !is_ordinary(stage))
        arena->huge_before = huge_bytes();
    arena->stage = stage;
    size_t wanted[MOST_SEATS], room[MOST_SEATS];
    stage_buffers(stage, node, wanted);
    room_for_row(stage, node, room);
    double total = 0;
    bool ok = true;
    for (int seat = 0; ok && seat < node->seats.count; seat++) {
        Buffer *buffer = &arena->buffers[seat];
        if (node->seats.at[seat].owner != node->rank || (!buffer->mapping && wanted[seat] == 0))
            continue;
        ok = buffer->mapping || map_buffer(buffer, room[seat], stage, node, failure);
        resize(buffer, wanted[seat]);
        total += (double)wanted[seat];
    }
    if (!team_agree(team, ok, failure))
        return false;
    pool_run(pool, plan_crew(plan, "", NULL, node->seats.count), fill_own, arena);
    for (int seat = 0; stage->serial_from && seat < node->seats.count; seat++)
        fill(arena, seat, stage->serial_from, arena->buffers[seat].bytes);
    double share = total > 0 ? fmin(1, (huge_bytes() - arena->huge_before) / total) : 1;
    arena->huge_share = -team_maximum(team, TEAM_WORLD, -share);
    arena->placed_share = -team_maximum(team, TEAM_WORLD, -placed_share(arena, node));
    return true;
}

void arena_close(Arena *arena)
{
    if (is_ordinary(arena->stage) && is_ordinary(arena->stage->next))
        return;
    for (Buffer *buffer = arena->buffers; buffer < arena->buffers + MOST_SEATS; buffer++) {
        if (buffer->mapping)
            munmap(buffer->mapping, buffer->mapped_bytes);
        *buffer = (Buffer){.mapping = NULL};
    }
}
