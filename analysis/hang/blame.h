/* Finds who waits for whom, and the likely culprit. */
#ifndef RAFTER_ANALYSIS_HANG_BLAME_H
#define RAFTER_ANALYSIS_HANG_BLAME_H

#include "analysis/hang/findings.h"
#include "analysis/hang/ranks.h"

/* Fills the groups' waits, and the diagnosis' blame with what belongs to it. */
void blame_assign(Diagnosis *diagnosis);

#endif
