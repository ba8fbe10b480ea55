/* What `trace` and `analyze` both make of traces. */
#ifndef RAFTER_ANALYSIS_RESULTS_H
#define RAFTER_ANALYSIS_RESULTS_H

#include "cli/outputs.h"
#include "report/report_analysis.h"

/* Analyses the trace folder, writes analysis.json, plots/ and report.html into it, and prints the summary, or
 * with `json` the analysis, to `out`. `machine` may be NULL. */
bool analysis_results_make(const char *folder, const Machine *machine, bool json, FILE *out, GError **error);

/* Before any work: whether those files may be written into `folder`. */
bool analysis_results_check(const char *folder, Inputs inputs, GError **error);

/* Prints a study likewise, and writes its files unless `folder` is NULL. */
bool analysis_results_give(const Study *study, const char *folder, bool json, FILE *out, GError **error);

#endif
