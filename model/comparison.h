/* Holds one machine's figures against another's. */
#ifndef RAFTER_COMPARISON_H
#define RAFTER_COMPARISON_H

#include "model/machine.h"

typedef enum {
    OUTCOME_WITHIN_NOISE,
    OUTCOME_BETTER,
    OUTCOME_WORSE,
    OUTCOME_NOISE_UNKNOWN, /* neither figure comes with samples */
    OUTCOME_UNRESOLVED,    /* one of the figures is */
    OUTCOME_NOT_RANKED,    /* a size, a count or a part of a fit: neither more nor less is better */
    OUTCOME_ONLY_A,
    OUTCOME_ONLY_B,
} Outcome;

extern const char *const outcome_names[];

typedef struct {
    const char *key;
    Unit unit;
    double a, b;  /* NAN where that machine has no value */
    double ratio; /* above 1 when B is better: A over B for times, else B over A */
    double noise; /* relative; NAN when unknown */
    Outcome outcome;
    bool is_ranked;
    bool is_main; /* the others come and go between healthy runs, with nodes, counts and kernels */
} Difference;

typedef struct {
    GArray *differences; /* A's keys in order, then those that only B has; the keys belong to the machines */
    guint shared;        /* how many have a value on both sides */
    GPtrArray *warnings; /* sentences on why the two may not be comparable */
} Comparison;

/* `patterns` pick keys, with * and ? as wildcards; NULL picks all. */
Comparison *comparison_new(const Machine *a, const Machine *b, char *const *patterns);
void comparison_free(Comparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Comparison, comparison_free)

/* True for a ranked figure whose ratio is below `threshold`, and for a main figure, such as
 * gpu0.dram.bandwidth, that B has lost. */
bool difference_fails(const Difference *difference, double threshold);

#endif
