/* The lattice Boltzmann model beside the solver's samples. Nothing flows from the samples into the model. */
#ifndef RAFTER_LBM_CHECK_H
#define RAFTER_LBM_CHECK_H

#include "analysis/lbm/lbm.h"
#include "fit/samples.h"

typedef struct {
    LbmPrediction prediction; /* for the layout that the solver ran */
    /* The fastest time step, as the machine's figures are of their best samples, and the typical one. */
    double lups, median_lups;
    double error; /* (predicted - measured) / measured, in updates per second */
    Verdict verdict;
    const char *isa, *reason; /* these belong to the machine; `reason` may be NULL */
} LbmCheck;

/* Appends an LbmCheck for each of the run's solver cases, and sentences that `notes` then owns. */
bool lbm_check(Machine *machine, const Samples *samples, GArray *checks, GPtrArray *notes, GError **error);

#endif
