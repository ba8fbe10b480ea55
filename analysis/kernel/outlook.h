/* What a loop could attain as it is, and what changing it would bring. */
#ifndef RAFTER_ANALYSIS_KERNEL_OUTLOOK_H
#define RAFTER_ANALYSIS_KERNEL_OUTLOOK_H

#include "analysis/kernel/advice.h"
#include "model/points.h"
#include "plots/table.h"

typedef struct {
    const char *lack; /* why there is no attainable time, as a static clause; then the rest is empty or NAN */
    Loop loop;
    Span seconds;
    Span gain;               /* the measured time over those, and at least 1 */
    double measured_seconds; /* or NAN */
} Outlook;

/* `loop` lacks its transfers' levels, which `levels` names. 0 threads are all. `seconds` may be NAN. */
Outlook outlook_of(const CostModel *model, Loop loop, const char *const *levels, double seconds);

/* The threads that count: a core's second hardware thread adds no units. */
int outlook_threads(const CostModel *model, int threads);

/* A point that gives only a rate counts as one flop. */
Outlook outlook_of_point(const CostModel *model, const AppPoint *point, const Roofline *roofline);

/* Empty where it lacks an attainable time. */
Advice outlook_advice(const Outlook *outlook, const CostModel *model);

/* "3.1x from 8 threads; 1.4x from non-temporal stores", or "nothing". */
char *outlook_changes(const Outlook *outlook, const CostModel *model);

/* Adds threads, attainable_seconds with its range, and advice. */
void outlook_add_json(const Outlook *outlook, const CostModel *model, bool has_seconds, json_t *object);

#endif
