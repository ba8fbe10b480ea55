/* Plans the NUMA matrix, a stage per memory node, and serial initialisation against first touch. */
#include "drivers/cpu/memory/jobs.h"
#include "drivers/cpu/memory/stages.h"

#define MATRIX_WEIGHT 2.0
/* A stage puts all of its buffers on one memory node, which other work may be using too. */
#define MEMORY_NODE_SHARE 0.4

/* The operating system's number of the nearest memory; with two kinds on the same CPUs, of the first. */
static int domain_of(const Node *node, int seat)
{
    hwloc_obj_t object = node->seats.at[seat].cpu;
    while (object->parent && object->memory_arity == 0)
        object = object->parent;
    while (object->type != HWLOC_OBJ_NUMANODE && object->memory_first_child)
        object = object->memory_first_child;
    return (int)object->os_index;
}

static int seats_in(const Node *node, int domain, int *seats)
{
    int count = 0;
    for (int seat = 0; seat < node->seats.count; seat++)
        if (domain_of(node, seat) == domain)
            seats[count++] = seat;
    return count;
}

static void add_cell(Plan *plan, Detail detail, Stage *stage, int domain, uint64_t most_bytes)
{
    int seats[MOST_SEATS], count = seats_in(plan->node, domain, seats);
    char group[32];
    snprintf(group, sizeof group, "domain=%d", domain);
    const Crew *all = plan_crew(plan, group, seats, count), *one = plan_crew(plan, group, seats, 1);
    Job *job = memory_job(
        plan, stage, TEST_NUMA_BANDWIDTH, all, "triad",
        memory_dram_size(plan, detail > DETAIL_WHOLE ? DETAIL_LEAST : detail, all, most_bytes / 2), 0);
    case_label_add(&job->timing.label, PARAMETER_MEMORY, stage->memory_node->os_index);
    job =
        chase_job(plan, stage, TEST_NUMA_LATENCY, one,
                  memory_dram_size(plan, detail > DETAIL_WHOLE ? DETAIL_LEAST : detail, one, most_bytes / 2),
                  job->buffer_bytes);
    case_label_add(&job->timing.label, PARAMETER_MEMORY, stage->memory_node->os_index);
}

void plan_numa(Plan *plan, Detail detail)
{
    const Node *node = plan->node;
    hwloc_bitmap_t domains = hwloc_bitmap_alloc();
    for (int seat = 0; seat < node->seats.count; seat++)
        hwloc_bitmap_set(domains, (unsigned)domain_of(node, seat));
    /* The first and the last domain are on different packages, if any two are. */
    bool lacks_time = detail >= DETAIL_COARSE && hwloc_bitmap_weight(domains) > 2;
    if (lacks_time)
        hwloc_bitmap_clr_range(domains, (unsigned)hwloc_bitmap_first(domains) + 1,
                               hwloc_bitmap_last(domains) - (detail < DETAIL_LEAST));
    int memories = hwloc_get_nbobjs_by_type(node->topology, HWLOC_OBJ_NUMANODE);
    for (int i = 0; i < memories; i++) {
        hwloc_obj_t memory = hwloc_get_obj_by_type(node->topology, HWLOC_OBJ_NUMANODE, (unsigned)i);
        uint64_t room = (uint64_t)(MEMORY_NODE_SHARE * (double)memory->attr->numanode.local_memory);
        /* Whole powers of two, so that nodes with a few pages more or less make the same plan. */
        room = memories > 1 && room > 0 ? (uint64_t)1 << (63 - __builtin_clzll(room)) : room;
        if (room == 0 && memories > 1 && hwloc_get_root_obj(node->topology)->total_memory > 0)
            continue;
        if (room == 0 || memories == 1 || room > plan->memory_budget)
            room = plan->memory_budget;
        Stage *stage = plan_stage(plan, "NUMA matrix", MATRIX_WEIGHT / memories);
        stage->memory_node = memory;
        stage->left_out = lacks_time && i == 0 ? "most rows of the NUMA matrix" : NULL;
        for (int domain = hwloc_bitmap_first(domains); domain >= 0;
             domain = hwloc_bitmap_next(domains, domain))
            add_cell(plan, detail, stage, domain, room / (uint64_t)hwloc_bitmap_weight(domains));
    }
    hwloc_bitmap_free(domains);
}

/* The two share a stage, so that they are interleaved and their ratio does not follow the machine's mood. */
void plan_initialisation(Plan *plan, Detail detail)
{
    const Crew *crew = whole_crew(plan);
    uint64_t size = memory_dram_size(plan, detail, crew, plan->memory_budget / 2);
    Stage *stage = plan_stage(plan, "serial initialisation against first touch", 1.2);
    Job *job = memory_job(plan, stage, TEST_INITIALISATION, crew, "triad", size, 0);
    job->timing.label.variant = VARIANT_FIRST_TOUCH;
    stage->serial_from = (job->buffer_bytes + HUGE_PAGE_BYTES - 1) / HUGE_PAGE_BYTES * HUGE_PAGE_BYTES;
    job = memory_job(plan, stage, TEST_INITIALISATION, crew, "triad", size, 0);
    job->timing.label.variant = VARIANT_SERIAL_TOUCH;
    job->offset = stage->serial_from;
}
