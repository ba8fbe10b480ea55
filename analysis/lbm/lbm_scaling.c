/* Runs the model for every decomposition and node count. */
#include "analysis/lbm/lbm_scaling.h"

#include <math.h>

static bool add_point(const Machine *machine, LbmScaling *scaling, int nodes, GError **error)
{
    int per_node = scaling->ranks_per_node, ranks = nodes * per_node;
    LbmScalingPoint *strong = &scaling->points[LBM_STRONG][scaling->count],
                    *weak = &scaling->points[LBM_WEAK][scaling->count];
    scaling->nodes[scaling->count++] = nodes;
    for (int dimensions = 1; dimensions <= LBM_AXES; dimensions++) {
        LbmLayout layout = lbm_layout_cubes(scaling->cells, dimensions, ranks, per_node);
        LbmPrediction prediction;
        if (!lbm_predict(machine, &layout, &prediction, error))
            return false;
        weak->lups[dimensions - 1] = prediction.lups;
        weak->lups_without_communication = strong->lups_without_communication =
            prediction.lups_without_communication;
        bool fits = lbm_layout_domain(scaling->domain, dimensions, ranks, per_node, &layout, NULL);
        if (fits && !lbm_predict(machine, &layout, &prediction, error))
            return false;
        strong->lups[dimensions - 1] = fits ? prediction.lups : NAN;
    }
    return true;
}

bool lbm_scale(const Machine *machine, LbmScaling *scaling, GError **error)
{
    scaling->count = 0;
    for (int nodes = 1; nodes < scaling->most_nodes; nodes *= 2)
        if (!add_point(machine, scaling, nodes, error))
            return false;
    return add_point(machine, scaling, scaling->most_nodes, error);
}
