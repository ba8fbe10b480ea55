/* Holds one machine's figures against another's. */
#ifndef RAFTER_COMPARISON_H
#define RAFTER_COMPARISON_H

#include "model/machine.h"

typedef enum {
    OUTCOME_WITHIN_NOISE,
    OUTCOME_BETTER,
    OUTCOME_WORSE,
    OUTCOME_TOO_NOISY,     /* the noise could hide a difference that matters */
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
    double
        noise; /* the largest relative difference in this direction that the ranges allow; NAN when unknown */
    bool fails; /* a ranked figure whose ratio is below the threshold, or a main one that B has lost */
    Outcome outcome;
} Difference;

typedef struct {
    GArray *differences; /* A's keys in order, then those that only B has; the keys belong to the machines */
    double threshold;
    guint shared;        /* how many have a value on both sides */
    GPtrArray *warnings; /* sentences on why the two may not be comparable */
} Comparison;

/* `patterns` pick keys, with * and ? as wildcards; NULL picks all. A threshold of 0 fails nothing. */
Comparison *comparison_new(const Machine *a, const Machine *b, char *const *patterns, double threshold);
void comparison_free(Comparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Comparison, comparison_free)

#endif
