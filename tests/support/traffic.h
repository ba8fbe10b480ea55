/* Made-up communication matrices. */
#ifndef RAFTER_TESTS_TRAFFIC_H
#define RAFTER_TESTS_TRAFFIC_H

#include <math.h>

#include "model/traffic.h"

typedef struct {
    int extents[5];    /* the slowest first, ending with 0 */
    unsigned periodic; /* a bit for each axis, in that order */
    double face, diagonal;
    double noise; /* each pair's bytes are off by a factor of up to e to this */
    bool is_one_way, is_shuffled;
    uint32_t first_rank;
} MadeGrid;

static inline void add_flow(TrafficBuilder *builder, uint32_t source, uint32_t target, double bytes)
{
    traffic_builder_add(builder, (Flow){source, target, bytes, 1}, NULL);
}

static inline double noisy(GRand *random, double bytes, double noise)
{
    return round(bytes * exp(noise * (2 * g_rand_double(random) - 1)));
}

/* -1 outside the grid. `code` has a digit in base 3 for each axis. */
static inline int made_neighbour(const MadeGrid *grid, int axes, int place, int code, int *moved)
{
    int neighbour = 0;
    for (int a = axes - 1, stride = 1; a >= 0; stride *= grid->extents[a--], code /= 3) {
        int step = code % 3 - 1, to = place / stride % grid->extents[a] + step;
        if ((grid->is_one_way && step < 0) ||
            (!(grid->periodic >> a & 1) && (to < 0 || to >= grid->extents[a])))
            return -1;
        *moved += step != 0;
        neighbour += (to + grid->extents[a]) % grid->extents[a] * stride;
    }
    return neighbour;
}

static inline void add_grid(TrafficBuilder *builder, MadeGrid grid)
{
    int axes = 0, places = 1, codes = 1;
    for (; grid.extents[axes]; codes *= 3)
        places *= grid.extents[axes++];
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    g_autofree uint32_t *ranks = g_new0(uint32_t, (size_t)places);
    for (int place = 0; place < places; place++) {
        int other = grid.is_shuffled ? g_rand_int_range(random, 0, place + 1) : place;
        ranks[place] = ranks[other];
        ranks[other] = grid.first_rank + (uint32_t)place;
    }
    for (int place = 0; place < places; place++)
        for (int code = 0; code < codes; code++) {
            int moved = 0, neighbour = made_neighbour(&grid, axes, place, code, &moved);
            double bytes = moved == 1 ? grid.face : grid.diagonal;
            if (neighbour >= 0 && moved > 0 && bytes > 0)
                add_flow(builder, ranks[place], ranks[neighbour], noisy(random, bytes, grid.noise));
        }
}

/* Each pair talks with the chance `density`. */
static inline void add_random(TrafficBuilder *builder, uint32_t ranks, double density, double bytes,
                              double noise, uint32_t seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    for (uint32_t source = 0; source < ranks; source++)
        for (uint32_t target = 0; target < ranks; target++)
            if (g_rand_double(random) < density)
                add_flow(builder, source, target, noisy(random, bytes, noise));
}

#endif
