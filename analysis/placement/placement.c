/* Keeps the best of block order, a grid's tiles and recursive bisection, each refined. */
#include "analysis/placement/placement.h"

#include <math.h>
#include <stdlib.h>

#include "analysis/patterns/found.h"
#include "analysis/placement/orders.h"

/* Small graphs are halved from several seeds, for about the work of one large one. */
enum { MOST_SEEDS = 8, WORK_FOR_SEEDS = 1 << 15 };

static OffNode off_node_of(const Traffic *traffic, const uint32_t *slots, uint32_t per_node)
{
    OffNode off = {.count = isnan(traffic->count) ? NAN : 0};
    g_autofree double *sent = g_new0(double, traffic->ranks / per_node + 1),
                      *received = g_new0(double, traffic->ranks / per_node + 1);
    for (uint32_t i = 0; i < traffic->pairs; i++) {
        Flow flow = traffic->flows[i];
        uint32_t from = slots[flow.source] / per_node, to = slots[flow.target] / per_node;
        if (from == to)
            continue;
        off.bytes += flow.bytes;
        off.count += flow.count;
        sent[from] += flow.bytes;
        received[to] += flow.bytes;
    }
    for (uint32_t node = 0; node <= traffic->ranks / per_node; node++) {
        off.busiest_node = fmax(off.busiest_node, sent[node] + received[node]);
        off.busiest_way = fmax(off.busiest_way, fmax(sent[node], received[node]));
    }
    return off;
}

static int by_first_rank(const void *a, const void *b)
{
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

/* Ranks rise within a node, and the full nodes go by their lowest rank, so rank 0 tends to stay where it was.
 */
static void tidy(uint32_t *order, uint32_t ranks, uint32_t per_node)
{
    for (uint32_t slot = 0; slot < ranks; slot += per_node)
        qsort(order + slot, MIN(per_node, ranks - slot), sizeof *order, by_first_rank);
    qsort(order, ranks / per_node, per_node * sizeof *order, by_first_rank);
}

/* Takes `order`. It is judged on the whole matrix, since the graph may lack the lighter pairs. */
static void keep_better(Placement *placement, const Traffic *traffic, uint32_t *order, const char *method)
{
    tidy(order, placement->ranks, placement->per_node);
    uint32_t *slots = g_new0(uint32_t, placement->ranks);
    for (uint32_t slot = 0; slot < placement->ranks; slot++)
        slots[order[slot]] = slot;
    OffNode off = off_node_of(traffic, slots, placement->per_node);
    bool is_better = !placement->order || off.bytes < placement->after.bytes * (1 - 1e-4);
    g_free(is_better ? placement->order : order);
    g_free(is_better ? placement->slots : slots);
    if (is_better) {
        placement->order = order;
        placement->slots = slots;
        placement->after = off;
        placement->method = method;
    }
}

static void try_tiles(Placement *placement, const Traffic *traffic, const Graph *graph)
{
    g_autoptr(Patterns) patterns = patterns_find(traffic);
    for (int i = 0; i < patterns->count; i++) {
        const Shape *shape = &patterns->patterns[i].shape;
        if (!shape_has_neighbours(shape) || shape->grid.places != traffic->ranks ||
            grid_copies(&shape->grid) > 1)
            continue;
        uint32_t *order = order_in_tiles(graph, &shape->grid, placement->per_node);
        order_refine(graph, placement->per_node, order);
        placement->grid = shape_text(shape, traffic->ranks);
        keep_better(placement, traffic, order, "tiling");
        return;
    }
}

static void try_others(Placement *placement, const Traffic *traffic)
{
    g_autoptr(Graph) graph = graph_of(traffic);
    try_tiles(placement, traffic, graph);
    uint32_t seeds = CLAMP(WORK_FOR_SEEDS / (graph_edges(graph) + graph->vertices), 1, MOST_SEEDS);
    for (uint32_t seed = 1; seed <= seeds; seed++) {
        uint32_t *order = order_by_halving(graph, placement->per_node, seed);
        order_refine(graph, placement->per_node, order);
        keep_better(placement, traffic, order, "bisection");
    }
    if (!g_str_equal(placement->method, "block"))
        return;
    uint32_t *order = order_in_blocks(placement->ranks);
    order_refine(graph, placement->per_node, order);
    keep_better(placement, traffic, order, "exchanges");
}

Placement *placement_find(const Traffic *traffic, uint32_t per_node)
{
    Placement *placement = g_new0(Placement, 1);
    placement->ranks = traffic->ranks;
    placement->per_node = per_node;
    placement->nodes = (traffic->ranks + per_node - 1) / per_node;
    keep_better(placement, traffic, order_in_blocks(traffic->ranks), "block");
    placement->before = placement->after;
    if (per_node > 1 && placement->before.bytes > 0)
        try_others(placement, traffic);
    return placement;
}

void placement_free(Placement *placement)
{
    if (!placement)
        return;
    g_free(placement->order);
    g_free(placement->slots);
    g_free(placement);
}
