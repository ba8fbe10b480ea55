/* The lattice Boltzmann model's strong and weak scaling. */
#ifndef RAFTER_CHART_LBM_H
#define RAFTER_CHART_LBM_H

#include "analysis/lbm/lbm_scaling.h"
#include "plots/chart.h"

/* Two panels, each with the three decompositions and the rate without communication. */
Chart *chart_lbm_scaling(const Machine *machine, const LbmScaling *scaling);

#endif
