/* The time that a well-written loop takes: what kernels with its mix, on its threads, were seen to reach. */
#ifndef RAFTER_MODEL_ATTAINABLE_H
#define RAFTER_MODEL_ATTAINABLE_H

#include "model/doubts.h"
#include "model/hierarchy.h"
#include "model/line_costs.h"

enum { COST_LEVELS = MOST_CACHE_LEVELS + 1 };

typedef struct {
    const char *name; /* "l1" to "l4", or "dram" */
    bool has_one;     /* the costs of one thread were measured too */
    LineCosts one, all;
    double overlap;
    const Figure *roof; /* of all threads, or NULL */
} LevelCosts;

/* The levels that have costs, nearest first. It refers to the machine. */
typedef struct {
    const Machine *machine;
    int threads; /* all that were measured */
    int count;
    LevelCosts levels[COST_LEVELS];
} CostModel;

/* It has no level where the CPU's kernels were not measured one by one, as in imports and data sheets. */
CostModel cost_model_of(const Machine *machine);

/* NULL where it has none of that name. */
const LevelCosts *cost_model_level(const CostModel *model, const char *name);

/* The bytes that one level has to serve. */
typedef struct {
    const LevelCosts *level;
    Mix mix;
    double unknown_bytes; /* instead of a mix */
    Counting counting;    /* of those */
} Transfer;

typedef struct {
    double flops;
    const Figure *ceiling; /* of the instructions that it uses, on all threads */
    int threads;           /* from 1 to the model's */
    int count;
    Transfer transfers[COST_LEVELS];
} Loop;

typedef struct {
    double seconds, compute_seconds;
    /* Of the furthest transfer; 0 without one. */
    double transfer_seconds, terms[ACCESS_KINDS];
} Attainable;

bool loop_mix_is_known(const Loop *loop);

/* The one of the furthest level that has bytes to serve, or NULL. */
const Transfer *loop_furthest_transfer(const Loop *loop);

/* The mix must be known. */
Attainable attainable_of(const CostModel *model, const Loop *loop);

/* The seconds of one of its transfers, with no arithmetic and no other. */
double attainable_alone(const CostModel *model, const Loop *loop, const Transfer *transfer);

/* Fills `loops` with the loop under each mix that it might have, and returns their count: 1 for a known mix.
 */
enum { MOST_MIXES = 16 };
int loop_mixes(const Loop *loop, Loop loops[MOST_MIXES]);

typedef struct {
    double low, high;
} Span;

/* The seconds over those mixes. */
Span attainable_span(const CostModel *model, const Loop *loop);

/* The fewest threads that come within a tenth of the best time, or all where it still scales. The mix must be
 * known. */
int attainable_saturation(const CostModel *model, const Loop *loop);

void attainable_add_doubts(const Loop *loop, Doubts *doubts);

#endif
