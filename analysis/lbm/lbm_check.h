/* The lattice Boltzmann model beside the solver's samples. Nothing flows from the solver's times into the
 * model. */
#ifndef RAFTER_LBM_CHECK_H
#define RAFTER_LBM_CHECK_H

#include "analysis/lbm/lbm_refined.h"
#include "fit/samples.h"

typedef struct {
    LbmPrediction prediction; /* for the layout that the solver ran */
    /* The fastest time step, as the machine's figures are of their best samples, and the typical one. */
    double lups, median_lups;
    double error; /* (predicted - measured) / measured, in updates per second */
    /* What the refined model predicts; then both models, from inputs that were measured in turns with the
     * solver, or NAN for samples without those. */
    double refined_lups, lups_in_turns, refined_lups_in_turns;
    Verdict verdict;
    const char *isa, *reason; /* these belong to the machine; `reason` may be NULL */
} LbmCheck;

/* Appends an LbmCheck for each of the run's solver cases. */
bool lbm_check(Machine *machine, const Samples *samples, GArray *checks, GError **error);

#endif
