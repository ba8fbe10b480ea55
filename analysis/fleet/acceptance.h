/* What an administrator learns from a fleet: as tables, as JSON, and as a pass or a failure. */
#ifndef RAFTER_ANALYSIS_ACCEPTANCE_H
#define RAFTER_ANALYSIS_ACCEPTANCE_H

#include "analysis/fleet/circumstances.h"
#include "fit/fleet.h"

typedef struct {
    const Fleet *fleet;
    double threshold;    /* 0 when there is none */
    GPtrArray *warnings; /* sentences */
    GArray *absences;    /* the scores of nodes that have lost every GPU */
    GPtrArray *scores;   /* the fleet's, then those */
    GHashTable *usual;   /* from each group to its usual circumstances */
} Acceptance;

/* It copies `warnings`, and adds its own. */
Acceptance *acceptance_new(const Fleet *fleet, double threshold, const GPtrArray *warnings);
void acceptance_free(Acceptance *acceptance);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Acceptance, acceptance_free)

/* With a threshold: true for a missing figure, and for a slow value, a doubtful one's best sample, or any
 * other's whole range below it. */
bool acceptance_fails(const Acceptance *acceptance, const Score *score);

/* True for what is not shown to be slow, yet is far behind or below the threshold. */
bool acceptance_doubts(const Acceptance *acceptance, const Score *score);

/* Alterations from the usual circumstances of the score's group to those of its node. */
GArray *acceptance_differences(const Acceptance *acceptance, const Score *score);

/* STATUS_THRESHOLD, naming the worst, if any score fails. */
bool acceptance_check(const Acceptance *acceptance, GError **error);

/* An array of Table pointers that owns them. */
GPtrArray *acceptance_tables(const Acceptance *acceptance);

json_t *acceptance_to_json(const Acceptance *acceptance);

#endif
