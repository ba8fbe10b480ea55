/* Folds the timer samples of a phase's bursts into one typical burst. */
#ifndef RAFTER_ANALYSIS_PHASES_FOLD_H
#define RAFTER_ANALYSIS_PHASES_FOLD_H

#include "analysis/phases/collector.h"

enum { MOST_SLICES = 40 };

typedef struct {
    char *name;
    double samples, in_slice[MOST_SLICES];
} FoldedFunction;

/* A part of the burst in which one function has the most samples. */
typedef struct {
    double from, to; /* as parts of the burst */
    const FoldedFunction *function;
    double share; /* of the samples there */
} Stretch;

typedef struct {
    double samples, in_slice[MOST_SLICES];
    int slices;
    GPtrArray *functions; /* the one with most samples first */
    GArray *stretches;
} Fold;

void fold_free(Fold *fold);

/* Gives each cluster its fold, or NULL where it has too few samples. `census` is BY_DURATION or BY_COUNTERS.
 */
void fold_samples(const PhaseCollector *collector, int census, const Clusters *clusters,
                  Fold *folds[MOST_PHASES]);

#endif
