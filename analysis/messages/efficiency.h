/* Parallel efficiency, as load balance times serialisation times transfer. */
#ifndef RAFTER_ANALYSIS_MESSAGES_EFFICIENCY_H
#define RAFTER_ANALYSIS_MESSAGES_EFFICIENCY_H

#include "analysis/messages/breakdown.h"

typedef enum {
    FACTOR_PARALLEL,
    FACTOR_LOAD_BALANCE,
    FACTOR_COMMUNICATION,
    FACTOR_SERIALISATION,
    FACTOR_TRANSFER,
    FACTORS
} Factor;

/* For people, indented as a tree, and for JSON. */
extern const char *const factor_names[FACTORS], *const factor_keys[FACTORS];

/* Each is NAN where the input cannot give it. */
typedef struct {
    double factors[FACTORS];
    double ideal_seconds; /* on a network that costs nothing */
} Efficiency;

Efficiency efficiency_unknown(void);
Efficiency efficiency_of(const Trace *trace, const Breakdown *breakdown, GPtrArray *notes);

/* Appends sentences on what limits the program, the largest loss first. */
void efficiency_explain(const Efficiency *efficiency, const Breakdown *breakdown, double seconds,
                        GPtrArray *sentences);

#endif
