/* What `trace` and `analyze` both make of traces. */
#ifndef RAFTER_ANALYSIS_RESULTS_H
#define RAFTER_ANALYSIS_RESULTS_H

#include <stdio.h>

#include "model/machine.h"

/* Analyses the trace folder, writes analysis.json, plots/ and report.html into it, and prints the summary, or
 * with `json` the analysis, to `out`. `machine` may be NULL. */
bool analysis_results_make(const char *folder, const Machine *machine, bool json, FILE *out, GError **error);

#endif
