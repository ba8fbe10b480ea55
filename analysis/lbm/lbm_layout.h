/* How a lattice is cut into blocks, and the blocks dealt to nodes. */
#ifndef RAFTER_LBM_LAYOUT_H
#define RAFTER_LBM_LAYOUT_H

#include "base/error.h"

enum { LBM_AXES = 3 };

typedef struct {
    int ranks, ranks_per_node;
    double cells;               /* over all ranks */
    int block[LBM_AXES];        /* the largest rank's cells along each axis */
    int node[LBM_AXES];         /* a node's ranks along each axis */
    bool exchanges[LBM_AXES];   /* the axes that have an exchange step */
    bool leaves_node[LBM_AXES]; /* those along which a node's two outer faces go to other nodes */
} LbmLayout;

/* Every rank holds a cube and a node's ranks lie in a row along the first axis. With more than one node, a
 * node has neighbours along the first `dimensions` axes. */
LbmLayout lbm_layout_cubes(int cells, int dimensions, int ranks, int ranks_per_node);

/* Cuts the first `dimensions` axes of a fixed domain so that the blocks have the least surface. A node's
 * ranks fill the first axis, then the next. Fails when the ranks do not fill whole nodes, or outnumber the
 * cells along the cut axes. */
bool lbm_layout_domain(const int domain[LBM_AXES], int dimensions, int ranks, int ranks_per_node,
                       LbmLayout *layout, GError **error);

int lbm_layout_nodes(const LbmLayout *layout);
double lbm_volume(const int extent[LBM_AXES]);

#endif
