/* Chooses the grid of ranks and the part of it that a node holds. */
#include "analysis/lbm/lbm_layout.h"

#include <math.h>
#include <string.h>

double lbm_volume(const int extent[LBM_AXES])
{
    return (double)extent[0] * extent[1] * extent[2];
}

static int divide_up(int total, int parts)
{
    return (total + parts - 1) / parts;
}

int lbm_layout_nodes(const LbmLayout *layout)
{
    return divide_up(layout->ranks, layout->ranks_per_node);
}

LbmLayout lbm_layout_cubes(int cells, int dimensions, int ranks, int ranks_per_node)
{
    LbmLayout layout = {.ranks = ranks,
                        .ranks_per_node = ranks_per_node,
                        .block = {cells, cells, cells},
                        .node = {ranks_per_node, 1, 1}};
    layout.cells = ranks * lbm_volume(layout.block);
    for (int axis = 0; axis < dimensions; axis++) {
        layout.exchanges[axis] = ranks > 1;
        layout.leaves_node[axis] = ranks > ranks_per_node;
    }
    return layout;
}

/* A block's surface per cell, or INFINITY for a grid that the domain or the decomposition does not allow. */
static double surface_of(const int domain[LBM_AXES], int dimensions, const int grid[LBM_AXES])
{
    double surface = 0;
    for (int axis = 0; axis < LBM_AXES; axis++) {
        if (grid[axis] > (axis < dimensions ? domain[axis] : 1))
            return INFINITY;
        surface += (double)grid[axis] / domain[axis];
    }
    return surface;
}

/* Among equal grids, the one with the most ranks along the first axis wins, since a node's row lies there. */
static bool choose_grid(const int domain[LBM_AXES], int dimensions, int ranks, int grid[LBM_AXES])
{
    double least = INFINITY;
    for (int z = 1; z <= ranks; z++)
        for (int y = 1; ranks % z == 0 && y <= ranks / z; y++) {
            const int candidate[LBM_AXES] = {ranks / z / y, y, z};
            double surface = ranks / z % y == 0 ? surface_of(domain, dimensions, candidate) : INFINITY;
            if (surface < least * (1 - 1e-12)) {
                least = surface;
                memcpy(grid, candidate, sizeof candidate);
            }
        }
    return isfinite(least);
}

static int common_divisor(int a, int b)
{
    while (b > 0) {
        int rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

bool lbm_layout_domain(const int domain[LBM_AXES], int dimensions, int ranks, int ranks_per_node,
                       LbmLayout *layout, GError **error)
{
    int grid[LBM_AXES] = {1, 1, 1}, unplaced = ranks_per_node;
    if (ranks % ranks_per_node != 0)
        return error_set(error, STATUS_BAD_INPUT,
                         "a fixed domain needs whole nodes, but %d ranks are not a multiple of %d per node",
                         ranks, ranks_per_node);
    if (!choose_grid(domain, dimensions, ranks, grid))
        return error_set(error, STATUS_BAD_INPUT,
                         "no %dD grid of %d ranks fits %dx%dx%d cells: some ranks would hold none",
                         dimensions, ranks, domain[0], domain[1], domain[2]);
    *layout = (LbmLayout){.ranks = ranks, .ranks_per_node = ranks_per_node, .cells = lbm_volume(domain)};
    for (int axis = 0; axis < LBM_AXES; axis++) {
        layout->block[axis] = divide_up(domain[axis], grid[axis]);
        layout->node[axis] = common_divisor(grid[axis], unplaced);
        layout->exchanges[axis] = grid[axis] > 1;
        layout->leaves_node[axis] = grid[axis] > layout->node[axis];
        unplaced /= layout->node[axis];
    }
    return true;
}
