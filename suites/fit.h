/* Fits a run's samples to a machine. */
#ifndef RAFTER_SUITES_FIT_H
#define RAFTER_SUITES_FIT_H

#include "fit/samples.h"

/* NULL, with an error, when they hold nothing that can be fitted. */
Machine *fit_samples(const Samples *samples, GError **error);

#endif
