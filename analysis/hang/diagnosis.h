/* Merges the stacks of a job that has hung or crashed, and says who waits for whom and who is to blame. */
#ifndef RAFTER_ANALYSIS_HANG_DIAGNOSIS_H
#define RAFTER_ANALYSIS_HANG_DIAGNOSIS_H

#include <stdio.h>

#include "analysis/hang/findings.h"
#include "base/json.h"

#define DIAGNOSIS_FORMAT "rafter-hang"
enum { DIAGNOSIS_VERSION = 1 };

/* It refers to `stacks`. In a hang a rank without a stack did not answer; in a crash none was asked. */
Diagnosis *diagnosis_new(const Stacks *stacks, bool is_hang);
void diagnosis_free(Diagnosis *diagnosis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Diagnosis, diagnosis_free)

json_t *diagnosis_json(const Diagnosis *diagnosis);
void diagnosis_print(const Diagnosis *diagnosis, FILE *out);

/* The verdict and the main groups' innermost frames, for an error message. */
char *diagnosis_line(const Diagnosis *diagnosis);

#endif
