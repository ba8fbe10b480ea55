/* What is done with one device: the parts, in order, each in its share of the time. */
#ifndef RAFTER_GPU_PROGRAMME_H
#define RAFTER_GPU_PROGRAMME_H

#include "gpu/session.h"

typedef struct {
    double roofs_seconds; /* for all parts but the study; at 0 the device is only opened */
    double study_seconds; /* at 0 there is no study */
} Budget;

/* One device's, when every device gets its roofs and one of each model the study. */
Budget programme_budget(double seconds, int devices, int models);
void programme_print(Budget budget, FILE *out);

/* Opens the session's device, measures it and closes it. STATUS_UNAVAILABLE if it cannot be opened. */
bool programme_run(Session *session, int index, Budget budget);

#endif
