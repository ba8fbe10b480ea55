/* Walks a grid in strips along its slowest axis. Cut into nodes, a strip falls into tiles, which are exact
 * where the sizes divide, and like a wall's bricks where they do not. */
#include <math.h>

#include "analysis/placement/orders.h"

enum { MOST_TRIED = 48 };

/* Into how many strips each axis but the slowest is cut, and the share of the links that this would cut. */
typedef struct {
    uint32_t strips[MOST_AXES];
    double cost;
} Tiling;

/* The mean weight of a link along each axis. */
static void weigh_axes(const Graph *graph, const Grid *grid, double weights[MOST_AXES])
{
    for (int a = 0; a < grid->dimensions; a++) {
        double sum = 0, links = 0;
        for (uint32_t place = 0; place < grid->places; place++) {
            if (grid_coordinate(grid->axes[a], place) == 0)
                continue;
            uint32_t rank = grid_rank(grid, place), below = grid_rank(grid, place - grid->axes[a].stride);
            for (uint32_t e = graph->starts[rank]; e < graph->starts[rank + 1]; e++)
                sum += graph->partners[e] == below ? graph->weights[e] : 0;
            links++;
        }
        weights[a] = sum / links;
    }
}

static double cut_along(GridAxis axis, double pieces)
{
    return pieces <= 1 ? 0 : MIN(axis.is_periodic ? pieces : pieces - 1, axis.extent) / axis.extent;
}

/* A ragged tile has a step in its face, which the estimate charges a little for. */
static double estimate(const Grid *grid, const double weights[MOST_AXES], const Tiling *tiling,
                       uint32_t per_node)
{
    int last = grid->dimensions - 1;
    double cost = 0, section = 1;
    for (int a = 0; a < last; a++) {
        cost += weights[a] * cut_along(grid->axes[a], tiling->strips[a]);
        section *= (double)grid->axes[a].extent / tiling->strips[a];
    }
    double length = per_node / section;
    cost += weights[last] * cut_along(grid->axes[last], grid->axes[last].extent / length);
    return cost * (length == floor(length) ? 1 : length < 1 ? 2 : 1.05);
}

static int cheapest_first(const void *a, const void *b)
{
    double first = ((const Tiling *)a)->cost, second = ((const Tiling *)b)->cost;
    return (first > second) - (first < second);
}

static GArray *find_tilings(const Graph *graph, const Grid *grid, uint32_t per_node)
{
    double weights[MOST_AXES] = {0};
    weigh_axes(graph, grid, weights);
    GArray *tilings = g_array_new(FALSE, FALSE, sizeof(Tiling));
    int last = grid->dimensions - 1;
    for (uint32_t code = 0; code < grid->axes[last].stride; code++) {
        Tiling tiling = {{1, 1, 1, 1}, 0};
        for (int a = 0; a < last; a++)
            tiling.strips[a] = grid_coordinate(grid->axes[a], code) + 1;
        tiling.cost = estimate(grid, weights, &tiling, per_node);
        g_array_append_val(tilings, tiling);
    }
    g_array_sort(tilings, cheapest_first);
    return g_array_set_size(tilings, MIN(tilings->len, MOST_TRIED));
}

/* Every other strip runs backwards, so that a node which spans two strips stays in one piece. */
static uint32_t strip_of(const Grid *grid, const Tiling *tiling, uint32_t place)
{
    uint32_t strip = 0;
    for (int a = grid->dimensions - 2; a >= 0; a--) {
        uint32_t own = (uint32_t)((uint64_t)grid_coordinate(grid->axes[a], place) * tiling->strips[a] /
                                  grid->axes[a].extent);
        strip = strip * tiling->strips[a] + (strip % 2 ? tiling->strips[a] - 1 - own : own);
    }
    return strip;
}

static uint32_t *order_of(const Grid *grid, const Tiling *tiling)
{
    GridAxis slowest = grid->axes[grid->dimensions - 1];
    g_autofree uint32_t *strips = g_new0(uint32_t, slowest.stride),
                        *next = g_new0(uint32_t, slowest.stride + 1);
    for (uint32_t place = 0; place < slowest.stride; place++) {
        strips[place] = strip_of(grid, tiling, place);
        next[strips[place] + 1] += slowest.extent;
    }
    for (uint32_t strip = 0; strip < slowest.stride; strip++)
        next[strip + 1] += next[strip];
    uint32_t *order = g_new(uint32_t, grid->places);
    for (uint32_t step = 0; step < slowest.extent; step++)
        for (uint32_t place = 0; place < slowest.stride; place++) {
            uint32_t layer = strips[place] % 2 ? slowest.extent - 1 - step : step;
            order[next[strips[place]]++] = grid_rank(grid, layer * slowest.stride + place);
        }
    return order;
}

uint32_t *order_in_tiles(const Graph *graph, const Grid *grid, uint32_t per_node)
{
    g_autoptr(GArray) tilings = find_tilings(graph, grid, per_node);
    uint32_t *best = NULL;
    double least = INFINITY;
    for (guint i = 0; i < tilings->len; i++) {
        g_autofree uint32_t *order = order_of(grid, &g_array_index(tilings, Tiling, i));
        double cut = graph_cut(graph, order, per_node);
        if (cut < least) {
            least = cut;
            g_free(best);
            best = g_steal_pointer(&order);
        }
    }
    return best;
}
