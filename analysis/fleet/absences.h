/* Finds the nodes that have lost every GPU, and so belong to no group that would miss their figures. */
#ifndef RAFTER_ANALYSIS_ABSENCES_H
#define RAFTER_ANALYSIS_ABSENCES_H

#include "fit/fleet.h"

/* An array of Score, one for each such node, with a figure of its likes as missing. Nodes that may have been
 * bought without a GPU get a sentence in `warnings` instead. */
GArray *absences_find(const Fleet *fleet, GPtrArray *warnings);

#endif
