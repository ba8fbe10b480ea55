/* What to change in a loop, and what that would bring. */
#ifndef RAFTER_ANALYSIS_KERNEL_ADVICE_H
#define RAFTER_ANALYSIS_KERNEL_ADVICE_H

#include "base/json.h"
#include "model/attainable.h"

typedef enum {
    CHANGE_VECTORS,
    CHANGE_FMA,
    CHANGE_THREADS,
    CHANGE_NON_TEMPORAL,
    CHANGE_BLOCKING,
    CHANGE_KINDS
} Change;

extern const char *const change_names[CHANGE_KINDS];

typedef struct {
    Change change;
    const char *level; /* to block into; otherwise NULL */
    bool is_guess;     /* only the loop's time suggests that it lacks this; the gain is then a part of its
                          attainable one */
    Span gain; /* the attainable time before over that after; its ends differ where the mix is unknown */
} Suggestion;

#define ADVICE_LEAST_GAIN 1.1

/* The changes that bring that much, the largest first. None means that there is nothing to change. */
typedef struct {
    int count;
    Suggestion at[CHANGE_KINDS];
} Advice;

/* `seconds` is what the loop was seen to take, or NAN. */
Advice advice_for(const CostModel *model, const Loop *loop, double seconds);

/* "non-temporal stores", "blocking into L2". */
Text suggestion_label(const Suggestion *suggestion, const CostModel *model);

/* "1.5x", or "1.2x to 1.9x". */
Text gain_text(Span gain);

void advice_add_doubts(const Advice *advice, const CostModel *model, Doubts *doubts);

json_t *advice_json(const Advice *advice, const CostModel *model);

#endif
