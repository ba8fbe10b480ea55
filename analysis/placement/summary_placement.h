/* A placement as a table and as JSON. */
#ifndef RAFTER_ANALYSIS_PLACEMENT_SUMMARY_H
#define RAFTER_ANALYSIS_PLACEMENT_SUMMARY_H

#include "analysis/placement/saving.h"
#include "base/json.h"
#include "plots/table.h"

typedef struct {
    const Traffic *traffic;
    const Placement *placement;
    const Machine *machine; /* NULL, or with its network and doubts */
    Network network;
    const Doubts *doubts;
} PlacementSummary;

/* What the reader must know about the input, the build and the machine. */
GPtrArray *placement_notes(const PlacementSummary *summary);

Table *placement_table(const PlacementSummary *summary, const GPtrArray *notes);
json_t *placement_json(const PlacementSummary *summary, const GPtrArray *notes);

#endif
