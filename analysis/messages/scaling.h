/* Traces of one program on different numbers of ranks: their efficiencies side by side, and those to expect
 * on more. */
#ifndef RAFTER_ANALYSIS_MESSAGES_SCALING_H
#define RAFTER_ANALYSIS_MESSAGES_SCALING_H

#include "analysis/messages/analysis.h"

typedef enum { SCALING_STRONG, SCALING_WEAK, SCALING_UNSTATED } ScalingKind;

/* After the factors: ratios against the run on the fewest ranks, NAN where they cannot be had. */
enum { RATIO_COMPUTATION = FACTORS, RATIO_INSTRUCTIONS, RATIO_IPC, RATIO_GLOBAL, RATIOS };

typedef struct {
    const Analysis *analysis;
    uint32_t ranks;
    double speedup, ratios[RATIOS];
} ScalingRun;

typedef struct {
    double low, expected, high;
} Range;

typedef struct {
    uint32_t ranks;
    Range factors[FACTORS], seconds;
} Extrapolation;

typedef struct {
    ScalingKind kind;
    bool is_guessed;
    GArray *runs;           /* of ScalingRun, by rising ranks */
    GArray *extrapolations; /* empty without two numbers of ranks */
} Scaling;

/* Borrows the analyses, and passes over those without efficiencies. With `ranks` 0 it extrapolates to 2, 4
 * and 8 times the most. */
Scaling *scaling_of(const GPtrArray *analyses, ScalingKind kind, uint32_t ranks);
void scaling_free(Scaling *scaling);

/* Nothing, and null, for fewer than two runs. */
void scaling_add_tables(const Scaling *scaling, GPtrArray *tables);
json_t *scaling_json(const Scaling *scaling);

/* The efficiencies as a coloured table; NULL without a run. */
Chart *scaling_chart(const Scaling *scaling, const char *name);

static inline ScalingRun *scaling_run(const Scaling *scaling, guint position)
{
    return &g_array_index(scaling->runs, ScalingRun, position);
}

#endif
