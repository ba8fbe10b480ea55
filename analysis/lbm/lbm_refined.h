/* What the published formula leaves out of a time step. */
#ifndef RAFTER_ANALYSIS_LBM_LBM_REFINED_H
#define RAFTER_ANALYSIS_LBM_LBM_REFINED_H

#include "analysis/lbm/lbm.h"

typedef struct {
    double halo_seconds;    /* for the halo cells at both ends of a row, up to whole cache lines */
    double packing_seconds; /* for copying faces out of and into the lattice */
    double core_seconds;    /* for arithmetic and L1, without what the machine has no figure for */
    double seconds, lups;   /* with the formula's own terms */
} LbmRefined;

LbmRefined lbm_refine(const Machine *machine, const LbmPrediction *prediction);

#endif
