/* A lattice Boltzmann prediction as people and scripts read it. */
#ifndef RAFTER_SUMMARY_LBM_H
#define RAFTER_SUMMARY_LBM_H

#include "analysis/lbm/lbm_scaling.h"
#include "base/json.h"
#include "plots/table.h"

/* The parts of a time step, with the result and any caveats below them. */
Table *summary_lbm_breakdown(const Machine *machine, const LbmPrediction *prediction);
Table *summary_lbm_parameters(const LbmPrediction *prediction);

json_t *summary_lbm_json(const Machine *machine, const LbmPrediction *prediction);
json_t *summary_lbm_scaling_json(const LbmScaling *scaling);

/* Predicted against measured. `checks` is an array of LbmCheck, and `notes` one of sentences. */
Table *summary_lbm_checks(const Machine *machine, const GArray *checks, const GPtrArray *notes);
json_t *summary_lbm_checks_json(const Machine *machine, const GArray *checks, const GPtrArray *notes);

#endif
