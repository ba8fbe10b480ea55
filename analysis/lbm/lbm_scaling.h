/* The lattice Boltzmann model over node counts. */
#ifndef RAFTER_LBM_SCALING_H
#define RAFTER_LBM_SCALING_H

#include "analysis/lbm/lbm.h"

enum { LBM_MOST_NODE_COUNTS = 33 };

typedef enum { LBM_STRONG, LBM_WEAK, LBM_SCALING_KINDS } LbmScalingKind;

/* Updates per second over all nodes. */
typedef struct {
    double lups[LBM_AXES]; /* of the 1D, 2D and 3D decomposition; NAN where the domain is too small for one */
    double lups_without_communication; /* with the cells shared evenly */
} LbmScalingPoint;

typedef struct {
    int domain[LBM_AXES]; /* strong scaling keeps this */
    int cells;            /* weak scaling keeps cubes of this edge on every rank */
    int ranks_per_node, most_nodes;

    /* Filled by lbm_scale: the powers of two below most_nodes, then most_nodes. */
    int count, nodes[LBM_MOST_NODE_COUNTS];
    LbmScalingPoint points[LBM_SCALING_KINDS][LBM_MOST_NODE_COUNTS];
} LbmScaling;

bool lbm_scale(const Machine *machine, LbmScaling *scaling, GError **error);

#endif
