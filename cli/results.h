/* What `run` and `fit` both make of samples. */
#ifndef RAFTER_RESULTS_H
#define RAFTER_RESULTS_H

#include "base/error.h"

/* Fits `source` (a run folder or one sample file), writes machine.json, the charts and the report into
 * `folder`, and prints the summary, or with `json` the machine. */
bool results_make(const char *source, const char *folder, bool json, GError **error);

#endif
