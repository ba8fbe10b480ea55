/* Orders by recursive bisection, and their refinement pair of nodes by pair of nodes. */
#include "analysis/placement/orders.h"

#include <string.h>

#include "analysis/placement/halves.h"

/* Up to these sizes a cut gets all its tries. Work is counted in edges, so that no result depends on time. */
enum {
    TRIES = 10,
    EDGES_WITH_ALL_TRIES = 1 << 16,
    WORK_PER_RANK = 2000,
    LEAST_WORK = 1 << 21,
    MOST_SWEEPS = 10
};

uint32_t *order_in_blocks(uint32_t ranks)
{
    uint32_t *order = g_new(uint32_t, ranks);
    for (uint32_t slot = 0; slot < ranks; slot++)
        order[slot] = slot;
    return order;
}

static void sort_by_side(uint32_t *ranks, uint32_t count, const uint8_t *sides)
{
    g_autofree uint32_t *second = g_new(uint32_t, count);
    uint32_t on_first = 0, on_second = 0;
    for (uint32_t i = 0; i < count; i++)
        if (sides[i])
            second[on_second++] = ranks[i];
        else
            ranks[on_first++] = ranks[i];
    memcpy(ranks + on_first, second, on_second * sizeof *second);
}

typedef struct {
    const Graph *graph;
    uint32_t per_node, seed;
    int tries;
} Halving;

static void halve(const Halving *halving, uint32_t *ranks, uint32_t count, uint32_t first)
{
    g_autoptr(Graph) part = graph_part(halving->graph, ranks, count);
    g_autofree uint8_t *sides = g_new(uint8_t, count);
    if (halves_by_library(part, first, halving->tries, halving->seed, sides))
        halves_improve(part, first, sides);
    else
        halves_grow(part, first, halving->tries, halving->seed, sides);
    sort_by_side(ranks, count, sides);
}

// NOLINTNEXTLINE(misc-no-recursion)
static void halve_to_nodes(const Halving *halving, uint32_t *ranks, uint32_t count)
{
    uint32_t nodes = (count + halving->per_node - 1) / halving->per_node,
             first = nodes / 2 * halving->per_node;
    if (nodes < 2)
        return;
    halve(halving, ranks, count, first);
    halve_to_nodes(halving, ranks, first);
    halve_to_nodes(halving, ranks + first, count - first);
}

uint32_t *order_by_halving(const Graph *graph, uint32_t per_node, uint32_t seed)
{
    double room =
        MAX((double)EDGES_WITH_ALL_TRIES, 16.0 * MIN(graph->vertices, 1 << 16)) / (graph_edges(graph) + 1.0);
    Halving halving = {graph, per_node, seed, (int)CLAMP(room * (double)TRIES, 2, (double)TRIES)};
    uint32_t *order = order_in_blocks(graph->vertices);
    halve_to_nodes(&halving, order, graph->vertices);
    return order;
}

static int heaviest_first(const void *a, const void *b)
{
    const Flow *first = a, *second = b;
    return (first->bytes < second->bytes) - (first->bytes > second->bytes);
}

/* Each with the lower node as its source. */
static GArray *talking_nodes(const Graph *graph, uint32_t per_node, const uint32_t *order)
{
    g_autofree uint32_t *nodes = g_new0(uint32_t, graph->vertices);
    for (uint32_t slot = 0; slot < graph->vertices; slot++)
        nodes[order[slot]] = slot / per_node;
    g_autoptr(TrafficBuilder) builder = traffic_builder_new();
    for (uint32_t vertex = 0; vertex < graph->vertices; vertex++)
        for (uint32_t e = graph->starts[vertex]; e < graph->starts[vertex + 1]; e++)
            if (nodes[vertex] < nodes[graph->partners[e]])
                traffic_builder_add(
                    builder, (Flow){nodes[vertex], nodes[graph->partners[e]], graph->weights[e], 0}, NULL);
    g_autoptr(Traffic) between = traffic_builder_finish(builder, 0);
    GArray *pairs =
        g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(Flow)), between->flows, between->pairs);
    g_array_sort(pairs, heaviest_first);
    return pairs;
}

static bool refine_pair(const Graph *graph, uint32_t per_node, uint32_t *order, Flow nodes, double *work)
{
    uint32_t *first = order + (size_t)nodes.source * per_node,
             *second = order + (size_t)nodes.target * per_node;
    uint32_t rest = MIN(per_node, graph->vertices - nodes.target * per_node), count = per_node + rest;
    g_autofree uint32_t *ranks = g_new(uint32_t, count);
    g_autofree uint8_t *sides = g_new(uint8_t, count);
    for (uint32_t i = 0; i < count; i++) {
        sides[i] = i >= per_node;
        ranks[i] = sides[i] ? second[i - per_node] : first[i];
        *work -= 4 + graph->starts[ranks[i] + 1] - graph->starts[ranks[i]];
    }
    g_autoptr(Graph) part = graph_part(graph, ranks, count);
    if (halves_improve(part, per_node, sides) <= 0)
        return false;
    sort_by_side(ranks, count, sides);
    memcpy(first, ranks, per_node * sizeof *ranks);
    memcpy(second, ranks + per_node, rest * sizeof *ranks);
    return true;
}

void order_refine(const Graph *graph, uint32_t per_node, uint32_t *order)
{
    double work = MAX((double)LEAST_WORK, (double)WORK_PER_RANK * MIN(graph->vertices, 1 << 17));
    g_autofree int *changed_in = g_new0(int, graph->vertices / per_node + 1);
    bool has_changed = true;
    for (int sweep = 1; sweep <= MOST_SWEEPS && has_changed && work > 0; sweep++) {
        g_autoptr(GArray) pairs = talking_nodes(graph, per_node, order);
        has_changed = false;
        for (guint i = 0; i < pairs->len && work > 0; i++) {
            Flow nodes = g_array_index(pairs, Flow, i);
            if (MAX(changed_in[nodes.source], changed_in[nodes.target]) >= sweep - 1 &&
                refine_pair(graph, per_node, order, nodes, &work)) {
                changed_in[nodes.source] = changed_in[nodes.target] = sweep;
                has_changed = true;
            }
        }
    }
}
