/* The attainable time of plain loops beside their samples. Nothing flows from the loops into the model. */
#ifndef RAFTER_ANALYSIS_LOOPS_LOOPS_CHECK_H
#define RAFTER_ANALYSIS_LOOPS_LOOPS_CHECK_H

#include "fit/samples.h"

/* The first is from the machine's figures, and the last is what its roofs promise. */
typedef enum { BASIS_MACHINE, BASIS_IN_TURNS, BASIS_ROOF, BASIS_KINDS } Basis;

typedef struct {
    const char *loop, *description, *level; /* static */
    int threads;
    /* Per cell, over all threads. A prediction is NAN where its figures are missing. */
    double measured_seconds, predicted_seconds[BASIS_KINDS];
    Verdict verdict;
} LoopCheck;

/* Fails unless the machine has what an attainable time needs. */
bool loops_can_predict(const Machine *machine, GError **error);

/* Appends a LoopCheck for each loop, level and thread count, and sentences that `notes` then owns. */
bool loops_check(Machine *machine, const Samples *samples, GArray *checks, GPtrArray *notes, GError **error);

/* (predicted - measured) / measured, in cells per second. */
double loop_check_error(const LoopCheck *check, Basis basis);

#endif
